package org.thriftstore.tool.transfer.dump;

import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;

/** Finds out which release wrote a dump. */
final class DumpSurvey implements DumpParser.Listener {
  private static final Pattern HEX_DIGITS = Pattern.compile("[0-9a-f]+");
  private static final Pattern DECIMAL_DIGITS = Pattern.compile("[0-9]+");

  /** So many digits do not all spell printable text by chance. */
  private static final int CONVINCING_DIGITS = 24;

  private @Nullable DumpStyle certain;
  private @Nullable String firstKey;
  private boolean hasHexColumns;
  private boolean keysSpellText = true;
  private long keyDigits;

  @Override
  public void row(String key, @Nullable DumpStyle shape) {
    firstKey = firstKey == null ? key : firstKey;
    if (shape != null) {
      certain = shape;
    } else if (key.length() % 2 != 0 || !HEX_DIGITS.matcher(key).matches()) {
      certain = certain == null ? DumpStyle.TEXT_KEYS : certain;
    } else {
      for (byte next : HexFormat.of().parseHex(key)) {
        keysSpellText &= next >= ' ' && next <= '~';
      }
      keyDigits += DECIMAL_DIGITS.matcher(key).matches() ? key.length() : 3L * key.length();
    }
  }

  @Override
  public void deletion(@Nullable String superName, long timestamp) {}

  @Override
  public void column(@Nullable String superName, DumpParser.Column column) {
    hasHexColumns |= column.isHex();
    if (column.isHex() && column.kind() == DumpParser.Kind.EXPIRING) {
      certain = DumpStyle.HEX;
    } else if (!column.isHex() && certain != DumpStyle.TYPED_KEYS) {
      certain = DumpStyle.TYPED_COLUMNS;
    }
  }

  /** 0.6 and 0.7 write the same shape, so keys such as "2010" could be of either. */
  DumpStyle conclude(String file) {
    if (certain != null) {
      return certain;
    }
    if (firstKey == null || (hasHexColumns && keysSpellText && keyDigits >= CONVINCING_DIGITS)) {
      return DumpStyle.HEX;
    }
    throw new OperatorException(
        hasHexColumns
            ? "%s has keys such as \"%s\", which are text in 0.6 and hexadecimal in 0.7: add --release 0.6 or --release 0.7"
                .formatted(file, firstKey)
            : file + " has no column to show which release wrote it: add --release");
  }
}
