package org.thriftstore.store.mapdb.file;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.file.block.Block;
import org.thriftstore.store.mapdb.file.block.PayloadUnpacker;

/**
 * The memory that one store's data files share: a bounded cache of unpacked blocks and of files too
 * small to map, the codec's buffers, and a count of mappings. What a closed file leaves in the
 * cache ages out.
 */
public final class BlockCache {
  /** One file's blocks in a cache. */
  interface Shelf {
    @Nullable Block find(int number);

    void offer(Block block);

    /** The file's dictionary, which is loaded if it is not kept. */
    Bytes dictionary(Supplier<Bytes> load);
  }

  private record Cached(Object value, int heapBytes) {}

  private static final long MAX_DEFAULT_BYTES = 256L << 20;
  private static final int WHOLE_FILE = -1;
  private static final int DICTIONARY = -2;

  /** The recent misses that are remembered amount to about a quarter of the cache. */
  private static final int BYTES_PER_MISS = 16 << 10;

  private static final int MIN_MISSES = 256;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private static final long MIN_MAPPED_BYTES = 64 << 10;

  /** Each takes two mappings, of the 65,530 that Linux allows a process by default. */
  private static final int MANY_MAPPED_FILES = 8192;

  private static final long MIN_MAPPED_BYTES_AMONG_MANY = 2 << 20;

  private final Cache<Long, Cached> entries;
  private final PayloadUnpacker unpacker = new PayloadUnpacker();
  private final AtomicLong files = new AtomicLong();
  private final AtomicInteger mappedFiles = new AtomicInteger();

  /** Hashes of blocks, each in the place that it chooses. A race only costs one more miss. */
  private final int[] recentMisses;

  public BlockCache(long maxBytes) {
    entries =
        CacheBuilder.newBuilder()
            .maximumWeight(maxBytes)
            .<Long, Cached>weigher((key, cached) -> cached.heapBytes)
            .build();
    recentMisses = new int[Math.toIntExact(Math.max(MIN_MISSES, maxBytes / BYTES_PER_MISS))];
  }

  /** An eighth of the heap, up to 256 MiB. */
  public static long defaultBytes() {
    return Math.min(MAX_DEFAULT_BYTES, Runtime.getRuntime().maxMemory() / 8);
  }

  /** About how much of the heap it holds. This takes a walk over all of it. */
  long heapBytes() {
    return entries.asMap().values().stream().mapToLong(Cached::heapBytes).sum();
  }

  PayloadUnpacker unpacker() {
    return unpacker;
  }

  /** Whether a file of this size should be mapped. If so, {@link #releaseMapping} must follow. */
  boolean reserveMapping(long fileBytes) {
    boolean many = mappedFiles.get() >= MANY_MAPPED_FILES;
    if (fileBytes < (many ? MIN_MAPPED_BYTES_AMONG_MANY : MIN_MAPPED_BYTES)) {
      return false;
    }
    mappedFiles.incrementAndGet();
    return true;
  }

  void releaseMapping() {
    mappedFiles.decrementAndGet();
  }

  FileShelf newShelf() {
    return new FileShelf(files.incrementAndGet());
  }

  /** What the cache has of one file. */
  final class FileShelf implements Shelf {
    private final long file;

    /** The cache keeps it alive, and this spares each read a look-up there. */
    private volatile WeakReference<@Nullable Bytes> lastDictionary = new WeakReference<>(null);

    private FileShelf(long file) {
      this.file = file;
    }

    @Override
    public @Nullable Block find(int number) {
      return get(number) instanceof Block block ? block : null;
    }

    /**
     * Keeps a block only if it was missed a short while ago too. So a compaction, a scan or random
     * reads of a large table neither push hot blocks out nor give the collector work.
     */
    @Override
    public void offer(Block block) {
      long hash = keyOf(block.number()) * GOLDEN_RATIO;
      int place = (int) (((hash >>> Integer.SIZE) * recentMisses.length) >>> Integer.SIZE);
      int mark = Long.hashCode(hash);
      if (recentMisses[place] == mark) {
        entries.put(keyOf(block.number()), new Cached(block, block.heapBytes()));
      }
      recentMisses[place] = mark;
    }

    @Override
    public Bytes dictionary(Supplier<Bytes> load) {
      Bytes dictionary = lastDictionary.get();
      if (dictionary == null) {
        dictionary = load.get();
        entries.put(keyOf(DICTIONARY), new Cached(dictionary, dictionary.length()));
        lastDictionary = new WeakReference<>(dictionary);
      }
      return dictionary;
    }

    @Nullable FileView wholeFile() {
      return get(WHOLE_FILE) instanceof FileView view ? view : null;
    }

    void keepWholeFile(FileView view, int heapBytes) {
      entries.put(keyOf(WHOLE_FILE), new Cached(view, heapBytes));
    }

    void dropWholeFile() {
      entries.invalidate(keyOf(WHOLE_FILE));
    }

    private @Nullable Object get(int number) {
      Cached cached = entries.getIfPresent(keyOf(number));
      return cached == null ? null : cached.value;
    }

    /** The number is multiplied, as a Long's hash would mix the two halves into few values. */
    private long keyOf(int number) {
      return file << Integer.SIZE | Integer.toUnsignedLong(number * (int) GOLDEN_RATIO);
    }
  }
}
