package org.thriftstore.store.mapdb.file;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.MappedFile;
import org.thriftstore.store.mapdb.row.RowPart;
import org.thriftstore.store.mapdb.row.RowSource;

/**
 * An open data file. Whoever reads it holds a reference, and it is deleted when the last one is
 * released. The first belongs to whoever opened it, and stands for its place in the manifest.
 */
public final class DataFile implements RowSource {
  private final FileLocation location;
  private final FileContents contents;
  private final long diskBytes;
  private final BlockIndex blocks;
  private final KeyFilter filter;
  private final AtomicInteger references = new AtomicInteger(1);

  private DataFile(FileLocation location, MappedFile data, MappedFile summaryFile) {
    Summary summary = Summary.read(location.summary(), location.number(), summaryFile);
    if (data.size() != summary.dataBytes()) {
      throw new DamagedFileException(
          location.data(), "it has " + data.size() + " bytes in place of " + summary.dataBytes());
    }
    this.location = location;
    contents = summary.contents();
    diskBytes = data.size() + summaryFile.size();
    blocks = new BlockIndex(location.data(), location.number(), data);
    filter = new KeyFilter(location.summary(), summaryFile, summary.filterSections());
  }

  public static DataFile open(FileLocation location) throws IOException {
    for (Path path : location.paths()) {
      if (!location.disk().exists(path)) {
        throw new DamagedFileException(path, "it is missing");
      }
    }
    return new DataFile(
        location, location.disk().map(location.data()), location.disk().map(location.summary()));
  }

  public FileLocation location() {
    return location;
  }

  public FileContents contents() {
    return contents;
  }

  public long diskBytes() {
    return diskBytes;
  }

  @Override
  public @Nullable RowPart part(Bytes rowKey) {
    return filter.mayContain(rowKey) ? new FileRow(blocks, rowKey) : null;
  }

  @Override
  public Rows rowsFrom(Bytes rowKey) {
    return new FileRows(blocks, rowKey);
  }

  @Override
  public long minTimestamp() {
    return contents.minTimestamp();
  }

  /** Reaches every block in every way that a read can, and throws if anything is damaged. */
  public void verify() {
    filter.checkAll();
    Block block = blocks.blockAt(Bytes.EMPTY);
    blocks.checkValue(block);
    while (!block.isLast()) {
      Block next = blocks.after(block);
      blocks.checkValue(next);
      blocks.before(next);
      blocks.blockAt(next.low());
      blocks.blockAt(next.low().slice(0, next.low().length() - 1));
      block = next;
    }
  }

  /** Takes one more reference. The caller must hold one already. */
  public void retain() {
    references.incrementAndGet();
  }

  public void release() {
    if (references.decrementAndGet() == 0) {
      for (Path path : location.paths()) {
        try {
          location.disk().deleteMapped(path);
        } catch (IOException e) {
          LoggerFactory.getLogger(DataFile.class)
              .warn("{} is left for the next start to delete: {}", path, e.toString());
        }
      }
    }
  }
}
