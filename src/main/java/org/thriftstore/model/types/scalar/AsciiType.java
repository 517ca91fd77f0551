package org.thriftstore.model.types.scalar;

import com.google.common.base.CharMatcher;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.ByteOrderedType;

/** Seven-bit text. */
public final class AsciiType extends ByteOrderedType {
  public AsciiType() {
    super("AsciiType");
  }

  @Override
  public void validate(Bytes value) {
    for (int i = 0; i < value.length(); i++) {
      if (value.byteAt(i) < 0) {
        throw RequestException.invalid("Invalid byte for ascii: " + value.byteAt(i));
      }
    }
  }

  @Override
  public String format(Bytes value) {
    return value.toUtf8();
  }

  @Override
  public Bytes parse(String text) {
    if (!CharMatcher.ascii().matchesAllOf(text)) {
      throw RequestException.invalid("Invalid ASCII character in string literal " + quote(text));
    }
    return Bytes.utf8(text);
  }
}
