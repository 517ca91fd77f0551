package org.thriftstore.model.ring;

import java.math.BigInteger;
import java.security.MessageDigest;
import org.apache.commons.codec.digest.DigestUtils;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.Token;
import org.thriftstore.model.types.Types;

/** The absolute value of the key's MD5 hash. The minimum token is spelt -1. */
final class RandomPartitioner extends NamedPartitioner {
  private static final int WIDTH = 16;
  private static final BigInteger GREATEST =
      BigInteger.ONE.shiftLeft(WIDTH * Byte.SIZE).subtract(BigInteger.ONE);

  /** Looking up a new one would take longer than the hash. */
  @SuppressWarnings("ThreadLocalUsage") // There is one partitioner of this kind.
  private final ThreadLocal<MessageDigest> digests =
      ThreadLocal.withInitial(DigestUtils::getMd5Digest);

  RandomPartitioner() {
    super("RandomPartitioner", Types.INTEGER, false);
  }

  @Override
  Token place(Bytes key) {
    MessageDigest md5 = digests.get();
    md5.update(key.array(), key.offset(), key.length());
    byte[] hash = md5.digest();
    if (hash[0] < 0) {
      negate(hash);
    }
    return new Token(Bytes.wrap(hash));
  }

  @Override
  public Bytes toValue(Token token) {
    BigInteger number =
        token.isMinimum() ? BigInteger.valueOf(-1) : new BigInteger(1, token.sortKey().toArray());
    return Bytes.wrap(number.toByteArray());
  }

  /**
   * Cassandra takes any number. One beyond either end of the ring bounds the same rows as that end.
   */
  @Override
  public Token fromValue(Bytes value) {
    if (value.isEmpty()) {
      throw RequestException.invalid("A token must be a number");
    }
    if (value.byteAt(0) < 0) {
      return Token.MINIMUM;
    }
    byte[] digits = new BigInteger(value.toArray()).min(GREATEST).toByteArray();
    int length = Math.min(digits.length, WIDTH);
    byte[] sortKey = new byte[WIDTH];
    System.arraycopy(digits, digits.length - length, sortKey, WIDTH - length, length);
    return new Token(Bytes.wrap(sortKey));
  }

  private static void negate(byte[] number) {
    int carry = 1;
    for (int i = number.length - 1; i >= 0; i--) {
      int sum = (~number[i] & 0xFF) + carry;
      number[i] = (byte) sum;
      carry = sum >>> Byte.SIZE;
    }
  }
}
