package org.thriftstore.cql.define;

import static org.thriftstore.model.RequestException.invalid;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.syntax.Definition;
import org.thriftstore.cql.syntax.Definition.IndexTarget;
import org.thriftstore.cql.syntax.MissingFeature;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.MapType;
import org.thriftstore.model.types.tuple.UserType;

/** Works out what CREATE INDEX and DROP INDEX make of a table's definition. */
public final class IndexAlteration {

  private IndexAlteration() {}

  /** The table with the index. It is the same table if IF NOT EXISTS found one. */
  static Table create(Table table, Definition.CreateIndex create) {
    if (create.isCustom()) {
      throw MissingFeature.CUSTOM_INDEXES.refusal();
    }
    if (table.isCounter()) {
      throw invalid("Secondary indexes are not supported on counter tables");
    }
    CqlView view = new CqlView(table);
    CqlColumn column = Scope.find(view, create.column());
    if (column == null) {
      throw invalid("No column definition found for column " + create.column());
    }
    checkTarget(column, create.target());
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
            column.isMultiCell() ? Map.of(optionFor(create.target()), "") : Map.of());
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

  private static String optionFor(IndexTarget target) {
    return switch (target) {
      case KEYS -> IndexDefinition.MAP_KEYS_OPTION;
      case ENTRIES -> IndexDefinition.MAP_ENTRIES_OPTION;
      case VALUES, FULL -> IndexDefinition.VALUES_OPTION;
    };
  }

  private static void checkTarget(CqlColumn column, IndexTarget target) {
    DataType type = column.type().unreversed();
    if (type instanceof UserType && type.isMultiCell()) {
      throw invalid("Cannot create index on non-frozen UDT column " + column);
    }
    if (type instanceof CollectionType && !type.isMultiCell()) {
      if (target != IndexTarget.FULL) {
        throw invalid(
            "Cannot create index on %s of frozen<map> column %s: a frozen collection takes only full()"
                .formatted(target, column));
      }
    } else if (target == IndexTarget.FULL) {
      throw invalid("full() indexes can only be created on frozen collections");
    } else if (target != IndexTarget.VALUES && !(type instanceof MapType)) {
      throw invalid(
          "Cannot create index on %s of column %s with non-map type".formatted(target, column));
    }
  }

  private static void checkMayExist(
      CqlColumn column, IndexDefinition existing, Definition.CreateIndex create) {
    boolean isMap = column.isMultiCell() && column.type() instanceof MapType;
    for (IndexTarget other : List.of(IndexTarget.VALUES, IndexTarget.KEYS, IndexTarget.ENTRIES)) {
      if (isMap && other != create.target() && existing.options().containsKey(optionFor(other))) {
        throw invalid(
            "Cannot create index on %s(%s): an index on %s(%2$s) already exists and indexing a map on more than one dimension at the same time is not currently supported"
                .formatted(create.target(), column, other));
      }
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
    if (column.role() == Role.PARTITION_KEY && view.partitionKey().size() == 1) {
      throw invalid("Cannot create secondary index on partition key column " + column);
    }
  }
}
