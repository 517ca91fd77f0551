package org.thriftstore.tool.transfer.dump;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.tool.client.CellTypes;

/** Turns a dump's keys, names and values back into bytes, by the types of the target's family. */
final class DumpText {
  /** Splits a name into its parts and takes their escapes off, but leaves them as text. */
  private static final CompositeType TWO_TEXTS = CompositeType.of(Types.UTF8, Types.UTF8);

  private static final Pattern DATE_TYPE = Pattern.compile("\\b(Date|Timestamp)Type");

  /** A time that ends before its milliseconds, with or without a component's escapes. */
  private static final Pattern ROUNDED_DATE =
      Pattern.compile("\\d-\\d\\d[ T]\\d\\d(\\\\*:\\d\\d)++(?!\\.\\d)");

  private final Table table;
  private final CellTypes types;
  private final DumpStyle style;
  private final boolean roundsDates;
  private final List<Bytes> staticColumns;

  DumpText(Table table, DumpStyle style, boolean roundsDates) {
    this.table = table;
    this.types = new CellTypes(table);
    this.style = style;
    this.roundsDates = roundsDates;
    this.staticColumns = table.columns(Role.STATIC).stream().map(DeclaredColumn::name).toList();
  }

  Table table() {
    return table;
  }

  DumpStyle style() {
    return style;
  }

  Bytes key(String text) {
    return switch (style) {
      case TEXT_KEYS -> Bytes.utf8(text);
      case TYPED_KEYS -> value(table.keyType(), text);
      default -> Types.BYTES.parse(text);
    };
  }

  Bytes value(DataType type, String text) {
    boolean isComposite = type.unreversed() instanceof CompositeType;
    return parse(type, isComposite && style.hasTypedColumns() ? guardEnding(text) : text);
  }

  /** The name of a cell, where the family has no super columns. */
  Bytes name(String text) {
    if (!style.hasTypedColumns() || !(types.name() instanceof CompositeType)) {
      return simpleName(text);
    }
    // No name is empty, so this is one empty component: the marker of a CQL row.
    return text.isEmpty() ? Composites.of(Bytes.EMPTY) : compositeName(guardEnding(text));
  }

  /** An end of a deleted range, where the family has no super columns. */
  Bytes bound(String text) {
    if (text.isEmpty()) {
      return Bytes.EMPTY;
    }
    return types.name() instanceof CompositeType
        ? compositeName(guardBound(text))
        : simpleName(text);
  }

  /** From 2.0 on, a subcolumn is written as a column whose name has two parts. */
  List<Bytes> bothNames(String text) {
    return splitNames(guardEnding(text));
  }

  /** An end of a deleted range in a super column family: as many of the two names as it has. */
  List<Bytes> boundNames(String text) {
    return splitNames(guardBound(text));
  }

  private List<Bytes> splitNames(String text) {
    List<Bytes> names = new ArrayList<>();
    for (Bytes part : Composites.split(parse(TWO_TEXTS, text))) {
      names.add(value(names.isEmpty() ? types.name() : types.innerName(), part.toUtf8()));
    }
    return names;
  }

  /** Only the end of a range has a final {@code :_} for a mark. Elsewhere it is a component. */
  private static String guardEnding(String text) {
    return text.endsWith(":_") ? text + "!" : text;
  }

  /** Before 2.1, not even the end of a range has that mark. */
  private String guardBound(String text) {
    return style.hasCells() ? text : guardEnding(text);
  }

  /** From 2.1 on, every name is escaped as a composite's component is. */
  private Bytes simpleName(String text) {
    boolean isEscaped = style.hasCells();
    String unguarded =
        isEscaped && text.endsWith("!") ? text.substring(0, text.length() - 1) : text;
    return value(types.name(), isEscaped ? unguarded.replace("\\:", ":") : text);
  }

  /** A static cell's name is written without its marker, after empty clustering values. */
  private Bytes compositeName(String text) {
    int clustering = table.columns(Role.CLUSTERING).size();
    String rest = CharMatcher.is(':').trimLeadingFrom(text);
    if (!staticColumns.isEmpty()
        && !rest.isEmpty()
        && text.length() - rest.length() >= clustering) {
      Bytes tail = CompositeType.of(Types.UTF8, Types.BYTES).parse(rest);
      if (staticColumns.contains(Composites.split(tail).get(0))) {
        List<Bytes> blanks = Collections.nCopies(clustering, Bytes.EMPTY);
        return new BytesBuilder()
            .add(Composites.build(true, blanks, Composites.End.EXACT))
            .add(tail)
            .build();
      }
    }
    return parse(types.name(), text);
  }

  private Bytes parse(DataType type, String text) {
    if (!style.hasTypedColumns()) {
      return Types.BYTES.parse(text);
    }
    DataType plain = type.unreversed();
    if (text.equals("empty") && (plain.equals(Types.INTEGER) || plain.equals(Types.DECIMAL))) {
      return Bytes.EMPTY;
    }
    if (!roundsDates
        && DATE_TYPE.matcher(type.shortName()).find()
        && ROUNDED_DATE.matcher(text).find()) {
      throw RequestException.invalid(
          ("sstable2json has rounded the date in '%s' down to the second or the minute, which can make two rows or"
                  + " columns one. 'adopt' reads the SSTable itself. To take the rounded dates, add --round-dates")
              .formatted(text));
    }
    try {
      return type.parse(text);
    } catch (RequestException e) {
      throw RequestException.invalid(
          "%s. The dump is spelt by its column family's types, so %s must have the same"
              .formatted(e.getMessage(), table.qualifiedName()));
    }
  }
}
