package org.thriftstore.store.cluster.mapping;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.thriftstore.model.Bytes;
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
   */
  public record StoredColumn(
      String name, Bytes nameBytes, Kind kind, int position, String type, boolean descending) {}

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

  String cqlName() {
    return CqlText.name(keyspace, name);
  }
}
