package org.thriftstore.model.ring;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.Token;
import org.thriftstore.model.types.Types;

/**
 * The first half of the key's 128-bit MurmurHash3. Cassandra sign-extends the bytes after the last
 * whole block, so no library's hash gives its tokens.
 */
final class Murmur3Partitioner extends NamedPartitioner {
  private static final int BLOCK_BYTES = 16;
  private static final long FIRST_MULTIPLIER = 0x87c37b91114253d5L;
  private static final long SECOND_MULTIPLIER = 0x4cf5ad432745937fL;

  Murmur3Partitioner() {
    super("Murmur3Partitioner", Types.LONG, false);
  }

  @Override
  Token place(Bytes key) {
    long hash = hash(key);
    return tokenAt(hash == Long.MIN_VALUE ? Long.MAX_VALUE : hash);
  }

  @Override
  public Bytes toValue(Token token) {
    return Bytes.ofLong((token.isMinimum() ? 0 : token.sortKey().longAt(0)) ^ Long.MIN_VALUE);
  }

  @Override
  public Token fromValue(Bytes value) {
    if (value.length() != Long.BYTES) {
      throw RequestException.invalid("A token must be a 64-bit number");
    }
    return tokenAt(value.longAt(0));
  }

  private static Token tokenAt(long number) {
    return number == Long.MIN_VALUE
        ? Token.MINIMUM
        : new Token(Bytes.ofLong(number ^ Long.MIN_VALUE));
  }

  private static long hash(Bytes key) {
    long first = 0;
    long second = 0;
    int position = 0;
    for (; key.length() - position >= BLOCK_BYTES; position += BLOCK_BYTES) {
      first ^= scrambleFirst(Long.reverseBytes(key.longAt(position)));
      first = (Long.rotateLeft(first, 27) + second) * 5 + 0x52dce729;
      second ^= scrambleSecond(Long.reverseBytes(key.longAt(position + Long.BYTES)));
      second = (Long.rotateLeft(second, 31) + first) * 5 + 0x38495ab5;
    }
    first ^= scrambleFirst(signExtendedTail(key, position)) ^ key.length();
    second ^= scrambleSecond(signExtendedTail(key, position + Long.BYTES)) ^ key.length();
    first += second;
    second += first;
    return avalanche(first) + avalanche(second);
  }

  private static long signExtendedTail(Bytes key, int start) {
    long word = 0;
    for (int i = 0; i < Long.BYTES && start + i < key.length(); i++) {
      word ^= (long) key.byteAt(start + i) << (i * Byte.SIZE);
    }
    return word;
  }

  private static long scrambleFirst(long word) {
    return Long.rotateLeft(word * FIRST_MULTIPLIER, 31) * SECOND_MULTIPLIER;
  }

  private static long scrambleSecond(long word) {
    return Long.rotateLeft(word * SECOND_MULTIPLIER, 33) * FIRST_MULTIPLIER;
  }

  private static long avalanche(long state) {
    long mixed = (state ^ (state >>> 33)) * 0xff51afd7ed558ccdL;
    mixed = (mixed ^ (mixed >>> 33)) * 0xc4ceb9fe1a85ec53L;
    return mixed ^ (mixed >>> 33);
  }
}
