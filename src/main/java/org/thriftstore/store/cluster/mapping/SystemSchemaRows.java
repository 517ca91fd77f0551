package org.thriftstore.store.cluster.mapping;

import com.google.common.base.CharMatcher;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.store.cluster.driver.CqlText;

/**
 * A table as the cluster's {@code system_schema} describes it.
 *
 * @param indexNames by the name of the column that each index finds by equality
 */
public record SystemSchemaRows(
    UUID id,
    String keyspace,
    String name,
    Set<String> flags,
    String comment,
    int gcGraceSeconds,
    int defaultTtlSeconds,
    List<StoredColumn> columns,
    Map<String, String> indexNames) {

  /**
   * One column.
   *
   * @param nameBytes the Thrift name, of which {@code name} is only a rendering
   * @param type null if it is not known here
   */
  public record StoredColumn(
      String name,
      Bytes nameBytes,
      Kind kind,
      int position,
      String typeName,
      @Nullable DataType type,
      boolean descending) {}

  public enum Kind {
    PARTITION_KEY,
    CLUSTERING,
    REGULAR,
    STATIC
  }

  List<StoredColumn> columns(Kind kind) {
    return columns.stream()
        .filter(column -> column.kind() == kind)
        .sorted(Comparator.comparingInt(StoredColumn::position))
        .toList();
  }

  /**
   * Whether a collection in a result or among markers is a frozen one. The name is a column's, the
   * cluster's for a part of one, or an alias, which is taken for a column of the same type.
   */
  public boolean isFrozen(String field, DataType collection) {
    for (StoredColumn column : columns) {
      if (column.name().equals(field)) {
        return column.typeName().startsWith("frozen<");
      }
    }
    if (field.startsWith("in(") || field.startsWith("(")) {
      return false;
    }
    List<DataType> types =
        columns.stream().map(StoredColumn::type).filter(Objects::nonNull).toList();
    return CharMatcher.anyOf("(.[").matchesAnyOf(field)
        || (!types.contains(collection) && types.contains(collection.frozen()));
  }

  String cqlName() {
    return CqlText.name(keyspace, name);
  }
}
