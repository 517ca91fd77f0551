package org.thriftstore.tool.client.schema;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.thriftstore.model.schema.Column.Role;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;

/**
 * What a CfDef cannot say of a table that CQL made.
 *
 * @param columns with the key's and the clustering columns in their order
 */
public record CqlTable(boolean compact, List<CqlColumn> columns) {
  public static String quoteName(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String quoteText(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  public static String qualifiedName(CfDef family) {
    return quoteName(family.keyspace()) + "." + quoteName(family.name());
  }

  public List<CqlColumn> columns(Role role) {
    return columns.stream().filter(column -> column.role() == role).toList();
  }

  /** The column as CREATE TABLE declares it. */
  public static String declare(CqlColumn column) {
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
    List<CqlColumn> clustering = columns(Role.CLUSTERING);
    if (clustering.stream().anyMatch(CqlTable::isDescending)) {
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
  public String createStatement(CfDef family) {
    List<String> options = layoutOptions();
    if (family.comment() != null && !family.comment().isEmpty()) {
      options.add("comment = " + quoteText(family.comment()));
    }
    if (family.gcGraceSeconds() != null) {
      options.add("gc_grace_seconds = " + family.gcGraceSeconds());
    }
    if (family.defaultTimeToLive() != null && family.defaultTimeToLive() > 0) {
      options.add("default_time_to_live = " + family.defaultTimeToLive());
    }
    return "CREATE TABLE %s (%s, PRIMARY KEY (%s))%s"
        .formatted(
            qualifiedName(family),
            columns.stream().map(CqlTable::declare).collect(joining(", ")),
            primaryKey(),
            options.isEmpty() ? "" : " WITH " + String.join(" AND ", options));
  }

  /** The statement that makes the column's index, which must not be a custom one. */
  public static String indexStatement(CfDef family, CqlColumn column) {
    String name = String.valueOf(column.indexName());
    String target = quoteName(column.name());
    // Cassandra 1.2 takes only a bare word for an index's name, and makes one up without.
    return "CREATE INDEX %sON %s (%s)"
        .formatted(
            name.matches("[A-Za-z]\\w*") ? name + " " : "",
            qualifiedName(family),
            column.indexTarget() == CqlColumn.IndexTarget.KEYS ? "KEYS(" + target + ")" : target);
  }

  private static boolean isDescending(CqlColumn column) {
    return TypeParser.parse(column.type()) instanceof ReversedType;
  }
}
