package org.thriftstore.store.mapdb.file.block;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;
import org.thriftstore.model.Bytes;

/**
 * Writes a piece as one block of standard Deflate (RFC 1951), which the JDK's Inflater reads. The
 * JDK's Deflater indexes a dictionary anew for each piece, and takes three times as long to the
 * same size; this indexes it once, and tries only the latest place at which the next bytes
 * occurred.
 */
final class DeflateEncoder {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final int HASH_BITS = 14;
  private static final int MIN_MATCH_BYTES = 5;
  private static final int MAX_MATCH_BYTES = 256;
  private static final long HASH_FACTOR = 0x9E3779B97F4A7C15L;

  private static final int END_OF_BLOCK = 256;
  private static final int FIRST_LENGTH_SYMBOL = 257;
  private static final int LEAST_LENGTH = 3;
  private static final int MAX_CODE_BITS = 15;

  /** The order in which the header lists the code of the code lengths. */
  private static final List<Integer> HEADER_ORDER =
      List.of(16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15);

  private static final int FEW_ZEROS = 17;
  private static final int MANY_ZEROS = 18;
  private static final int MAX_HEADER_BYTES = 320;

  /** The dictionary, the piece, and room to read a word past it. All lie within Deflate's reach. */
  private final byte[] window = new byte[2 * Chunk.MAX_PIECE_BYTES + Long.BYTES];

  private final int dictionaryBytes;

  /** By the hash of some bytes, where they last were. */
  private final char[] dictionaryPlaces = new char[1 << HASH_BITS];

  private final char[] places = new char[1 << HASH_BITS];

  /** Each is a literal byte, or a match's distance above its length. */
  private final int[] tokens = new int[Chunk.MAX_PIECE_BYTES];

  private int tokenCount;

  private final HuffmanCode literals = new HuffmanCode(286, MAX_CODE_BITS);
  private final HuffmanCode distances = new HuffmanCode(30, MAX_CODE_BITS);
  private final HuffmanCode codeLengths = new HuffmanCode(HEADER_ORDER.size(), 7);

  /** No byte of a piece takes more than two. */
  private final byte[] out = new byte[MAX_HEADER_BYTES + 2 * Chunk.MAX_PIECE_BYTES];

  private int outBytes;
  private long pendingBits;
  private int pendingCount;

  /** The dictionary may be empty, and is no longer than a piece. */
  DeflateEncoder(Bytes dictionary) {
    dictionaryBytes = dictionary.length();
    dictionary.copyTo(window, 0);
    for (int place = 0; place + MIN_MATCH_BYTES <= dictionaryBytes; place++) {
      dictionaryPlaces[hash(wordAt(place))] = (char) place;
    }
  }

  /** A view, which the next call overwrites. */
  Bytes encode(Bytes piece) {
    piece.copyTo(window, dictionaryBytes);
    System.arraycopy(dictionaryPlaces, 0, places, 0, places.length);
    findMatches(dictionaryBytes + piece.length());
    literals.count(END_OF_BLOCK);
    literals.build();
    distances.build();
    outBytes = 0;
    pendingBits = 0;
    pendingCount = 0;
    writeHeader();
    writeTokens();
    return Bytes.wrap(out, 0, outBytes + (pendingCount > 0 ? 1 : 0));
  }

  private void findMatches(int end) {
    int count = 0;
    for (int at = dictionaryBytes; at < end; ) {
      long word = wordAt(at);
      int hash = hash(word);
      int earlier = places[hash];
      places[hash] = (char) at;
      if (leadOf(word ^ wordAt(earlier)) != 0 || earlier >= at || at + MIN_MATCH_BYTES > end) {
        int literal = (int) word & 0xff;
        literals.count(literal);
        tokens[count++] = literal;
        at++;
      } else {
        int length = matchLength(earlier, at, Math.min(MAX_MATCH_BYTES, end - at));
        literals.count(FIRST_LENGTH_SYMBOL + symbolOf(length - LEAST_LENGTH, 2));
        distances.count(symbolOf(at - earlier - 1, 1));
        tokens[count++] = (at - earlier) << Short.SIZE | length;
        at += length;
      }
    }
    tokenCount = count;
  }

