package org.thriftstore.store.mapdb.row;

import com.google.common.hash.Hashing;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Token;

/**
 * Encodes a token and a key so that unsigned byte order is ring order, and no row key is a prefix
 * of another. In each of the two, a zero is written as {@code 00 FF}, and {@code 00 00} ends it.
 */
public final class RowKeys {
  private static final int ESCAPED_ZERO = 0xFF;

  private RowKeys() {}

  public static Bytes encode(Token token, Bytes key) {
    BytesBuilder out = new BytesBuilder(token.sortKey().length() + key.length() + 8);
    addEscaped(out, token.sortKey());
    addEscaped(out, key);
    return Bytes.wrap(out.array(), 0, out.length());
  }

  /** The client's key, from bytes that start with a row key. */
  public static Bytes decodeKey(Bytes rowKey) {
    BytesBuilder key = new BytesBuilder();
    int afterToken = unescape(rowKey, 0, key);
    key.truncate(0);
    unescape(rowKey, afterToken, key);
    return key.build();
  }

  /** A hash whose bits are all well mixed. Bloom filters on disk depend on it. */
  public static long fingerprint(Bytes rowKey) {
    return Hashing.farmHashFingerprint64()
        .hashBytes(rowKey.array(), rowKey.offset(), rowKey.length())
        .asLong();
  }

  /** The row keys in a range. What starts with one of those row keys is in the result too. */
  public static KeySpan span(RowRange range) {
    RowRange.Bound start = range.start();
    RowRange.Bound end = range.end();
    return new KeySpan(
        start == null ? Bytes.EMPTY : edge(start, !start.inclusive()),
        end == null ? null : edge(end, end.inclusive()));
  }

  private static Bytes edge(RowRange.Bound bound, boolean after) {
    BytesBuilder out = new BytesBuilder();
    addEscaped(out, bound.token().sortKey());
    Bytes key = bound.key();
    if (key != null) {
      addEscaped(out, key);
    }
    if (after) {
      // 00 01 sorts after the terminator, and before every longer token or key.
      out.truncate(out.length() - 1);
      out.addByte(1);
    }
    return out.build();
  }

  private static void addEscaped(BytesBuilder out, Bytes bytes) {
    for (int i = 0; i < bytes.length(); i++) {
      byte next = bytes.byteAt(i);
      out.addByte(next);
      if (next == 0) {
        out.addByte(ESCAPED_ZERO);
      }
    }
    out.addShort(0);
  }

  private static int unescape(Bytes encoded, int position, BytesBuilder out) {
    while (true) {
      byte next = encoded.byteAt(position++);
      if (next == 0 && encoded.byteAt(position++) == 0) {
        return position;
      }
      out.addByte(next);
    }
  }
}
