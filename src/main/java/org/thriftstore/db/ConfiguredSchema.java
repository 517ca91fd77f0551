package org.thriftstore.db;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;
import org.thriftstore.store.Store;

/**
 * Merges the configuration file's keyspaces into the stored ones at a start. The later change wins,
 * setting by setting: what was edited in the file since the last start is applied, and all else
 * stays as it was stored.
 */
final class ConfiguredSchema {
  private static final Logger LOG = LoggerFactory.getLogger(ConfiguredSchema.class);

  private final List<Keyspace> declared;
  private final boolean onlyAdd;

  ConfiguredSchema(List<Keyspace> declared, boolean onlyAdd) {
    this.declared = declared;
    this.onlyAdd = onlyAdd;
  }

  void applyTo(Store store) {
    Catalog before = store.catalog();
    try {
      if (merge(before).equals(before)) {
        return;
      }
      Catalog after = store.changeCatalog(this::merge);
      reportTablesTakenOut(before, after);
    } catch (RequestException e) {
      throw new OperatorException("The file's schema cannot be applied: " + e.getMessage(), e);
    }
  }

  private static void reportTablesTakenOut(Catalog before, Catalog after) {
    Catalog declaredNow = new Catalog(after.configured());
    for (Table table : new Catalog(before.configured()).storedTables()) {
      if (declaredNow.table(table.keyspace(), table.name()) == null
          && after.table(table.keyspace(), table.name()) != null) {
        LOG.info(
            "{} is no longer in the configuration file. It keeps its data and is still served; drop it to remove it.",
            table.qualifiedName());
      }
    }
  }

  private Catalog merge(Catalog stored) {
    Catalog merged = stored;
    Map<String, Keyspace> configured = new HashMap<>();
    for (Keyspace file : declared) {
      String name = file.name();
      if (name.equalsIgnoreCase(Database.SYSTEM_KEYSPACE)) {
        throw SchemaRules.systemIsReadOnly();
      }
      Keyspace current = stored.keyspaces().get(name);
      Keyspace result =
          current == null
              ? SchemaRules.checkedKeyspace(file)
              : mergeKeyspace(current, stored.configured().get(name), file);
      merged = merged.with(result);
      configured.put(name, withIdsOf(result, file));
    }
    return onlyAdd ? merged : merged.withConfigured(configured);
  }

  /** With the stored ids, an unchanged file is remembered as it was, and nothing is written. */
  private static Keyspace withIdsOf(Keyspace stored, Keyspace file) {
    return file.withTables(
        Maps.transformValues(
            file.tables(),
            table ->
                table.toBuilder()
                    .id(SchemaRules.existingTable(stored, table.name()).id())
                    .build()));
  }

  private Keyspace mergeKeyspace(Keyspace stored, @Nullable Keyspace lastFile, Keyspace file) {
    Keyspace merged = stored;
    if (!onlyAdd && lastFile != null) {
      Edit<Keyspace> edit = new Edit<>(stored, lastFile, file);
      merged =
          stored.withSettings(
              SchemaRules.qualifiedStrategy(edit.of(Keyspace::strategyClass)),
              edit.of(Keyspace::strategyOptions),
              edit.of(Keyspace::durableWrites));
    }
    for (Table table : file.tables().values()) {
      Table current = stored.tables().get(table.name());
      Table last = lastFile == null ? null : lastFile.tables().get(table.name());
      if (current == null) {
        merged = merged.with(SchemaRules.checkedTable(merged, table));
      } else {
        checkShape(current, last, table);
        if (!onlyAdd && shapeOf(current).equals(shapeOf(table))) {
          merged = merged.with(SchemaRules.checkedTable(merged, mergeTable(current, last, table)));
        }
      }
    }
    return merged;
  }

  /** A shape that differs is refused, unless it is a client that changed it. */
  private void checkShape(Table stored, @Nullable Table lastFile, Table file) {
    String refusal = stored.refusal();
    if (refusal != null) {
      throw new OperatorException(refusal);
    }
    String shape = shapeOf(file);
    if (shape.equals(shapeOf(stored)) || (lastFile != null && shape.equals(shapeOf(lastFile)))) {
      return;
    }
    // A cluster's upgrade to Cassandra 3.0 renames DateType.
    if (onlyAdd && shape.replace(".DateType", ".TimestampType").equals(shapeOf(stored))) {
      return;
    }
    throw new OperatorException(
        ("The comparator or type of column family %s has changed: it is stored as %s, but the"
                + " configuration file declares %s. Its data is untouched. Restore the old"
                + " definition, or give the new one another name.")
            .formatted(stored.qualifiedName(), shapeOf(stored), shape));
  }

  /** What decides how a table's cells are ordered and read. */
  private static String shapeOf(Table table) {
    return (table.isSuper() ? "Super" : table.layout() == Layout.CQL ? "CQL3" : "Standard")
        + (table.isCounter() ? " counters" : "")
        + " compared with "
        + String.join(
            " and ", table.thriftComparators().stream().map(DataType::className).toList());
  }

  private static Table mergeTable(Table stored, @Nullable Table lastFile, Table file) {
    // Of a table that is new to the file, only what the file spells out counts as an edit.
    Table base = lastFile == null ? Table.builder(file.keyspace(), file.name()).build() : lastFile;
    Edit<Table> edit = new Edit<>(stored, base, file);
    List<DeclaredColumn> columns = mergeColumns(stored, base, file);
    TableBuilder merged =
        stored.toBuilder()
            .keyType(edit.of(Table::keyType))
            .defaultValueType(edit.of(Table::defaultValueType))
            .gcGraceSeconds(edit.of(Table::gcGraceSeconds))
            .defaultTtlSeconds(edit.of(Table::defaultTtlSeconds))
            .columns(columns);
    for (TableOption option : TableOption.values()) {
      if (!Objects.equals(base.option(option), file.option(option))) {
        merged.option(option, file.option(option));
      }
    }
    return base.columns().equals(file.columns())
        ? merged.build()
        : merged.build().withThriftLayout();
  }

  private static List<DeclaredColumn> mergeColumns(Table stored, Table lastFile, Table file) {
    List<DeclaredColumn> merged = new ArrayList<>(stored.columns());
    for (DeclaredColumn column : lastFile.columns()) {
      if (!file.columns().contains(column)) {
        merged.removeIf(other -> isSameColumn(column, other));
      }
    }
    for (DeclaredColumn column : file.columns()) {
      if (!lastFile.columns().contains(column)) {
        merged.removeIf(other -> isSameColumn(column, other));
        merged.add(column);
      }
    }
    return merged;
  }

  private static boolean isSameColumn(DeclaredColumn left, DeclaredColumn right) {
    return left.role() == right.role() && left.name().equals(right.name());
  }

  /** Three versions of one definition. */
  private record Edit<T>(T stored, T lastFile, T file) {
    <V> V of(Function<T, V> setting) {
      V declared = setting.apply(file);
      return declared.equals(setting.apply(lastFile)) ? setting.apply(stored) : declared;
    }
  }
}
