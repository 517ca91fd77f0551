package org.thriftstore.store.cluster.mapping;

import com.datastax.oss.driver.api.core.cql.Row;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.store.cluster.driver.PagedRows;
import org.thriftstore.store.cluster.driver.Query;

/**
 * Where the cells of a column family lie in its CQL table. Every CQL name here is quoted.
 *
 * @param clustering null where the cluster hides it, which leaves only the static columns
 * @param staticColumns the column that holds each declared cell of an upgraded table
 * @param termNames the cells that are written with an index term
 * @param unfilledIndexes those of them whose index may lack cells
 */
public record TableMapping(
    Table definition,
    Origin origin,
    String cqlName,
    List<String> keyColumns,
    @Nullable Clustering clustering,
    String valueColumn,
    Values values,
    NavigableMap<Bytes, String> staticColumns,
    NavigableSet<Bytes> termNames,
    Set<Bytes> unfilledIndexes) {

  public enum Origin {
    GATEWAY,
    UPGRADED_AND_COMPACT,
    UPGRADED
  }

  /** What the value column holds. */
  public enum Values {
    ANY,
    /** The table was made with nothing but a primary key. */
    EMPTY,
    /** The same, and while it is compact CQL cannot name the column. */
    HIDDEN
  }

  /** Whether its rows have the static cell that keeps a deleted one listed. */
  public boolean hasRowMarks() {
    return isMadeByGateway() && !definition.isCounter();
  }

  public boolean isMadeByGateway() {
    return origin == Origin.GATEWAY;
  }

  public TableMapping withFilledIndexes() {
    return new TableMapping(
        definition,
        origin,
        cqlName,
        keyColumns,
        clustering,
        valueColumn,
        values,
        staticColumns,
        termNames,
        Set.of());
  }

  public Clustering requireClustering() {
    if (clustering == null) {
      throw hiddenCells();
    }
    return clustering;
  }

  public RequestException hiddenCells() {
    return refusal(
        "it involves undeclared columns, which the cluster hides until ALTER TABLE "
            + cqlName
            + " DROP COMPACT STORAGE");
  }

  public RequestException refusal(String reason) {
    return RequestException.invalid(
        "Column family " + definition.qualifiedName() + " cannot serve this request: " + reason);
  }

  /** A range may start at bytes that are no row's key. */
  public boolean canHaveKey(Bytes key) {
    try {
      definition.keyType().validate(key);
      return !keyParts(key).isEmpty();
    } catch (RequestException e) {
      return false;
    }
  }

  /** The value of each key column. */
  public List<Bytes> keyParts(Bytes key) {
    List<Bytes> parts = keyColumns.size() == 1 ? List.of(key) : Composites.split(key);
    if (parts.size() != keyColumns.size() || (parts.size() > 1 && !keyOf(parts).equals(key))) {
      throw refusal("a key needs all %d of its components".formatted(keyColumns.size()));
    }
    return parts;
  }

  /** Appends a WHERE clause that names one row. */
  public Query whereKey(Query query, Bytes key) {
    List<Bytes> parts = keyParts(key);
    for (int i = 0; i < parts.size(); i++) {
      query.add(i == 0 ? " WHERE " : " AND ").add(keyColumns.get(i)).bind(" = ", parts.get(i));
    }
    return query;
  }

  /** The key of a CQL row that starts with the key columns. */
  public Bytes keyOf(Row row) {
    return keyOf(
        IntStream.range(0, keyColumns.size())
            .mapToObj(i -> Objects.requireNonNull(PagedRows.field(row, i)))
            .toList());
  }

  private static Bytes keyOf(List<Bytes> parts) {
    return parts.size() == 1 ? parts.get(0) : Composites.build(false, parts, Composites.End.EXACT);
  }

  /** The part of a map, in comparator order, whose names lie in the range. */
  public static <V> NavigableMap<Bytes, V> within(NavigableMap<Bytes, V> byName, NameRange range) {
    NavigableMap<Bytes, V> from =
        range.start().isEmpty() ? byName : byName.tailMap(range.start(), range.startInclusive());
    if (range.end().isEmpty() || from.isEmpty()) {
      return from;
    }
    // A view refuses a bound outside itself, which that of an empty range may be.
    return byName.headMap(range.end(), range.endInclusive()).containsKey(from.firstKey())
        ? from.headMap(range.end(), range.endInclusive())
        : Collections.emptyNavigableMap();
  }
}
