package org.thriftstore.tool.transfer.dump;

import java.util.HexFormat;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;

/** Finds out which release wrote a dump. */
final class DumpSurvey implements DumpParser.Listener {
  private static final Pattern HEX_DIGITS = Pattern.compile("[0-9a-f]+");
  private static final Pattern DECIMAL_DIGITS = Pattern.compile("[0-9]+");

  /** So many digits do not all spell printable text by chance. */
  private static final int CONVINCING_DIGITS = 24;

  private final Table table;
  private final DumpText spelling;
  private boolean keysMayBeHex = true;
  private boolean keysMayBeTyped = true;
  private @Nullable String keyOfTwoReadings;
  private @Nullable DumpStyle certain;
  private @Nullable String firstKey;
  private boolean hasHexColumns;
  private boolean keysSpellText = true;
  private long keyDigits;

  DumpSurvey(Table table) {
    this.table = table;
    this.spelling = new DumpText(table, DumpStyle.TYPED_KEYS, true);
  }

  @Override
  public void row(String key, @Nullable DumpStyle shape) {
    firstKey = firstKey == null ? key : firstKey;
    if (shape != null) {
      certain = shape;
      if (shape == DumpStyle.TYPED_KEYS && keysMayBeHex) {
        weighBothReadings(key);
      }
    } else if (key.length() % 2 != 0 || !HEX_DIGITS.matcher(key).matches()) {
      certain = certain == null ? DumpStyle.TEXT_KEYS : certain;
    } else {
      for (byte next : HexFormat.of().parseHex(key)) {
        keysSpellText &= next >= ' ' && next <= '~';
      }
      keyDigits += DECIMAL_DIGITS.matcher(key).matches() ? key.length() : 3L * key.length();
    }
  }

  /** The rows of 2.1.0 have the shape of later ones, but their keys are hexadecimal. */
  private void weighBothReadings(String key) {
    Bytes asHex = HEX_DIGITS.matcher(key).matches() ? attempt(() -> Types.BYTES.parse(key)) : null;
    Bytes asTyped = attempt(() -> spelling.key(key));
    keysMayBeHex = asHex != null;
    keysMayBeTyped &=
        asTyped != null && (asHex == null || table.keyType().format(asTyped).equals(key));
    if (asHex != null && !asHex.equals(asTyped) && keyOfTwoReadings == null) {
      keyOfTwoReadings = key;
    }
  }

  private @Nullable Bytes attempt(Supplier<Bytes> reading) {
    try {
      Bytes key = reading.get();
      table.keyType().validate(key);
      return key;
    } catch (RequestException e) {
      return null;
    }
  }

  @Override
  public void emptyRow() {}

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

  /** One of the possible styles, which the dump's rows may still prove wrong. */
  DumpStyle conclude(String file, Set<DumpStyle> possible) {
    if (certain == DumpStyle.TYPED_KEYS && keysMayBeHex && keyOfTwoReadings != null) {
      if (keysMayBeTyped) {
        throw new OperatorException(
            "%s has keys such as \"%s\", which are hexadecimal in 2.1.0 and spelt by their type later: add --release 2.1.0, or a later one such as --release 2.1.1"
                .formatted(file, keyOfTwoReadings));
      }
      return DumpStyle.TYPED_CELLS;
    }
    return possible.contains(DumpStyle.HEX) ? conclude(file) : DumpStyle.TYPED_KEYS;
  }

  /** 0.6 and 0.7 write the same shape, so keys such as "2010" could be of either. */
  private DumpStyle conclude(String file) {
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
