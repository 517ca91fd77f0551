package org.thriftstore.store.mapdb.file;

import com.google.common.collect.Comparators;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.file.block.Block;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.RowSource;

/** Walks a data file's rows, and jumps over the blocks in the middle of a wide one. */
final class FileRows implements RowSource.Rows {
  private final BlockIndex blocks;
  private Bytes from;
  private Block block;
  private int index;
  private @Nullable FileRow lastRow;

  FileRows(BlockIndex blocks, Bytes from) {
    this.blocks = blocks;
    this.from = from;
    block = blocks.blockAt(from);
    index = block.ceilingIndex(from);
  }

  @Override
  public RowSource.@Nullable KeyedPart next() {
    while (index == block.fragmentCount()) {
      if (block.isLast()) {
        return null;
      }
      Bytes lastKey = block.fragment(index - 1).rowKey();
      from = Comparators.max(from, EntryKeys.concatenate(lastKey, EntryKeys.AFTER_CELLS));
      block = block.continuesInNext(lastKey) ? endOfLastRow() : blocks.after(block);
      index = block.ceilingIndex(from);
    }
    Block.Fragment fragment = block.fragment(index++);
    Bytes rowKey = fragment.rowKey();
    lastRow = new FileRow(blocks, rowKey, block, fragment);
    return new RowSource.KeyedPart(rowKey, lastRow);
  }

  /** Whoever read the row to its end has unpacked that block already. */
  private Block endOfLastRow() {
    Block reached = lastRow == null ? null : lastRow.block();
    return reached != null && reached.spans(from) ? reached : blocks.blockAt(from);
  }
}
