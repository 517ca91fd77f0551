package org.thriftstore.tool.transfer.dataset;

import com.google.common.base.Ascii;
import com.google.gson.JsonElement;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.SchemaRules;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.export.ImportedRow;

/** Understands a dataset's keyspace, column families and rows, and checks them all. */
final class DatasetReader {
  private static final Map<String, TableOption> NUMBER_OPTIONS =
      Map.of(
          "maxCompactionThreshold",
          TableOption.MAX_COMPACTION_THRESHOLD,
          "minCompactionThreshold",
          TableOption.MIN_COMPACTION_THRESHOLD);

  private final ZoneId zone;
  private final long nowMillis;

  DatasetReader(Clock clock) {
    zone = clock.getZone();
    nowMillis = clock.millis();
  }

  UnitDataset read(String name, JsonElement tree) {
    DatasetPart top =
        DatasetPart.of(name, tree, "name", "strategy", "replicationFactor", "columnFamilies");
    int replicas = top.setting("replicationFactor", Integer::parseUnsignedInt).orElse(1);
    Keyspace keyspace =
        new Keyspace(
            top.required("name").strip(),
            top.setting("strategy", it -> it).orElse("org.apache.cassandra.locator.SimpleStrategy"),
            Map.of("replication_factor", Integer.toString(Math.max(1, replicas))),
            true,
            Map.of());
    List<ImportedRow> rows = new ArrayList<>();
    for (DatasetPart family :
        top.parts(
            "columnFamilies",
            "column family",
            "name",
            "type",
            "keyType",
            "comparatorType",
            "subComparatorType",
            "defaultColumnValueType",
            "comment",
            "compactionStrategy",
            "compactionStrategyOptions",
            "gcGraceSeconds",
            "maxCompactionThreshold",
            "minCompactionThreshold",
            "readRepairChance",
            "replicationOnWrite",
            "columnsMetadata",
            "rows")) {
      Table table = checked(family, keyspace);
      keyspace = keyspace.with(table);
      Map<PlacedCell.Place, PlacedCell> cells = new LinkedHashMap<>();
      family
          .parts("rows", "row", "key", table.isSuper() ? "superColumns" : "columns")
          .forEach(row -> addRow(table, row, cells));
      rows.add(new ImportedRow(table, List.copyOf(cells.values())));
    }
    return new UnitDataset(keyspace, rows);
  }

  private Table checked(DatasetPart family, Keyspace keyspace) {
    Table table = table(family, keyspace.name());
    if (keyspace.tables().containsKey(table.name())) {
      throw family.refusal("it is defined twice");
    }
    try {
      return SchemaRules.checkedTable(keyspace, table);
    } catch (RequestException e) {
      throw family.refusal(e.getMessage());
    }
  }

  private Table table(DatasetPart family, String keyspace) {
    DataType comparator = type(family, "comparatorType");
    DataType nameType = comparator;
    TableBuilder table =
        Table.builder(keyspace, family.required("name").strip())
            .keyType(type(family, "keyType"))
            .defaultValueType(type(family, "defaultColumnValueType"))
            .comparator(comparator);
    String kind = family.setting("type", Ascii::toUpperCase).orElse("STANDARD");
    if (kind.equals("SUPER")) {
      nameType = type(family, "subComparatorType");
      table.layout(Layout.SUPER).comparator(CompositeType.of(comparator, nameType));
    } else if (!kind.equals("STANDARD")) {
      throw family.refusal("its type is neither STANDARD nor SUPER");
    }
    List<DeclaredColumn> columns = new ArrayList<>();
    for (DatasetPart column :
        family.parts(
            "columnsMetadata", "column", "name", "validationClass", "indexType", "indexName")) {
      columns.add(
          DeclaredColumn.regular(bytes(column, "name", nameType), type(column, "validationClass"))
              .withIndex(index(column)));
    }
    addOptions(family, table);
    return table.columns(columns).build().withThriftLayout();
  }

