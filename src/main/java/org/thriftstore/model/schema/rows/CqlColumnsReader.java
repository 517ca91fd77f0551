package org.thriftstore.model.schema.rows;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.FreezableType;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.tuple.UserType;

/**
 * Finds the layout of 2.1 in the columns of a table of Cassandra 3, which writes every table as a
 * CQL one.
 *
 * <table>
 *   <caption>The encodings, by the table's flags</caption>
 *   <tr><td>compound<td>A CQL table, as it stands
 *   <tr><td>dense<td>The clustering columns are a cell's name, and the one regular column its value
 *   <tr><td>none<td>The declared columns are static. One clustering column and one regular column
 *       hold the other cells
 *   <tr><td>super<td>A map with an empty name holds the subcolumns, beside the declared ones. If
 *       dense too, a second clustering column and a regular one only name the map's parts
 * </table>
 */
final class CqlColumnsReader {
  private static final Pattern TARGET = Pattern.compile("(keys|values|entries|full)\\((.+)\\)");

  private static final String TYPE = "type";
  private static final String REGULAR = "regular";
  private static final String STATIC = "static";

  private final TableDraft draft;
  private final Map<String, UserType> types;
  private final List<SchemaRow> columns;

  /** By the name of the column that each is on. */
  private final Map<String, IndexDefinition> indexes = new HashMap<>();

  CqlColumnsReader(
      TableDraft draft,
      Map<String, UserType> types,
      List<SchemaRow> columns,
      List<SchemaRow> indexRows) {
    this.draft = draft;
    this.types = types;
    this.columns = columns;
    indexRows.forEach(this::readIndex);
  }

  void layOut(List<String> flags, List<SchemaRow> dropped) {
    List<DataType> key = addPositional("partition_key", Role.PARTITION_KEY);
    if (key.isEmpty()) {
      throw RequestException.invalid("its definition has no partition key");
    }
    TableBuilder table = draft.table();
    table.keyType(key.size() == 1 ? key.get(0) : new CompositeType(key));
    for (SchemaRow column : dropped) {
      long millis = column.bytes("dropped_time").longAt(0);
      table.droppedColumn(Bytes.utf8(column.column()), TimeUnit.MILLISECONDS.toMicros(millis));
    }
    if (flags.contains("super")) {
      layOutSuper(flags.contains("dense"));
    } else if (flags.contains("dense")) {
      List<DataType> names = addPositional("clustering", Role.CLUSTERING);
      table.comparator(flags.contains("compound") ? new CompositeType(names) : names.get(0));
      addCompactValue(ofKind(REGULAR).get(0));
    } else if (flags.contains("compound")) {
      layOutCql(dropped);
      table.defaultValueType(flags.contains("counter") ? Types.COUNTER : Types.BYTES);
    } else {
      table.comparator(ordering(ofKind("clustering").get(0)));
      table.defaultValueType(valueType(ofKind(REGULAR).get(0)));
      ofKind(STATIC).forEach(column -> add(column, valueType(column), Role.REGULAR, 0));
    }
    indexes.values().forEach(index -> draft.omitIndex(index.name(), "its column cannot have one"));
  }

  private void layOutSuper(boolean dense) {
    SchemaRow map =
        ofKind(REGULAR).stream()
            .filter(column -> nameOf(column).isEmpty())
            .findFirst()
            .orElseThrow(() -> RequestException.invalid("its definition has no subcolumns"));
    if (!(ordering(map) instanceof CollectionType subcolumns)) {
      throw RequestException.invalid("its subcolumns are no map");
    }
    DataType superNames = addPositional("clustering", Role.CLUSTERING).get(0);
    draft.table().layout(Layout.SUPER);
    draft.table().comparator(CompositeType.of(superNames, subcolumns.nameType()));
    draft.table().defaultValueType(subcolumns.valueType());
    for (SchemaRow column : ofKind(REGULAR)) {
      if (!nameOf(column).isEmpty()) {
        add(column, valueType(column), dense ? Role.COMPACT_VALUE : Role.REGULAR, 0);
      }
    }
  }

  private void addCompactValue(SchemaRow column) {
    DataType type = valueType(column);
    draft.table().defaultValueType(type);
    if (isEmptyType(column)) {
      draft.add(new DeclaredColumn(Bytes.EMPTY, type, Role.COMPACT_VALUE, 0, null));
    } else {
      add(column, type, Role.COMPACT_VALUE, 0);
    }
  }

