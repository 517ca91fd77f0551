package org.thriftstore.model.types.scalar;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.ByteOrderedType;
import org.thriftstore.model.types.DataType;

/**
 * UTF-8 text. Cassandra's check is looser than the standard: it lets through Java's modified UTF-8,
 * among other things. Its data holds such values, so the same ones pass here.
 */
public final class Utf8Type extends ByteOrderedType {
  public Utf8Type() {
    super("UTF8Type");
  }

  @Override
  public void validate(Bytes value) {
    byte[] array = value.array();
    int end = value.offset() + value.length();
    int position = value.offset();
    while (position < end) {
      position += array[position] >= 0 ? 1 : sequenceLength(array, position, end);
    }
  }

  private static int sequenceLength(byte[] array, int start, int end) {
    int lead = array[start] & 0xFF;
    int length = Integer.numberOfLeadingZeros(~lead << 24);
    boolean valid = length >= 2 && length <= 4 && length <= end - start;
    valid = valid && mayFollow(lead, array[start + 1]);
    for (int i = 2; valid && i < length; i++) {
      valid = isContinuation(array[start + i]);
    }
    if (!valid) {
      throw RequestException.invalid("String didn't validate.");
    }
    return length;
  }

  private static boolean mayFollow(int lead, byte second) {
    return switch (lead) {
      case 0xC1 -> false;
      case 0xE0 -> (second & 0xE0) != 0x80;
      case 0xF0 -> (second & 0x30) != 0;
      default -> isContinuation(second);
    };
  }

  private static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }

  @Override
  public String format(Bytes value) {
    return value.toUtf8();
  }

  @Override
  public Bytes parse(String text) {
    return Bytes.utf8(text);
  }

  @Override
  public boolean canReplace(DataType previous) {
    return equals(previous) || previous instanceof AsciiType;
  }
}
