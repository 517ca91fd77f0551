package org.thriftstore.tool.transfer.dump;

import com.google.common.base.Ascii;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;

/**
 * Reads the values of declared subcolumns in the dumps of 2.1 and 2.2. They are spelt by their own
 * types if the family was made with column_metadata, and by its default validator if that was added
 * later. Only the values themselves show which, so each that fits one reading rules out the other.
 */
final class DeclaredSubcolumns {
  private static final int MAX_SHOWN_CHARACTERS = 40;

  private boolean mayBeOwnType = true;
  private boolean mayBeDefaultType = true;
  private boolean isSettled;
  private @Nullable String ambiguous;

  Bytes parse(DumpText spelling, DataType ownType, DataType defaultType, String text) {
    if (ownType.equals(defaultType)) {
      return spelling.value(ownType, text);
    }
    if (!mayBeOwnType) {
      return spelling.value(defaultType, text);
    }
    Bytes byDefault = mayBeDefaultType ? attempt(spelling, defaultType, ownType, text) : null;
    if (byDefault == null) {
      mayBeDefaultType = false;
      return spelling.value(ownType, text);
    }
    Bytes byOwn = attempt(spelling, ownType, ownType, text);
    mayBeOwnType = byOwn != null;
    if (byOwn != null && !byOwn.equals(byDefault)) {
      ambiguous = text;
      if (isSettled) {
        settle();
      }
    }
    return byDefault;
  }

  /** Ends the checking of the dumps. From here on, a value with two readings is an error. */
  void settle() {
    isSettled = true;
    if (ambiguous != null && mayBeOwnType && mayBeDefaultType) {
      throw new OperatorException(
          ("The subcolumn value \"%s\" may be spelt by its declared type or by the default"
                  + " validator. If it is the latter, import into a column family without"
                  + " column_metadata, and add that afterwards")
              .formatted(Ascii.truncate(ambiguous, MAX_SHOWN_CHARACTERS, "...")));
    }
  }

  private static @Nullable Bytes attempt(
      DumpText spelling, DataType spelt, DataType ownType, String text) {
    try {
      Bytes value = spelling.value(spelt, text);
      ownType.validate(value);
      return value;
    } catch (RequestException e) {
      return null;
    }
  }
}
