package org.thriftstore.store.mapdb.file.block;

import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.store.mapdb.row.DetachedValue;
import org.thriftstore.store.mapdb.row.Leaf;

/**
 * The unit of reading, unpacked: one leaf for each of some consecutive rows. It states the span of
 * positions (a row key, then an entry key) that it is responsible for. MapDB's index has no
 * checksum, so that span is what proves that a lookup ended in the right block.
 */
public final class Block {
  /** What the block holds of one row. {@code hasBoundaries} speaks of the row in the whole file. */
  public record Fragment(Bytes rowKey, boolean hasBoundaries, Leaf leaf) {}

  private static final int OVERHEAD_BYTES = 320;

  private final int number;
  private final Bytes low;
  private final Bytes high;
  private final Fragments fragments;

  /** The value of the block's last entry, if it was too large to be in the block. */
  private final @Nullable DetachedValue lastValue;

  Block(int number, Bytes low, Bytes high, Fragments fragments, @Nullable DetachedValue lastValue) {
    this.number = number;
    this.low = low;
    this.high = high;
    this.fragments = fragments;
    this.lastValue = lastValue;
  }

  /**
   * Reads a block from any one of its chunks, and from a way to get the others by their numbers.
   * Every chunk must have been found intact.
   */
  public static Block read(Chunk known, IntFunction<Chunk> chunks, Function<Chunk, Bytes> expand) {
    IntFunction<Bytes> pieces = index -> expand.apply(chunks.apply(index));
    Bytes stored = known.count() == 1 ? expand.apply(known) : join(known.count(), pieces);
    return known
        .format()
        .unpack(
            known.block(), stored, bytes -> bytes == 0 ? null : new ChunkedValue(bytes, pieces));
  }

  private static Bytes join(int count, IntFunction<Bytes> pieces) {
    BytesBuilder whole = new BytesBuilder(count * Chunk.MAX_PIECE_BYTES);
    for (int index = 0; index < count; index++) {
      whole.add(pieces.apply(index));
    }
    return Bytes.wrap(whole.array(), 0, whole.length());
  }

  public int number() {
    return number;
  }

  /**
   * Where the span starts: nothing in the first block, and at most a row key if the row starts
   * here.
   */
  public Bytes low() {
    return low;
  }

  /** The next block's {@link #low}, or nothing in the last block. */
  public Bytes high() {
    return high;
  }

  public boolean isLast() {
    return high.isEmpty();
  }

  public boolean spans(Bytes position) {
    return low.compareTo(position) <= 0 && (isLast() || position.compareTo(high) < 0);
  }

  public boolean continuesInNext(Bytes rowKey) {
    return high.length() > rowKey.length() && high.startsWith(rowKey);
  }

  public boolean continuesInPrevious(Bytes rowKey) {
    return low.length() > rowKey.length() && low.startsWith(rowKey);
  }

  public int fragmentCount() {
    return fragments.count();
  }

  public Fragment fragment(int index) {
    Leaf leaf = new Leaf(fragments.leaf(index), index + 1 == fragmentCount() ? lastValue : null);
    return new Fragment(fragments.rowKey(index), fragments.hasBoundaries(index), leaf);
  }

  /** The first fragment whose row key is not less, or {@link #fragmentCount} if there is none. */
  public int ceilingIndex(Bytes rowKey) {
    int from = 0;
    int to = fragmentCount();
    while (from < to) {
      int middle = (from + to) >>> 1;
      if (fragments.rowKey(middle).compareTo(rowKey) < 0) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return from;
  }

  public @Nullable Fragment find(Bytes rowKey) {
    int index = ceilingIndex(rowKey);
    return index < fragmentCount() && fragments.rowKey(index).equals(rowKey)
        ? fragment(index)
        : null;
  }

  /** How many chunks the detached value has, if there is one. */
  public int valueChunks() {
    return lastValue == null ? 0 : Chunk.countFor(lastValue.length());
  }

  public int heapBytes() {
    return OVERHEAD_BYTES + low.length() + high.length() + fragments.heapBytes();
  }
}
