package org.thriftstore.store.mapdb.file.block;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;

class DeflateEncoderTest {
  private static final int MAX = Chunk.MAX_PIECE_BYTES;

  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 700, MAX})
  void theJdkReadsBackWhateverIsEncoded(int dictionaryBytes) throws DataFormatException {
    byte[] dictionary = anyBytes(dictionaryBytes, new byte[0]);
    DeflateEncoder encoder = new DeflateEncoder(Bytes.wrap(dictionary));
    for (int round = 0; round < Integer.getInteger("deflate.rounds", 600); round++) {
      int length = round % 10 == 0 ? MAX : 1 + random.nextInt(1 << random.nextInt(15));
      assertRoundTrip(encoder, dictionary, anyBytes(length, dictionary));
    }
  }

  @Test
  void theFurthestMatchIsWithinReach() throws DataFormatException {
    byte[] dictionary = new byte[MAX];
    byte[] piece = new byte[MAX];
    Bytes.utf8("first").copyTo(dictionary, 0);
    Bytes.utf8("first").copyTo(piece, MAX - 5);
    assertRoundTrip(new DeflateEncoder(Bytes.wrap(dictionary)), dictionary, piece);
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 15})
  void countsThatCallForALongerCodeStillGiveACompleteOneWithinTheLimit(int maxBits) {
    HuffmanCode code = new HuffmanCode(19, maxBits);
    for (int symbol = 0, count = 1, next = 2; symbol < 19; symbol++) {
      for (int i = 0; i < count; i++) {
        code.count(symbol);
      }
      next += count;
      count = next - count;
    }
    code.build();
    assertTrue(IntStream.range(0, 19).allMatch(symbol -> code.length(symbol) <= maxBits));
    assertEquals(
        1 << maxBits, IntStream.range(0, 19).map(s -> 1 << (maxBits - code.length(s))).sum());
  }

  /** Literals from an alphabet that is even or skewed, and copies from near and far. */
  private byte[] anyBytes(int length, byte[] dictionary) {
    byte[] all = Arrays.copyOf(dictionary, dictionary.length + length);
    int alphabet = 1 + random.nextInt(256);
    int first = random.nextInt(256);
    double skew = 1 + random.nextInt(3) * random.nextInt(9);
    int copyEvery = 1 << random.nextInt(15);
    for (int at = dictionary.length; at < all.length; ) {
      if (at > 0 && random.nextInt(copyEvery) == 0) {
        int distance = 1 + random.nextInt(Math.min(at, 1 << random.nextInt(16)));
        for (int left = 1 + random.nextInt(1 << random.nextInt(11));
            left > 0 && at < all.length;
            left--, at++) {
          all[at] = all[at - distance];
        }
      } else {
        all[at++] = (byte) (first + (int) (alphabet * Math.pow(random.nextDouble(), skew)));
      }
    }
    return Arrays.copyOfRange(all, dictionary.length, all.length);
  }

  private static void assertRoundTrip(DeflateEncoder encoder, byte[] dictionary, byte[] piece)
      throws DataFormatException {
    Inflater inflater = new Inflater(true);
    inflater.setDictionary(dictionary);
    inflater.setInput(encoder.encode(Bytes.wrap(piece)).toArray());
    byte[] found = new byte[MAX + 1];
    assertEquals(Bytes.wrap(piece), Bytes.wrap(found, 0, inflater.inflate(found)));
    assertTrue(inflater.finished());
    assertEquals(0, inflater.getRemaining());
    inflater.end();
  }
}
