package org.thriftstore.model.ring;

import com.google.common.base.Utf8;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Token;
import org.thriftstore.model.types.Types;

/**
 * The key as text, in the order of Java strings. A key that is not UTF-8 stands as its hexadecimal.
 *
 * <p>Java's UTF-16 order differs from that of UTF-8 only in putting U+E000 to U+FFFF last. So a
 * sort key is UTF-8 with the two lead bytes of that block raised above all others.
 */
final class OrderPreservingPartitioner extends NamedPartitioner {
  private static final int BLOCK_LEAD = 0xEE;
  private static final int RAISED_LEAD = 0xFE;

  OrderPreservingPartitioner() {
    super("OrderPreservingPartitioner", Types.UTF8, true);
  }

  @Override
  Token place(Bytes key) {
    return Utf8.isWellFormed(key.array(), key.offset(), key.length())
        ? new Token(moveLeads(key, BLOCK_LEAD, RAISED_LEAD))
        : new Token(Bytes.utf8(key.toHex()));
  }

  @Override
  public Bytes toValue(Token token) {
    return moveLeads(token.sortKey(), RAISED_LEAD, BLOCK_LEAD);
  }

  @Override
  public Token fromValue(Bytes value) {
    return tokenOf(value);
  }

  private static Bytes moveLeads(Bytes text, int from, int to) {
    byte[] moved = text.toArray();
    for (int i = 0; i < moved.length; i++) {
      if ((moved[i] & 0xFE) == from) {
        moved[i] = (byte) (to | (moved[i] & 1));
      }
    }
    return Bytes.wrap(moved);
  }
}
