package org.thriftstore.store.mapdb.file;

import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.mapdb.SortedTableMap;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.store.mapdb.disk.WritableFile;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.Leaf;

/** Writes one data file from entries in order. Closing it unfinished deletes what it wrote. */
public final class DataFileWriter implements Closeable {
  private static final int BLOCK_BYTES = 4096;
  private static final int MIN_PAGE_BYTES = 64 << 10;
  private static final int MAX_PAGE_BYTES = 4 << 20;

  /** MapDB pads the last page, and keeps each page's first key on the heap. */
  private static final int PAGES_WANTED = 128;

  private final FileLocation location;
  private final Closer files = Closer.create();
  private final WritableFile data;
  private final WritableFile summary;
  private final WritableVolume volume;
  private final SortedTableMap.Sink<ChunkKey, Chunk> chunks;
  private final KeyFilter.Writer filter;
  private final ContentsTally tally;

  private final BytesBuilder fragments = new BytesBuilder(2 * BLOCK_BYTES);
  private final List<Entry> fragment = new ArrayList<>();
  private Bytes blockLow = Bytes.EMPTY;
  private int blockNumber;
  private int blockBytes;
  private int detachedBytes;
  private Bytes rowKey = Bytes.EMPTY;
  private boolean rowStarted;
  private boolean rowHasBoundaries;
  private boolean finished;

  /** The expected size only chooses the page size. */
  public DataFileWriter(FileLocation location, long expectedBytes, ContentsTally tally)
      throws IOException {
    this.location = location;
    try {
      data = files.register(location.disk().create(location.data()));
      summary = files.register(location.disk().create(location.summary()));
    } catch (IOException e) {
      close();
      throw e;
    }
    volume = new WritableVolume(data);
    chunks =
        SortedTableMap.create(volume, new ChunkKey.Serializer(), new Chunk.Serializer())
            .pageSize(
                Math.max(MIN_PAGE_BYTES, Math.min(MAX_PAGE_BYTES, expectedBytes / PAGES_WANTED)))
            .nodeSize(NodeSerializer.NODE_SIZE)
            .createFromSink();
    filter = new KeyFilter.Writer(summary);
    this.tally = tally;
  }

  /** Starts a row, which is left out if it gets no entry. */
  public void startRow(Bytes newRowKey) {
    endFragment();
    rowKey = newRowKey;
    rowStarted = false;
  }

  public void add(Entry entry) throws IOException {
    // A block repeats its row's key, so a long key calls for a larger block.
    int targetBytes = Math.max(BLOCK_BYTES, Math.min(8 * rowKey.length(), Leaf.MAX_OFFSET));
    boolean detach = entry.hasValueOver(Chunk.MAX_PAYLOAD_BYTES);
    Entry inline = detach ? entry.withoutValue() : entry;
    if (detachedBytes > 0 || (blockBytes > 0 && blockBytes + inline.size() > targetBytes)) {
      endBlock(rowStarted ? EntryKeys.concatenate(rowKey, entry.key()) : rowKey);
    }
    if (!rowStarted) {
      rowStarted = true;
      rowHasBoundaries = entry.isBoundary();
      filter.add(rowKey);
      tally.addRow();
    }
    if (detach) {
      detachedBytes = entry.valueLength();
      putChunks(-Chunk.countFor(detachedBytes), detachedBytes, entry::value);
    }
    fragment.add(inline);
    blockBytes += inline.size();
    tally.add(entry);
  }

  private void endFragment() {
    if (!fragment.isEmpty()) {
      new Block.Fragment(rowKey, rowHasBoundaries, Leaf.pack(fragment)).writeTo(fragments);
      fragment.clear();
      blockBytes = fragments.length();
    }
  }

  private void endBlock(Bytes high) throws IOException {
    endFragment();
    Bytes block = Block.encode(blockLow, high, detachedBytes, fragments);
    putChunks(0, block.length(), block::slice);
    detachedBytes = 0;
    fragments.truncate(0);
    blockBytes = 0;
    blockLow = high;
    blockNumber++;
  }

  private void putChunks(int firstIndex, int length, BiFunction<Integer, Integer, Bytes> slices)
      throws IOException {
    int count = Chunk.countFor(length);
    try {
      for (int i = 0; i < count; i++) {
        int from = i * Chunk.MAX_PAYLOAD_BYTES;
        Bytes payload = slices.apply(from, Math.min(length, from + Chunk.MAX_PAYLOAD_BYTES));
        chunks.put(
            new ChunkKey(blockLow, blockNumber, firstIndex + i),
            Chunk.of(location.number(), blockNumber, firstIndex + i, count, payload));
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /**
   * Syncs the file, but not its directory, and opens it. There is no file if there was no entry.
   */
  public @Nullable DataFile finish() throws IOException {
    if (blockBytes == 0) {
      return null;
    }
    endBlock(Bytes.EMPTY);
    try {
      chunks.create();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    byte[] trailer =
        new Summary(volume.length(), tally.finish(), filter.finish()).encode(location.number());
    summary.write(filter.size(), trailer, 0, trailer.length);
    data.sync();
    summary.sync();
    DataFile file = DataFile.open(location);
    finished = true;
    return file;
  }

  @Override
  public void close() throws IOException {
    files.close();
    if (!finished) {
      for (Path path : location.paths()) {
        location.disk().delete(path);
      }
    }
  }
}