  private static void addOptions(DatasetPart family, TableBuilder table) {
    family.text("comment").ifPresent(it -> table.option(TableOption.COMMENT, it));
    family.setting("gcGraceSeconds", Integer::parseInt).ifPresent(table::gcGraceSeconds);
    family
        .setting("compactionStrategy", it -> it)
        .ifPresent(it -> table.option(TableOption.COMPACTION_STRATEGY, it));
    family
        .setting("readRepairChance", Double::valueOf)
        .ifPresent(it -> table.option(TableOption.READ_REPAIR_CHANCE, it.toString()));
    NUMBER_OPTIONS.forEach(
        (field, option) ->
            family
                .setting(field, Integer::valueOf)
                .ifPresent(it -> table.option(option, it.toString())));
    Map<String, String> compaction = new HashMap<>();
    family
        .parts("compactionStrategyOptions", "option", "name", "value")
        .forEach(it -> compaction.put(it.required("name"), it.required("value")));
    if (!compaction.isEmpty()) {
      table.mapOption(TableOption.COMPACTION_STRATEGY_OPTIONS, compaction);
    }
  }

  private static @Nullable IndexDefinition index(DatasetPart column) {
    Optional<String> type = column.setting("indexType", Ascii::toUpperCase);
    if (type.isPresent() && !type.get().equals("KEYS")) {
      throw column.refusal("its indexType is not KEYS");
    }
    String name = column.text("indexName").orElse(column.required("name")).strip();
    return type.isEmpty() ? null : new IndexDefinition(name, IndexDefinition.Kind.KEYS, null);
  }

  private void addRow(Table table, DatasetPart row, Map<PlacedCell.Place, PlacedCell> cells) {
    Bytes key = bytes(row, "key", table.keyType());
    if (key.isEmpty()) {
      throw row.refusal("its key is empty");
    }
    List<Cell> columns = new ArrayList<>();
    addColumns(table, row, null, columns);
    for (DatasetPart group : row.parts("superColumns", "super column", "name", "columns")) {
      addColumns(table, group, bytes(group, "name", table.thriftComparators().get(0)), columns);
    }
    for (Cell column : columns) {
      PlacedCell placed = new PlacedCell(key, column);
      cells.merge(
          placed.place(),
          placed,
          (one, other) -> new PlacedCell(key, reconcile(table, one.cell(), other.cell())));
    }
  }

  /** As a server would, to which both were written. */
  private static Cell reconcile(Table table, Cell one, Cell other) {
    return table.isCounter()
        ? one.withValue(Bytes.ofLong(one.value().longAt(0) + other.value().longAt(0)))
        : Collections.max(
            List.of(one, other),
            Comparator.comparingLong(Cell::timestamp).thenComparing(Cell::value));
  }

  private void addColumns(
      Table table, DatasetPart parent, @Nullable Bytes superName, List<Cell> cells) {
    for (DatasetPart column : parent.parts("columns", "column", "name", "value", "timestamp")) {
      Bytes name = bytes(column, "name", table.thriftComparators().get(superName == null ? 0 : 1));
      DataType type =
          table.columns().stream()
              .filter(it -> it.name().equals(name))
              .map(DeclaredColumn::type)
              .findFirst()
              .orElse(table.defaultValueType());
      Bytes value =
          column
              .text("value")
              .map(text -> column.parse("value", text, it -> DatasetValues.value(it, type, zone)))
              .orElse(Bytes.EMPTY);
      if (name.isEmpty() || (table.isCounter() && value.isEmpty())) {
        throw column.refusal(name.isEmpty() ? "its name is empty" : "a counter needs a value");
      }
      Bytes cell = superName == null ? name : Composites.of(superName, name);
      cells.add(
          new Cell(cell, value, column.setting("timestamp", Long::valueOf).orElse(nowMillis)));
    }
  }

  private Bytes bytes(DatasetPart part, String field, DataType type) {
    return part.parse(field, part.required(field), text -> DatasetValues.plain(text, type, zone));
  }

  private static DataType type(DatasetPart part, String field) {
    return part.setting(field, TypeParser::parse).orElse(Types.BYTES);
  }
}
