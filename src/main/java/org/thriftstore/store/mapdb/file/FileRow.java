package org.thriftstore.store.mapdb.file;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.file.block.Block;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.Leaf;
import org.thriftstore.store.mapdb.row.RowPart;

/** One row's leaves in a data file, read a block at a time. */
final class FileRow implements RowPart {
  private final BlockIndex blocks;
  private final Bytes rowKey;
  private @Nullable Block block;
  private Block.@Nullable Fragment fragment;

  FileRow(BlockIndex blocks, Bytes rowKey) {
    this(blocks, rowKey, null, null);
  }

  /** Starts at a block that has been read already. */
  FileRow(
      BlockIndex blocks, Bytes rowKey, @Nullable Block block, Block.@Nullable Fragment fragment) {
    this.blocks = blocks;
    this.rowKey = rowKey;
    this.block = block;
    this.fragment = fragment;
  }

  /** The block that was read last. */
  @Nullable Block block() {
    return block;
  }

  @Override
  public @Nullable Leaf seek(Bytes key) {
    Bytes position = EntryKeys.concatenate(rowKey, key);
    return block != null && block.spans(position) ? leaf() : moveTo(blocks.blockAt(position));
  }

  @Override
  public @Nullable Leaf next() {
    return block != null && block.continuesInNext(rowKey) ? moveTo(blocks.after(block)) : null;
  }

  @Override
  public @Nullable Leaf previous() {
    return block != null && block.continuesInPrevious(rowKey) ? moveTo(blocks.before(block)) : null;
  }

  private @Nullable Leaf moveTo(Block target) {
    block = target;
    fragment = target.find(rowKey);
    return leaf();
  }

  private @Nullable Leaf leaf() {
    return fragment == null ? null : fragment.leaf();
  }

  @Override
  public boolean hasBoundaries() {
    return fragment != null && fragment.hasBoundaries();
  }

  @Override
  public RowPart copy() {
    return new FileRow(blocks, rowKey, block, fragment);
  }
}
