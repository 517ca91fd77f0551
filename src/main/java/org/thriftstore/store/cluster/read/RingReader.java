package org.thriftstore.store.cluster.read;

import com.datastax.oss.driver.api.core.cql.Row;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Token;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.driver.PageSizes;
import org.thriftstore.store.cluster.driver.PagedRows;
import org.thriftstore.store.cluster.driver.Query;
import org.thriftstore.store.cluster.mapping.TableMapping;

/** Runs queries over a range of the ring. */
public record RingReader(ClusterConnection connection, Partitioner partitioner) {
  /** A CQL row, with its row key and the second from which its times to live are counted. */
  record Found(Bytes key, Row row, long nowSeconds) {}

  /** The keys of the rows that have any live cell, be it only their mark. */
  public Cursor<Bytes> keys(
      TableMapping table, RowRange range, int expectedRows, Consistency consistency) {
    Query select = new Query("SELECT DISTINCT " + String.join(", ", table.keyColumns()));
    return read(
            table, select, query -> {}, range, PageSizes.ofSmallRows(), expectedRows, consistency)
        .map(Found::key);
  }

  /** The keys of both cursors, in ring order and each once. */
  Cursor<Bytes> union(Cursor<Bytes> left, Cursor<Bytes> right) {
    Comparator<Bytes> order =
        Comparator.comparing(partitioner::tokenOf).thenComparing(Comparator.naturalOrder());
    return Cursors.merge(left, right, order, (first, second) -> first);
  }

  /**
   * Reads in ring order.
   *
   * @param select up to the end of the selection, which starts with the key columns
   * @param rest appends further restrictions and clauses
   */
  Cursor<Found> read(
      TableMapping table,
      Query select,
      Consumer<Query> rest,
      RowRange range,
      PageSizes sizes,
      int expectedRows,
      Consistency consistency) {
    RowRange.Bound start = range.start();
    RowRange.Bound end = range.end();
    // No row has the minimum token, and as an end CQL would take it for the end of the ring.
    if (end != null && end.token().isMinimum()) {
      return Cursor.of(List.of());
    }
    String token = "TOKEN(" + String.join(", ", table.keyColumns()) + ")";
    select.add(" FROM " + table.cqlName() + " WHERE " + token);
    // Both ends are inclusive, as keys may share a token. The range itself then decides.
    select.bind(" >= ", partitioner.toValue(start == null ? Token.MINIMUM : start.token()));
    if (end != null) {
      select.bind(" AND " + token + " <= ", partitioner.toValue(end.token()));
    }
    rest.accept(select);
    PagedRows rows = connection.read(select, sizes, expectedRows, consistency);
    return Cursors.convert(
        rows,
        row -> {
          Bytes key = table.keyOf(row);
          return range.contains(partitioner.tokenOf(key), key)
              ? new Found(key, row, rows.nowSeconds())
              : null;
        });
  }
}
