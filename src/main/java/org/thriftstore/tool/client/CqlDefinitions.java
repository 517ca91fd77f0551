package org.thriftstore.tool.client;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlNames;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.tuple.UserType;

/** Spells tables, indexes and user types as the statements that make them on 1.2 and later. */
public final class CqlDefinitions {
  private CqlDefinitions() {}

  /** Whether the table has a layout or names that a CfDef cannot say, and CQL can. */
  public static boolean areNeededFor(Table table) {
    if (table.layout() == Layout.CQL) {
      return true;
    }
    boolean namesKeyParts = table.columns(Role.PARTITION_KEY).size() > 1;
    if (table.isSuper() || isLoneComponent(table.keyType())) {
      return false;
    }
    if (!table.columns(Role.REGULAR).isEmpty()) {
      return namesKeyParts && table.comparator().equals(Types.UTF8);
    }
    return !isLoneComponent(table.comparator())
        && (namesKeyParts
            || !table.columns(Role.CLUSTERING).isEmpty()
            || !table.columns(Role.COMPACT_VALUE).isEmpty());
  }

  private static boolean isLoneComponent(DataType type) {
    return type instanceof CompositeType && type.components().size() == 1;
  }

  public static String nameOf(Table table) {
    return CqlNames.quoted(table.keyspace()) + "." + CqlNames.quoted(table.name());
  }

  public static String nameOf(UserType type) {
    return CqlNames.quoted(type.keyspace()) + "." + CqlNames.ofUserType(type.name());
  }

  public static String namesOf(List<CqlColumn> columns) {
    return columns.stream().map(it -> CqlNames.quoted(it.name())).collect(joining(", "));
  }

  /** The column as CREATE TABLE declares it. */
  public static String declare(CqlColumn column) {
    return CqlNames.quoted(column.name())
        + " "
        + CqlTypes.nameOf(column.type())
        + (column.isStatic() ? " static" : "");
  }

  /** The fields as CREATE TYPE declares them. */
  public static List<String> declareFields(UserType type) {
    return Streams.zip(
            type.fieldNames().stream(),
            type.fieldTypes().stream(),
            (name, fieldType) -> CqlNames.quoted(name) + " " + CqlTypes.nameOf(fieldType))
        .toList();
  }

  /** The PRIMARY KEY clause's columns. */
  public static String primaryKey(CqlView view) {
    String partitionKey = "(" + namesOf(view.partitionKey()) + ")";
    return view.clustering().isEmpty()
        ? partitionKey
        : partitionKey + ", " + namesOf(view.clustering());
  }

  /** The options that decide how its cells are named and ordered. */
  public static List<String> layoutOptions(CqlView view) {
    List<String> options = new ArrayList<>();
    if (view.table().layout() != Layout.CQL) {
      options.add("COMPACT STORAGE");
    }
    if (view.clustering().stream().anyMatch(it -> it.type() instanceof ReversedType)) {
      options.add(
          view.clustering().stream()
              .map(
                  it ->
                      CqlNames.quoted(it.name())
                          + (it.type() instanceof ReversedType ? " DESC" : " ASC"))
              .collect(joining(", ", "CLUSTERING ORDER BY (", ")")));
    }
    return options;
  }

  /** The statement that makes the table, without its indexes. */
  public static String createTable(Table table) {
    CqlView view = new CqlView(table);
    List<String> options = layoutOptions(view);
    String comment = table.option(TableOption.COMMENT);
    if (comment != null && !comment.isEmpty()) {
      options.add("comment = " + CqlNames.literal(comment));
    }
    options.add("gc_grace_seconds = " + table.gcGraceSeconds());
    if (table.defaultTtlSeconds() > 0) {
      options.add("default_time_to_live = " + table.defaultTtlSeconds());
    }
    return "CREATE TABLE %s (%s, PRIMARY KEY (%s)) WITH %s"
        .formatted(
            nameOf(table),
            view.visibleColumns().stream().map(CqlDefinitions::declare).collect(joining(", ")),
            primaryKey(view),
            String.join(" AND ", options));
  }

  /** The statement that makes the index of a column that has one. */
  public static String createIndex(Table table, CqlColumn column) {
    IndexDefinition index = requireNonNull(column.index());
    String form = "%s";
    if (index.options().containsKey(IndexDefinition.MAP_KEYS_OPTION)) {
      form = "KEYS(%s)";
    } else if (index.options().containsKey(IndexDefinition.MAP_ENTRIES_OPTION)) {
      form = "ENTRIES(%s)";
    } else if (column.type().unreversed() instanceof CollectionType && !column.isMultiCell()) {
      form = "FULL(%s)";
    }
    // Cassandra 1.2 takes only a bare word for an index's name, and makes one up without.
    return "CREATE INDEX %sON %s (%s)"
        .formatted(
            index.name().matches("[A-Za-z]\\w*") ? index.name() + " " : "",
            nameOf(table),
            form.replace("%s", CqlNames.quoted(column.name())));
  }

  public static String createType(UserType type) {
    return "CREATE TYPE %s (%s)".formatted(nameOf(type), String.join(", ", declareFields(type)));
  }
}
