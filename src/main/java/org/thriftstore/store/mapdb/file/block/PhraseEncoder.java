package org.thriftstore.store.mapdb.file.block;

import java.util.Arrays;
import org.thriftstore.model.BigEndian;
import org.thriftstore.model.Bytes;

/**
 * Splits pieces into the longest {@link Phrases} that it finds. It looks in three places, by the
 * next two, three and five bytes, and takes no branch that depends on them.
 */
final class PhraseEncoder {
  private static final int SHORT_LEAD = 3;
  private static final int LONG_LEAD = 5;
  private static final int HASH_BITS = 14;
  private static final long HASH_FACTOR = 0x9E3779B97F4A7C15L;
  private static final int CODE_MASK = Phrases.CODES - 1;
  private static final int HALF_PIECE = Chunk.MAX_PIECE_BYTES / 2;

  /** By their codes. */
  private final long[] phrases = new long[Phrases.CODES];

  private int phraseCount;

  /** By the hash of a phrase's lead, its token: its length above its code. Zero is no token. */
  private final char[] slots = new char[1 << HASH_BITS];

  /** By the next two bytes, the token of the two together or else of the first. */
  private final char[] shortest = new char[1 << Short.SIZE];

  /** The piece, and room to read a word past it. */
  private final byte[] window = new byte[Chunk.MAX_PIECE_BYTES + Long.BYTES];

  private final char[] tokens = new char[Chunk.MAX_PIECE_BYTES + 1];
  private final byte[] out = new byte[HALF_PIECE * Phrases.PAIR_BYTES + 1];

  /** Forgets its phrases, and takes as many as it has room for. The best must come first. */
  void adopt(long[] candidates) {
    Arrays.fill(slots, (char) 0);
    for (int value = 0; value < Phrases.SINGLE_BYTES; value++) {
      phrases[value] = Phrases.ofByte(value);
      Arrays.fill(shortest, value << Byte.SIZE, (value + 1) << Byte.SIZE, singleByte(value));
    }
    phraseCount = Phrases.SINGLE_BYTES;
    for (int i = 0; i < candidates.length && phraseCount < Phrases.CODES; i++) {
      long phrase = candidates[i];
      if (Phrases.lengthOf(phrase) == Short.BYTES) {
        shortest[twoBytesOf(phrase)] = add(phrase);
      } else if (hasRoom(phrase, LONG_LEAD)) {
        slots[slotOf(phrase, LONG_LEAD)] = add(phrase);
      } else if (hasRoom(phrase, SHORT_LEAD)) {
        slots[slotOf(phrase, SHORT_LEAD)] = add(phrase);
      }
    }
  }

  private boolean hasRoom(long phrase, int lead) {
    return lead <= Phrases.lengthOf(phrase) && slots[slotOf(phrase, lead)] == 0;
  }

  private char add(long phrase) {
    phrases[phraseCount] = phrase;
    return tokenOf(phrase, phraseCount++);
  }

  /** Renumbers its phrases in sorted order, which makes their list short, and gives that list. */
  Bytes listPhrases() {
    long[] sorted = Arrays.copyOfRange(phrases, Phrases.SINGLE_BYTES, phraseCount);
    Arrays.sort(sorted);
    renumber(slots, sorted);
    renumber(shortest, sorted);
    System.arraycopy(sorted, 0, phrases, Phrases.SINGLE_BYTES, sorted.length);
    return Phrases.list(sorted);
  }

  private void renumber(char[] table, long[] sorted) {
    for (int i = 0; i < table.length; i++) {
      int code = table[i] & CODE_MASK;
      if (code >= Phrases.SINGLE_BYTES) {
        long phrase = phrases[code];
        table[i] = tokenOf(phrase, Phrases.SINGLE_BYTES + Arrays.binarySearch(sorted, phrase));
      }
    }
  }

  private static char tokenOf(long phrase, int code) {
    return (char) (Phrases.lengthOf(phrase) << Phrases.CODE_BITS | code);
  }

  /** A view, which the next call overwrites. */
  Bytes encode(Bytes piece) {
    int count = split(piece);
    tokens[count] = 0;
    int length = 0;
    for (int i = 0; i < count; i += 2) {
      int pair = tokens[i] << Phrases.CODE_BITS | (tokens[i + 1] & CODE_MASK);
      BigEndian.INT.set(out, length, pair << Byte.SIZE);
      length += Phrases.PAIR_BYTES;
    }
    return Bytes.wrap(out, 0, length);
  }

  /** Gives the number of the piece's phrases, which {@link #phraseAt} then has. */
  int split(Bytes piece) {
    piece.copyTo(window, 0);
    int end = piece.length();
    int middle = end / 2;
    int front = 0;
    int back = middle;
    int steps = 0;
    // Each step must wait for the length of the last, so the two halves go side by side.
    for (; front + Phrases.MAX_BYTES <= middle && back + Phrases.MAX_BYTES <= end; steps++) {
      int frontToken = longestAt(front);
      int backToken = longestAt(back);
      tokens[steps] = (char) frontToken;
      tokens[HALF_PIECE + steps] = (char) backToken;
      front += frontToken >>> Phrases.CODE_BITS;
      back += backToken >>> Phrases.CODE_BITS;
    }
    int count = splitRest(front, middle, steps);
    System.arraycopy(tokens, HALF_PIECE, tokens, count, steps);
    return splitRest(back, end, count + steps);
  }

  long phraseAt(int index) {
    return phrases[tokens[index] & CODE_MASK];
  }

  private int splitRest(int from, int end, int count) {
    for (int at = from; at < end; at += tokens[count++] >>> Phrases.CODE_BITS) {
      int token = longestAt(at);
      boolean fits = at + (token >>> Phrases.CODE_BITS) <= end;
      tokens[count] = fits ? (char) token : singleByte(window[at] & 0xff);
    }
    return count;
  }

  private int longestAt(int at) {
    long word = (long) BigEndian.LONG.get(window, at);
    return Math.max(
        Math.max(tokenFor(word, LONG_LEAD), tokenFor(word, SHORT_LEAD)),
        shortest[twoBytesOf(word)]);
  }

  private static int twoBytesOf(long word) {
    return (int) (word >>> (Long.SIZE - Short.SIZE));
  }

  private static char singleByte(int value) {
    return (char) (1 << Phrases.CODE_BITS | value);
  }

  /** The token in the lead's slot if the word starts with its phrase, and else zero. */
  private int tokenFor(long word, int lead) {
    int token = slots[slotOf(word, lead)];
    int unusedBits = Long.SIZE - Byte.SIZE * (token >>> Phrases.CODE_BITS);
    long difference = (word ^ phrases[token & CODE_MASK]) >>> unusedBits;
    return token & (int) ((difference - 1) >> (Long.SIZE - 1));
  }

  private static int slotOf(long word, int lead) {
    long key = word >>> (Long.SIZE - Byte.SIZE * lead);
    return (int) ((key * (HASH_FACTOR * lead)) >>> (Long.SIZE - HASH_BITS));
  }
}
