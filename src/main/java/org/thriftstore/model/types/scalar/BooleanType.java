package org.thriftstore.model.types.scalar;

import com.google.common.base.Ascii;
import org.thriftstore.model.Bytes;

/** One byte, of which all but zero are true. */
public final class BooleanType extends FixedWidthType {
  public BooleanType() {
    super("BooleanType", 1, "value");
  }

  @Override
  long rank(Bytes value) {
    return value.byteAt(0) == 0 ? 0 : 1;
  }

  @Override
  String formatPresent(Bytes value) {
    return Boolean.toString(value.byteAt(0) != 0);
  }

  @Override
  Bytes parsePresent(String text) {
    return switch (Ascii.toLowerCase(text)) {
      case "false" -> Bytes.wrap(new byte[] {0});
      case "true" -> Bytes.wrap(new byte[] {1});
      default -> throw unparsable(text);
    };
  }
}
