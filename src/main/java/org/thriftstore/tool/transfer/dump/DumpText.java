package org.thriftstore.tool.transfer.dump;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.tool.client.schema.RemoteCqlTable;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.client.schema.TableTypes;

/** Turns a dump's keys, names and values back into bytes, by the types of the target's family. */
final class DumpText {
  /** Splits a name into its parts and takes their escapes off, but leaves them as text. */
  private static final CompositeType TWO_TEXTS = CompositeType.of(Types.UTF8, Types.UTF8);

  private final RemoteTable table;
  private final TableTypes types;
  private final DumpStyle style;
  private final List<Bytes> staticColumns = new ArrayList<>();
  private boolean hasDates;

  DumpText(RemoteTable table, DumpStyle style) {
    this.table = table;
    this.types = TableTypes.of(table);
    this.style = style;
    RemoteCqlTable cql = table.cql();
    if (cql != null) {
      cql.columns(Role.STATIC).forEach(column -> staticColumns.add(Bytes.utf8(column.name())));
    }
  }

  /** Whether a date was read from text, to which sstable2json gave no milliseconds. */
  boolean hasDates() {
    return hasDates;
  }

  Bytes key(String text) {
    return switch (style) {
      case TEXT_KEYS -> Bytes.utf8(text);
      case TYPED_KEYS -> value(types.key(), text);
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
      names.add(value(names.isEmpty() ? types.name() : types.subname(), part.toUtf8()));
    }
    return names;
  }

  /** Only the end of a range has a final {@code :_} for a mark. Elsewhere it is a component. */
  private static String guardEnding(String text) {
    return text.endsWith(":_") ? text + "!" : text;
  }

  /** Before 2.1, not even the end of a range has that mark. */
  private String guardBound(String text) {
    return style == DumpStyle.TYPED_KEYS ? text : guardEnding(text);
  }

  /** From 2.1 on, every name is escaped as a composite's component is. */
  private Bytes simpleName(String text) {
    boolean isEscaped = style == DumpStyle.TYPED_KEYS;
    String unguarded =
        isEscaped && text.endsWith("!") ? text.substring(0, text.length() - 1) : text;
    return value(types.name(), isEscaped ? unguarded.replace("\\:", ":") : text);
  }

  /** A static cell's name is written without its marker, after empty clustering values. */
  private Bytes compositeName(String text) {
    int clustering = types.nameComponent();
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
    if (type.equals(Types.INTEGER) && text.equals("empty")) {
      return Bytes.EMPTY; // As 0.8 spells it.
    }
    hasDates |=
        type.className().contains(".DateType") || type.className().contains(".TimestampType");
    try {
      return type.parse(text);
    } catch (RequestException e) {
      throw RequestException.invalid(
          "%s. The dump is spelt by its column family's types, so %s must have the same"
              .formatted(e.getMessage(), table.qualifiedName()));
    }
  }
}
