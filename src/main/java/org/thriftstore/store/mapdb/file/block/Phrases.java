package org.thriftstore.store.mapdb.file.block;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.primitives.Longs;
import org.thriftstore.model.BigEndian;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.store.mapdb.row.FieldReader;

/**
 * The phrase codec's stored forms, as docs/disk-format.md describes them. A piece is a series of
 * twelve-bit codes, each of which stands for a phrase of up to seven bytes, so unpacking it is
 * little more than a copy.
 *
 * <p>In memory a phrase is a long: its bytes from the top down, and its length in the lowest byte.
 */
final class Phrases {
  static final int CODE_BITS = 12;
  static final int CODES = 1 << CODE_BITS;
  static final int MAX_BYTES = Long.BYTES - 1;

  /** The first codes stand for the single bytes, and are not listed. */
  static final int SINGLE_BYTES = 256;

  /** Two codes take this much. */
  static final int PAIR_BYTES = 3;

  private Phrases() {}

  /** The phrase that a word starts with. */
  static long of(long word, int length) {
    return (word & ~(-1L >>> (Byte.SIZE * length))) | length;
  }

  static long ofByte(int value) {
    return of((long) value << (Long.SIZE - Byte.SIZE), 1);
  }

  static int lengthOf(long phrase) {
    return (int) phrase & MAX_BYTES;
  }

  /** One phrase, and as much of another as fits after it. */
  static long join(long first, long second) {
    int length = lengthOf(first);
    long word = (first - length) | second >>> (Byte.SIZE * length);
    return of(word, Math.min(MAX_BYTES, length + lengthOf(second)));
  }

  /** Lists phrases, each as what it adds to the start of the one before. */
  static Bytes list(long[] phrases) {
    BytesBuilder out = new BytesBuilder();
    long previous = 0;
    for (long phrase : phrases) {
      int length = lengthOf(phrase);
      int shared = Math.min(length, Long.numberOfLeadingZeros(phrase ^ previous) / Byte.SIZE);
      out.addByte(shared << 4 | length).add(Longs.toByteArray(phrase), shared, length - shared);
      previous = phrase - length;
    }
    return out.build();
  }

  /** From such a list, the phrase of each code in turn, as {@link #expand} wants them. */
  static Bytes table(Bytes list) {
    BytesBuilder table = new BytesBuilder(CODES * Long.BYTES);
    for (int value = 0; value < SINGLE_BYTES; value++) {
      table.addLong(ofByte(value));
    }
    long phrase = 0;
    for (FieldReader in = new FieldReader(list); in.hasMore(); ) {
      int lengths = in.unsignedByte();
      int shared = lengths >>> 4;
      phrase = of(phrase - lengthOf(phrase), shared) - shared + (lengths & MAX_BYTES);
      for (int at = shared; at < lengthOf(phrase); at++) {
        phrase |= (long) in.unsignedByte() << (Byte.SIZE * (MAX_BYTES - at));
      }
      table.addLong(phrase);
    }
    return table.build();
  }

  /** The piece of that length which the codes stand for. */
  static Bytes expand(Bytes codes, Bytes table, int length) {
    // Each phrase is copied as a whole word, whose end the next one overwrites.
    byte[] piece = new byte[length + Long.BYTES];
    byte[] in = codes.array();
    // The JIT would read the table's fields again after each store.
    byte[] phrases = table.array();
    int first = table.offset();
    int filled = 0;
    for (int at = codes.offset(), end = at + codes.length(); at < end; at += PAIR_BYTES) {
      int pair = ((short) BigEndian.SHORT.get(in, at) & 0xffff) << Byte.SIZE | (in[at + 2] & 0xff);
      long one = (long) BigEndian.LONG.get(phrases, first + (pair >>> CODE_BITS) * Long.BYTES);
      long two = (long) BigEndian.LONG.get(phrases, first + (pair & (CODES - 1)) * Long.BYTES);
      filled = put(two, piece, put(one, piece, filled));
    }
    // An odd number of codes is made even by that of a single byte.
    checkState(filled == length || filled == length + 1, "A chunk expands to the wrong length");
    return Bytes.wrap(piece, 0, length);
  }

  private static int put(long phrase, byte[] piece, int at) {
    BigEndian.LONG.set(piece, at, phrase);
    return at + lengthOf(phrase);
  }
}
