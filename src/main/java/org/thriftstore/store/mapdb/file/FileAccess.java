package org.thriftstore.store.mapdb.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.MappedFile;
import org.thriftstore.store.mapdb.file.block.PayloadUnpacker;

/**
 * The only way to a data file's bytes. A large file is mapped for as long as it is open. A small
 * one holds no mapping and no descriptor, and is read whole into the cache when it is wanted.
 *
 * <p>Reads are counted, so that one that outlives its file fails, and never touches memory that has
 * been unmapped.
 */
final class FileAccess {
  private static final int CLOSED = Integer.MIN_VALUE;
  private static final int VIEW_OVERHEAD_BYTES = 1024;

  private record Mapped(MappedFile data, MappedFile summary, FileView view) {}

  private final FileLocation location;
  private final BlockCache cache;
  private final BlockCache.FileShelf shelf;
  private final @Nullable Mapped mapped;
  private final FileContents contents;
  private final long diskBytes;

  /** The number of reads under way, with the sign bit set once the file is closed. */
  private final AtomicInteger state = new AtomicInteger();

  FileAccess(FileLocation location, BlockCache cache) throws IOException {
    this.location = location;
    this.cache = cache;
    shelf = cache.newShelf();
    long dataBytes = location.disk().size(location.data());
    MappedFile summary;
    if (cache.reserveMapping(dataBytes)) {
      mapped = map(location, cache);
      summary = mapped.summary;
    } else {
      mapped = null;
      summary = readWhole(location, location.summary());
    }
    contents = Summary.read(location, summary, dataBytes).contents();
    diskBytes = dataBytes + summary.size();
  }

  private static Mapped map(FileLocation location, BlockCache cache) throws IOException {
    List<MappedFile> files = new ArrayList<>();
    try {
      for (Path path : location.paths()) {
        files.add(location.disk().map(path));
      }
      return new Mapped(
          files.get(0), files.get(1), FileView.of(location, files.get(0), files.get(1)));
    } catch (IOException | RuntimeException e) {
      files.forEach(MappedFile::close);
      cache.releaseMapping();
      throw e;
    }
  }

  FileLocation location() {
    return location;
  }

  FileContents contents() {
    return contents;
  }

  long diskBytes() {
    return diskBytes;
  }

  BlockCache.Shelf shelf() {
    return shelf;
  }

  PayloadUnpacker unpacker() {
    return cache.unpacker();
  }

  /** The result must not refer to the view's memory. */
  <T> T read(Function<FileView, T> reading) {
    if (state.getAndUpdate(reads -> reads < 0 ? reads : reads + 1) < 0) {
      throw new IllegalStateException(location.data() + " was read after it was closed");
    }
    try {
      return reading.apply(mapped != null ? mapped.view : loaded());
    } finally {
      if (state.decrementAndGet() == CLOSED) {
        free();
      }
    }
  }

  private FileView loaded() {
    FileView view = shelf.wholeFile();
    if (view == null) {
      try {
        view =
            FileView.of(
                location,
                readWhole(location, location.data()),
                readWhole(location, location.summary()));
      } catch (IOException e) {
        throw new RequestException(
            RequestException.Kind.UNAVAILABLE, "Cannot read " + location.data() + ": " + e, e);
      }
      shelf.keepWholeFile(view, (int) diskBytes + VIEW_OVERHEAD_BYTES);
    }
    return view;
  }

  private static MappedFile readWhole(FileLocation location, Path path) throws IOException {
    try {
      byte[] bytes = location.disk().readAll(path);
      return new MappedFile(List.of(ByteBuffer.wrap(bytes)), bytes.length);
    } catch (NoSuchFileException e) {
      throw new DamagedFileException(path, "it is missing", e);
    }
  }

  /** Makes the next read of a small file go to the disk. */
  void forgetCopy() {
    shelf.dropWholeFile();
  }

  void close() {
    if (state.getAndUpdate(reads -> reads | CLOSED) == 0) {
      free();
    }
  }

  private void free() {
    if (mapped == null) {
      forgetCopy();
    } else {
      mapped.data.close();
      mapped.summary.close();
      cache.releaseMapping();
    }
  }
}
