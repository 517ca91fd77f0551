package org.thriftstore.tool.shell;

import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.tool.client.CellTypes;

/** Turns literals into bytes and back, by a family's types or by those that were assumed. */
final class Spellings {
  /** What {@code assume} can give a type to. */
  enum Part {
    KEYS,
    COMPARATOR,
    SUB_COMPARATOR,
    VALIDATOR;

    String keyword() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private record Place(String family, Part part) {}

  private record Column(String family, Bytes name) {}

  private final Conversions conversions;
  private final Output output;
  private final Map<Place, DataType> assumed = new HashMap<>();
  private final Map<Column, DataType> assumedValues = new HashMap<>();
  private final Set<Place> readAsHex = new HashSet<>();

  Spellings(Conversions conversions, Output output) {
    this.conversions = conversions;
    this.output = output;
  }

  Spelling of(Table family) {
    return new Spelling(family);
  }

  /**
   * Drops what was assumed of a family, by its qualified name, before another of its name is made.
   */
  void forget(String name) {
    assumed.keySet().removeIf(place -> place.family().equals(name));
    assumedValues.keySet().removeIf(column -> column.family().equals(name));
    readAsHex.removeIf(place -> place.family().equals(name));
  }

  /** The spelling of one family. */
  final class Spelling {
    private final Table family;
    private final CellTypes types;

    private Spelling(Table family) {
      this.family = family;
      this.types = new CellTypes(family);
    }

    Table table() {
      return family;
    }

    /** The comparator of the names that have values: a super column family's subcomparator. */
    Part columnNames() {
      return family.isSuper() ? Part.SUB_COMPARATOR : Part.COMPARATOR;
    }

    void assume(Part part, DataType type) {
      assumed.put(new Place(family.qualifiedName(), part), type);
    }

    void assumeValue(Bytes name, DataType type) {
      assumedValues.put(new Column(family.qualifiedName(), name), type);
    }

    Bytes parse(Part part, Literal literal) {
      if (literal.function() != null) {
        return conversions.apply(literal.function(), literal.text());
      }
      Place place = new Place(family.qualifiedName(), part);
      if (!assumed.containsKey(place) && typeOf(part).equals(Types.BYTES)) {
        settleUntyped(place, literal.text());
      }
      return typeOf(part).parse(literal.text());
    }

    Bytes parseValue(Bytes name, Literal literal) {
      return literal.function() == null && hasOwnType(name)
          ? valueType(name).parse(literal.text())
          : parse(Part.VALIDATOR, literal);
    }

    String format(Part part, Bytes bytes) {
      return CellTypes.format(typeOf(part), bytes);
    }

    String formatValue(Bytes name, Bytes value) {
      return CellTypes.format(valueType(name), value);
    }

    /**
     * Untyped bytes are written in hexadecimal, but scripts for 0.7 wrote text. The first literal
     * settles which it is, so that no later one is read in the other way.
     */
    private void settleUntyped(Place place, String text) {
      if (text.isEmpty()) {
        return;
      }
      String advice = "'assume %s %s as utf8;'".formatted(family.name(), place.part().keyword());
      boolean hexDigits = text.chars().allMatch(HexFormat::isHexDigit);
      if (hexDigits && text.length() % 2 == 0) {
        readAsHex.add(place);
      } else if (hexDigits || text.matches("0[xX]\\p{XDigit}+") || readAsHex.contains(place)) {
        throw new StatementException(
            "Cannot parse '%s' as hex bytes. For text, write utf8('%s') or start with %s"
                .formatted(text, text, advice));
      } else {
        assumed.put(place, Types.UTF8);
        output.line("'%s' is not hexadecimal: going on as after %s".formatted(text, advice));
      }
    }

    private boolean hasOwnType(Bytes name) {
      return assumedValues.containsKey(new Column(family.qualifiedName(), name))
          || types.declares(name);
    }

    private DataType valueType(Bytes name) {
      return hasOwnType(name)
          ? assumedValues.getOrDefault(new Column(family.qualifiedName(), name), types.value(name))
          : typeOf(Part.VALIDATOR);
    }

    private DataType typeOf(Part part) {
      return assumed.getOrDefault(
          new Place(family.qualifiedName(), part),
          switch (part) {
            case KEYS -> family.keyType();
            case COMPARATOR -> types.name();
            case SUB_COMPARATOR -> types.innerName();
            case VALIDATOR -> family.defaultValueType();
          });
    }
  }
}
