package org.thriftstore.store.mapdb.file;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.file.block.Block;
import org.thriftstore.store.mapdb.file.block.Chunk;
import org.thriftstore.store.mapdb.row.RowPart;
import org.thriftstore.store.mapdb.row.RowSource;

/** An open data file. In a running store, only a lease on its tree keeps it open. */
public final class DataFile implements RowSource, AutoCloseable {
  /** Where an entry is. */
  public record Position(Bytes rowKey, Bytes entryKey) {}

  private final FileAccess file;
  private final BlockIndex blocks;

  private DataFile(FileAccess file) {
    this.file = file;
    blocks = new BlockIndex(file, file.shelf());
  }

  /** The file must keep its name while it is open. */
  public static DataFile open(FileLocation location, BlockCache cache) throws IOException {
    for (Path path : location.paths()) {
      if (!location.disk().exists(path)) {
        throw new DamagedFileException(path, "it is missing");
      }
    }
    return new DataFile(new FileAccess(location, cache));
  }

  public FileLocation location() {
    return file.location();
  }

  public FileContents contents() {
    return file.contents();
  }

  public long diskBytes() {
    return file.diskBytes();
  }

  @Override
  public @Nullable RowPart part(Bytes rowKey) {
    return file.read(view -> view.filter().mayContain(rowKey)) ? new FileRow(blocks, rowKey) : null;
  }

  @Override
  public Rows rowsFrom(Bytes rowKey) {
    return new FileRows(blocks, rowKey);
  }

  @Override
  public long minTimestamp() {
    return contents().minTimestamp();
  }

  /** About so many entries, and at least one, at even distances in the file's bytes. */
  public List<Position> sample(int count) {
    List<Position> positions = new ArrayList<>();
    for (Block block : blocks.spreadEvenly(count)) {
      // The last is the one that a detached value belongs to.
      Block.Fragment last = block.fragment(block.fragmentCount() - 1);
      positions.add(new Position(last.rowKey(), last.leaf().entry(last.leaf().count() - 1).key()));
    }
    return positions;
  }

  /**
   * Reaches every block in every way that a read can, and throws if anything is damaged. It trusts
   * nothing that is cached.
   */
  public void verify() {
    file.forgetCopy();
    file.read(
        view -> {
          view.filter().checkAll();
          checkBlocks(new BlockIndex(file, new LastBlocks()), view.dictionary(location().number()));
          return view;
        });
  }

  private static void checkBlocks(BlockIndex blocks, @Nullable Chunk dictionary) {
    Block block = blocks.blockAt(Bytes.EMPTY);
    blocks.checkValue(block);
    while (!block.isLast()) {
      Block next = blocks.after(block);
      blocks.checkValue(next);
      if (dictionary != null && dictionary.block() == next.number()) {
        blocks.checkDictionary(next);
      }
      blocks.before(next);
      blocks.blockAt(next.low());
      blocks.blockAt(justBefore(next.low()));
      block = next;
    }
  }

  private static Bytes justBefore(Bytes position) {
    int last = position.length() - 1;
    BytesBuilder before = new BytesBuilder().add(position.slice(0, last));
    byte end = position.byteAt(last);
    return (end == 0 ? before : before.addByte(end - 1).addLong(-1)).build();
  }

  /** Unmaps the file, and deletes nothing. A later read throws an IllegalStateException. */
  @Override
  public void close() {
    file.close();
  }

  /** Spares a check from unpacking each block several times. */
  private static final class LastBlocks implements BlockCache.Shelf {
    private final @Nullable Block[] blocks = new Block[4];
    private @Nullable Bytes dictionary;

    @Override
    public Bytes dictionary(Supplier<Bytes> load) {
      dictionary = dictionary != null ? dictionary : load.get();
      return dictionary;
    }

    @Override
    public @Nullable Block find(int number) {
      Block block = blocks[Math.floorMod(number, blocks.length)];
      return block != null && block.number() == number ? block : null;
    }

    @Override
    public void offer(Block block) {
      blocks[block.number() % blocks.length] = block;
    }
  }
}
