package org.thriftstore.store.mapdb.file;

import com.google.common.io.Closer;
import com.google.common.primitives.Longs;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.mapdb.SortedTableMap;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.store.mapdb.disk.WritableFile;
import org.thriftstore.store.mapdb.file.block.BlockPacker;
import org.thriftstore.store.mapdb.file.block.Chunk;
import org.thriftstore.store.mapdb.file.block.PayloadPacker;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.Leaf;

/** Writes one data file from entries in order. Closing it unfinished deletes what it wrote. */
public final class DataFileWriter implements Closeable {
  /** A new row starts a new block past this size. A read that misses the cache unpacks it all. */
  private static final int BLOCK_BYTES = 3 << 10;

  /** Unlike Deflate, phrases do as well on a small block as on a large one. */
  private static final int PHRASE_BLOCK_BYTES = 2 << 10;

  /** A row is split only past this size, so that most small ones lie in one block. */
  private static final int SPLIT_BLOCK_BYTES = 6 << 10;

  private static final int MAX_UNPACKED_BYTES = 16 << 10;

  private static final int MIN_PAGE_BYTES = 64 << 10;

  /** MapDB pads each page, by half a chunk on average. */
  private static final int THRIFTY_PAGE_BYTES = 512 << 10;

  private static final int MAX_PAGE_BYTES = 4 << 20;

  /** MapDB keeps each page's first key on the heap. */
  private static final int PAGES_WANTED = 256;

  private final FileLocation location;
  private final BlockCache cache;
  private final Closer files = Closer.create();
  private final WritableFile data;
  private final WritableFile summary;
  private final WritableVolume volume;
  private final SortedTableMap.Sink<ChunkKey, ByteBuffer> chunks;
  private final KeyFilter.Writer filter;
  private final ContentsTally tally;
  private final BlockPacker block = new BlockPacker();
  private final PayloadPacker payloads;

  /** Much depends on this one chunk, so the data file and the summary each get a copy. */
  private Bytes dictionary = Bytes.EMPTY;

  private Bytes blockLow = Bytes.EMPTY;
  private int blockNumber;
  private int detachedBytes;

  private Bytes rowKey = Bytes.EMPTY;
  private Bytes lastWrittenRowKey = Bytes.EMPTY;
  private boolean rowStarted;
  private boolean rowHasBoundaries;
  private boolean finished;

  /** The expected size, before compression, only chooses the page size and the codecs to try. */
  public DataFileWriter(
      FileLocation location, BlockCache cache, long expectedBytes, ContentsTally tally)
      throws IOException {
    this.location = location;
    this.cache = cache;
    try {
      data = files.register(location.disk().create(location.data()));
      summary = files.register(location.disk().create(location.summary()));
    } catch (IOException e) {
      close();
      throw e;
    }
    volume = new WritableVolume(data);
    chunks =
        SortedTableMap.create(volume, new ChunkKey.Serializer(), new ChunkSerializer())
            .pageSize(pageBytesFor(expectedBytes))
            .nodeSize(NodeSerializer.NODE_SIZE)
            .createFromSink();
    filter = new KeyFilter.Writer(summary);
    payloads = new PayloadPacker(expectedBytes);
    this.tally = tally;
  }

  private static long pageBytesFor(long expectedBytes) {
    long wanted =
        Math.max(Math.min(expectedBytes, THRIFTY_PAGE_BYTES), expectedBytes / PAGES_WANTED);
    return Longs.constrainToRange(wanted, MIN_PAGE_BYTES, MAX_PAGE_BYTES);
  }

  /** Starts a row, which is left out if it gets no entry. */
  public void startRow(Bytes newRowKey) {
    rowKey = newRowKey;
    rowStarted = false;
  }

  public void add(Entry entry) throws IOException {
    boolean detach = entry.hasValueOver(Chunk.MAX_PIECE_BYTES);
    Entry inline = detach ? entry.withoutValue() : entry;
    if (isFullBefore(inline)) {
      endBlock(rowStarted ? EntryKeys.concatenate(rowKey, entry.key()) : rowSeparator());
      adoptDictionary();
    }
    if (!rowStarted) {
      rowHasBoundaries = entry.isBoundary();
      filter.add(rowKey);
      tally.addRow();
    }
    if (!rowStarted || block.isEmpty()) {
      block.startRow(rowKey, rowHasBoundaries);
      lastWrittenRowKey = rowKey;
      rowStarted = true;
    }
    if (detach) {
      detachedBytes = entry.valueLength();
      putChunks(-Chunk.countFor(detachedBytes), detachedBytes, entry::value);
    }
    block.add(inline);
    tally.add(entry);
  }

  private boolean isFullBefore(Entry next) {
    if (block.isEmpty()) {
      return false;
    }
    int fullBytes = payloads.usesPhrases() ? PHRASE_BLOCK_BYTES : BLOCK_BYTES;
    if (detachedBytes > 0 || (!rowStarted && block.packedBytes() >= fullBytes)) {
      return true;
    }
    // A block repeats its row's key, so a long key calls for a larger block.
    int forKey = Math.min(8 * rowKey.length(), Leaf.MAX_OFFSET);
    int added = next.size() - rowKey.length();
    return block.packedBytes() + added > Math.max(SPLIT_BLOCK_BYTES, forKey)
        || block.unpackedBytes() + added > Math.max(MAX_UNPACKED_BYTES, forKey);
  }

  /** The shortest start of this row's key that is past all of the row before. */
  private Bytes rowSeparator() {
    int shared = 0;
    while (rowKey.byteAt(shared) == lastWrittenRowKey.byteAt(shared)) {
      shared++;
    }
    return rowKey.slice(0, shared + 1);
  }

  private void endBlock(Bytes high) throws IOException {
    Bytes packed = block.finish(high, detachedBytes);
    putChunks(0, packed.length(), packed::slice);
    detachedBytes = 0;
    blockLow = high;
    blockNumber++;
  }

  private void putChunks(int firstIndex, int length, BiFunction<Integer, Integer, Bytes> slices)
      throws IOException {
    int count = Chunk.countFor(length);
    for (int i = 0; i < count; i++) {
      int from = i * Chunk.MAX_PIECE_BYTES;
      Bytes piece = slices.apply(from, Math.min(length, from + Chunk.MAX_PIECE_BYTES));
      putChunk(firstIndex + i, count, payloads.pack(piece));
    }
  }

  private void adoptDictionary() throws IOException {
    Bytes payload = payloads.adoptDictionary();
    if (payload != null) {
      dictionary = putChunk(Chunk.DICTIONARY, 1, payload).encoded();
    }
  }

  private Chunk putChunk(int index, int count, Bytes payload) throws IOException {
    Chunk chunk = Chunk.of(location.number(), blockNumber, index, count, payload);
    try {
      chunks.put(new ChunkKey(blockLow, blockNumber, index), chunk.encoded().asBuffer());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return chunk;
  }

  /**
   * Syncs the file, but not its directory, and opens it. There is no file if there was no entry.
   */
  public @Nullable DataFile finish() throws IOException {
    if (block.isEmpty()) {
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
    byte[] rest = new BytesBuilder().add(dictionary).add(Bytes.wrap(trailer)).toArray();
    summary.write(filter.size(), rest, 0, rest.length);
    data.sync();
    summary.sync();
    DataFile file = DataFile.open(location, cache);
    finished = true;
    return file;
  }

  @Override
  public void close() throws IOException {
    files.close();
    if (!finished) {
      location.delete();
    }
  }
}