  private int matchLength(int earlier, int at, int limit) {
    for (int length = 0; length < limit; length += Long.BYTES) {
      long difference = wordAt(earlier + length) ^ wordAt(at + length);
      if (difference != 0) {
        return Math.min(limit, length + (Long.numberOfTrailingZeros(difference) >>> 3));
      }
    }
    return limit;
  }

  private long wordAt(int place) {
    return (long) WORD.get(window, place);
  }

  /** The first bytes of a word, as many as a match must have. */
  private static long leadOf(long word) {
    return word << (Byte.SIZE * (Long.BYTES - MIN_MATCH_BYTES));
  }

  private static int hash(long word) {
    return (int) ((leadOf(word) * HASH_FACTOR) >>> (Long.SIZE - HASH_BITS));
  }

  /**
   * A length or a distance is written as a symbol, which tells its highest bit and so many after
   * that, and then its other bits as they are.
   */
  private static int symbolOf(int number, int bitsTold) {
    int extra = extraBits(number, bitsTold);
    return (extra << bitsTold) + (number >>> extra);
  }

  private static int extraBits(int number, int bitsTold) {
    return Integer.SIZE - 1 - bitsTold - Integer.numberOfLeadingZeros(number | 1 << bitsTold);
  }

  private void writeHeader() {
    int literalSpan = literals.span();
    int distanceSpan = distances.span();
    int[] lengths = new int[literalSpan + distanceSpan];
    for (int i = 0; i < lengths.length; i++) {
      lengths[i] = i < literalSpan ? literals.length(i) : distances.length(i - literalSpan);
    }
    for (int i = 0, run; i < lengths.length; i += run) {
      run = runAt(lengths, i);
      codeLengths.count(run == 1 ? lengths[i] : run < 11 ? FEW_ZEROS : MANY_ZEROS);
    }
    codeLengths.build();

    // The last block, with codes of its own.
    write(0b101, 3);
    write(literalSpan - FIRST_LENGTH_SYMBOL, 5);
    write(distanceSpan - 1, 5);
    write(HEADER_ORDER.size() - 4, 4);
    HEADER_ORDER.forEach(symbol -> write(codeLengths.length(symbol), 3));
    for (int i = 0, run; i < lengths.length; i += run) {
      run = runAt(lengths, i);
      if (run == 1) {
        write(codeLengths, lengths[i], 0, 0);
      } else if (run < 11) {
        write(codeLengths, FEW_ZEROS, run - 3, 3);
      } else {
        write(codeLengths, MANY_ZEROS, run - 11, 7);
      }
    }
  }

  /** How many code lengths one symbol stands for: 3 to 138 zeros, or else one. */
  private static int runAt(int[] lengths, int from) {
    int zeros = 0;
    while (zeros < 138 && from + zeros < lengths.length && lengths[from + zeros] == 0) {
      zeros++;
    }
    return zeros < 3 ? 1 : zeros;
  }

  private void writeTokens() {
    for (int i = 0; i < tokenCount; i++) {
      int token = tokens[i];
      if (token < END_OF_BLOCK) {
        write(literals.code(token), literals.length(token));
      } else {
        int length = (token & 0xffff) - LEAST_LENGTH;
        int distance = (token >>> Short.SIZE) - 1;
        write(literals, FIRST_LENGTH_SYMBOL + symbolOf(length, 2), length, extraBits(length, 2));
        write(distances, symbolOf(distance, 1), distance, extraBits(distance, 1));
      }
    }
    write(literals, END_OF_BLOCK, 0, 0);
  }

  /** Writes a symbol, and then the lowest bits of a number. */
  private void write(HuffmanCode code, int symbol, int number, int extraBits) {
    int extra = number & ((1 << extraBits) - 1);
    write(code.code(symbol) | extra << code.length(symbol), code.length(symbol) + extraBits);
  }

  private void write(int bits, int count) {
    long all = pendingBits | (long) bits << pendingCount;
    int total = pendingCount + count;
    WORD.set(out, outBytes, all);
    outBytes += total >>> 3;
    pendingBits = all >>> (total & ~7);
    pendingCount = total & 7;
  }
}
