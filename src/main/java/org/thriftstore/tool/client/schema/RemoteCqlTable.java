package org.thriftstore.tool.client.schema;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;

/**
 * What a CfDef cannot say of a table that CQL made.
 *
 * @param columns with the key's and the clustering columns in their order
 */
public record RemoteCqlTable(boolean compact, List<RemoteColumn> columns) {
  public static String quoteName(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String quoteText(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  public static String qualifiedName(CfDef table) {
    return quoteName(table.keyspace()) + "." + quoteName(table.name());
  }

  public List<RemoteColumn> columns(Role role) {
    return columns.stream().filter(column -> column.role() == role).toList();
  }

  /** The column as CREATE TABLE declares it. */
  public static String declare(RemoteColumn column) {
    return quoteName(column.name())
        + " "
        + CqlTypes.nameOf(TypeParser.parse(column.type()))
        + (column.role() == Role.STATIC ? " static" : "");
  }

  /** The PRIMARY KEY clause's columns. */
  public String primaryKey() {
    List<String> parts = new ArrayList<>();
    parts.add(
        columns(Role.PARTITION_KEY).stream()
            .map(column -> quoteName(column.name()))
            .collect(joining(", ", "(", ")")));
    columns(Role.CLUSTERING).forEach(column -> parts.add(quoteName(column.name())));
    return String.join(", ", parts);
  }

  /** The options that decide how its cells are named and ordered. */
  public List<String> layoutOptions() {
    List<String> options = new ArrayList<>();
    if (compact) {
      options.add("COMPACT STORAGE");
    }
    List<RemoteColumn> clustering = columns(Role.CLUSTERING);
    if (clustering.stream().anyMatch(RemoteCqlTable::isDescending)) {
      options.add(
          clustering.stream()
              .map(column -> quoteName(column.name()) + (isDescending(column) ? " DESC" : " ASC"))
              .collect(joining(", ", "CLUSTERING ORDER BY (", ")")));
    }
    return options;
  }

  /**
   * The statement that makes the table, without its indexes.
   *
   * @throws org.thriftstore.model.RequestException if a column has a type that is not known here
   */
  public String createStatement(CfDef table) {
    List<String> options = layoutOptions();
    if (table.comment() != null && !table.comment().isEmpty()) {
      options.add("comment = " + quoteText(table.comment()));
    }
    if (table.gcGraceSeconds() != null) {
      options.add("gc_grace_seconds = " + table.gcGraceSeconds());
    }
    if (table.defaultTimeToLive() != null && table.defaultTimeToLive() > 0) {
      options.add("default_time_to_live = " + table.defaultTimeToLive());
    }
    return "CREATE TABLE %s (%s, PRIMARY KEY (%s))%s"
        .formatted(
            qualifiedName(table),
            columns.stream().map(RemoteCqlTable::declare).collect(joining(", ")),
            primaryKey(),
            options.isEmpty() ? "" : " WITH " + String.join(" AND ", options));
  }

  /** The statement that makes the column's index, which must not be a custom one. */
  public static String indexStatement(CfDef table, RemoteColumn column) {
    String name = String.valueOf(column.indexName());
    String target = quoteName(column.name());
    // Cassandra 1.2 takes only a bare word for an index's name, and makes one up without.
    return "CREATE INDEX %sON %s (%s)"
        .formatted(
            name.matches("[A-Za-z]\\w*") ? name + " " : "",
            qualifiedName(table),
            column.indexTarget() == RemoteColumn.IndexTarget.KEYS
                ? "KEYS(" + target + ")"
                : target);
  }

  private static boolean isDescending(RemoteColumn column) {
    return TypeParser.parse(column.type()) instanceof ReversedType;
  }
}
