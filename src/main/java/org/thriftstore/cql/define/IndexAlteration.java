package org.thriftstore.cql.define;

import static org.thriftstore.model.RequestException.invalid;

import java.util.Map;
import java.util.Objects;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.syntax.Definition;
import org.thriftstore.cql.syntax.MissingFeature;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.collection.MapType;

/** Works out what CREATE INDEX and DROP INDEX make of a table's definition. */
public final class IndexAlteration {
  private static final String VALUES_OPTION = "index_values";

  private IndexAlteration() {}

  /** The table with the index. It is the same table if IF NOT EXISTS found one. */
  static Table create(Table table, Definition.CreateIndex create) {
    if (create.isCustom()) {
      throw MissingFeature.CUSTOM_INDEXES.refusal();
    }
    if (create.onFrozenCollection()) {
      throw MissingFeature.FROZEN_COLLECTIONS.refusal(
          "full() indexes can only be created on frozen collections");
    }
    if (table.isCounter()) {
      throw invalid("Secondary indexes are not supported on counter tables");
    }
    CqlView view = new CqlView(table);
    CqlColumn column = Scope.find(view, create.column());
    if (column == null) {
      throw invalid("No column definition found for column " + create.column());
    }
    if (create.onMapKeys() && !(column.type() instanceof MapType)) {
      throw invalid("Cannot create index on keys of column " + column + " with non-map type");
    }
    if (column.index() != null) {
      checkMayExist(column, column.index(), create);
      return table;
    }
    if (create.hasOptions()) {
      throw invalid("Cannot specify options for a non-CUSTOM index");
    }
    checkIndexable(view, column);
    IndexDefinition index =
        new IndexDefinition(
            Objects.requireNonNullElse(create.index(), ""),
            view.isCompound() ? IndexDefinition.Kind.COMPOSITES : IndexDefinition.Kind.KEYS,
            column.isMultiCell()
                ? Map.of(create.onMapKeys() ? IndexDefinition.MAP_KEYS_OPTION : VALUES_OPTION, "")
                : Map.of());
    return TableAlteration.replacing(table, column, column.definition().withIndex(index));
  }

  public static boolean has(Table table, String indexName) {
    return table.columns().stream().anyMatch(column -> carries(column, indexName));
  }

  static Table drop(Table table, String indexName) {
    return table.withColumns(
        table.columns().stream()
            .map(column -> carries(column, indexName) ? column.withIndex(null) : column)
            .toList());
  }

  private static boolean carries(DeclaredColumn column, String indexName) {
    return column.index() != null && column.index().name().equals(indexName);
  }

  private static void checkMayExist(
      CqlColumn column, IndexDefinition existing, Definition.CreateIndex create) {
    boolean onKeys = existing.options().containsKey(IndexDefinition.MAP_KEYS_OPTION);
    if (onKeys != create.onMapKeys()) {
      throw invalid(
          ("Cannot create index on %s %s, an index on %1$s %s already exists and indexing a map on"
                  + " both keys and values at the same time is not currently supported")
              .formatted(column, onKeys ? "values" : "keys", onKeys ? "keys" : "values"));
    }
    if (!create.ifNotExists()) {
      throw invalid("Index already exists");
    }
  }

  private static void checkIndexable(CqlView view, CqlColumn column) {
    if (view.table().layout() != Layout.CQL && column.isInPrimaryKey()) {
      throw invalid(
          "Secondary indexes are not supported on PRIMARY KEY columns in COMPACT STORAGE tables");
    }
    if (column.role() == Role.COMPACT_VALUE) {
      throw invalid(
          "Secondary indexes are not supported on COMPACT STORAGE tables that have clustering"
              + " columns");
    }
    if (column.isStatic()) {
      throw invalid("Secondary indexes are not allowed on static columns");
    }
    if (column.role() == Role.PARTITION_KEY && view.partitionKey().size() == 1) {
      throw invalid("Cannot create secondary index on partition key column " + column);
    }
  }
}