  private void layOutCql(List<SchemaRow> dropped) {
    List<DataType> clustering = addPositional("clustering", Role.CLUSTERING);
    Map<Bytes, FreezableType> multiCell = new HashMap<>();
    for (SchemaRow column : Iterables.concat(dropped, columns)) {
      if (!isOneCell(column)
          && ordering(column) instanceof FreezableType type
          && type.isMultiCell()) {
        multiCell.put(nameOf(column), type);
      }
    }
    draft.table().layout(Layout.CQL).comparator(CompositeType.ofCqlTable(clustering, multiCell));
    for (SchemaRow column : ofKind(REGULAR)) {
      if (nameOf(column).isEmpty()) {
        throw RequestException.invalid(
            "it was a super column family, and has lost its COMPACT STORAGE");
      }
      add(column, valueType(column), Role.REGULAR, 0);
    }
    for (SchemaRow column : ofKind(STATIC)) {
      draft.add(new DeclaredColumn(nameOf(column), valueType(column), Role.STATIC, 0, null));
    }
  }

  private List<DataType> addPositional(String kind, Role role) {
    List<DataType> added = new ArrayList<>();
    for (SchemaRow column : ofKind(kind)) {
      DataType type = role == Role.CLUSTERING ? ordering(column) : valueType(column);
      add(column, type, role, added.size());
      added.add(type);
    }
    return added;
  }

  private void add(SchemaRow column, DataType type, Role role, int position) {
    IndexDefinition index = indexes.remove(column.column());
    draft.add(new DeclaredColumn(nameOf(column), type, role, position, index));
  }

  private List<SchemaRow> ofKind(String kind) {
    return columns.stream()
        .filter(column -> column.text("kind").equals(kind))
        .sorted(Comparator.comparingInt(column -> column.number("position", 0)))
        .toList();
  }

  private DataType ordering(SchemaRow column) {
    DataType type;
    try {
      type = CqlTypes.parse(column.text(TYPE), types);
    } catch (RequestException e) {
      throw RequestException.invalid(
          "its cells are ordered by " + column.text(TYPE) + ", which is not known here");
    }
    boolean descending = Ascii.equalsIgnoreCase(column.text("clustering_order"), "desc");
    return descending ? new ReversedType(type) : type;
  }

  private DataType valueType(SchemaRow column) {
    if (isEmptyType(column)) {
      return Types.BYTES;
    }
    try {
      return CqlTypes.parse(column.text(TYPE), types);
    } catch (RequestException e) {
      return draft.unknownValidator(column.text(TYPE));
    }
  }

  private static boolean isEmptyType(SchemaRow column) {
    return column.text(TYPE).matches("empty|'(.*\\.)?EmptyType'");
  }

  /** Whether that shows even if the type is not known here. */
  private static boolean isOneCell(SchemaRow column) {
    return column.text(TYPE).startsWith("'") || column.text(TYPE).startsWith("frozen<");
  }

  /** The text of a Thrift column's name is only how its comparator prints it. */
  private static Bytes nameOf(SchemaRow column) {
    return column.bytes(column.has("column_name_bytes") ? "column_name_bytes" : "column_name");
  }

  private void readIndex(SchemaRow row) {
    String name = row.text("index_name");
    Map<String, String> options = row.textMap("options");
    String target = requireNonNullElse(options.remove("target"), "");
    Matcher parts = TARGET.matcher(target);
    if (parts.matches()) {
      target = parts.group(2);
      switch (parts.group(1)) {
        case "keys" -> options.put(IndexDefinition.MAP_KEYS_OPTION, "");
        case "values" -> options.put(IndexDefinition.VALUES_OPTION, "");
        case "entries" -> options.put(IndexDefinition.MAP_ENTRIES_OPTION, "");
        default -> {}
      }
    }
    IndexDefinition.Kind kind =
        Enums.getIfPresent(IndexDefinition.Kind.class, row.text("kind"))
            .or(IndexDefinition.Kind.CUSTOM);
    if (kind == IndexDefinition.Kind.CUSTOM) {
      draft.omitIndex(name, TableDraft.CUSTOM_INDEX);
      return;
    }
    boolean unset = options.isEmpty() && kind == IndexDefinition.Kind.KEYS;
    IndexDefinition index = new IndexDefinition(name, kind, unset ? null : options);
    if (indexes.putIfAbsent(unquoted(target), index) != null) {
      draft.omitIndex(name, "a column has one index at most, and " + target + " has another");
    }
  }

  private static String unquoted(String name) {
    return name.matches("(?s)\".*\"")
        ? name.substring(1, name.length() - 1).replace("\"\"", "\"")
        : name;
  }
}
