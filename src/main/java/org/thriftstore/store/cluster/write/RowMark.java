package org.thriftstore.store.cluster.write;

import com.datastax.oss.driver.api.core.cql.Row;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.driver.PageSizes;
import org.thriftstore.store.cluster.driver.PagedRows;
import org.thriftstore.store.cluster.driver.Query;
import org.thriftstore.store.cluster.mapping.CellFields;
import org.thriftstore.store.cluster.mapping.GatewayTables;
import org.thriftstore.store.cluster.mapping.TableMapping;

/**
 * The static cell of a row in a gateway's table. Every conditional write, deletion and expiring
 * write replaces it. The cluster lists a row for as long as its mark lives, which is a gc grace
 * longer than its cells.
 *
 * @param version random, so that a conditional write can tell that no other came before it
 * @param timestamp above every deletion in the row, whose own timestamps CQL does not show
 */
record RowMark(@Nullable Bytes version, long timestamp) {
  static final RowMark NONE = new RowMark(null, Long.MIN_VALUE);

  /** Outlasts a conditional write, and a client's work on one page, even with no gc grace. */
  private static final long MIN_GRACE_SECONDS = 3600;

  static Bytes newVersion() {
    return Bytes.ofLong(ThreadLocalRandom.current().nextLong());
  }

  /**
   * Reads the mark. The cluster gives it with the row's first live cell, and the search for that
   * may pass many tombstones.
   *
   * @param liveCell one to read in place of the first, or null. If it is absent, so is the mark
   */
  static RowMark read(
      ClusterConnection connection,
      TableMapping table,
      Bytes key,
      @Nullable Bytes liveCell,
      Consistency consistency) {
    if (!table.hasRowMarks()) {
      return NONE;
    }
    String column = GatewayTables.MARK_COLUMN;
    Query select =
        new Query(
            "SELECT %s, WRITETIME(%s), column1 FROM %s".formatted(column, column, table.cqlName()));
    table.whereKey(select, key);
    if (liveCell != null) {
      table.requireClustering().restrictTo(select, table.requireClustering().valuesOf(liveCell));
    }
    PagedRows rows =
        connection.read(select.add(" LIMIT 1"), PageSizes.ofSmallRows(), 0, consistency);
    Row row = rows.next();
    return row == null || row.isNull(0)
        ? NONE
        : new RowMark(PagedRows.field(row, 0), row.getLong(1));
  }

  /** The time to live of a mark that goes with cells that have so long to live. */
  static int ttlSeconds(TableMapping table, long cellSeconds, long nowSeconds) {
    long wanted = cellSeconds + Math.max(MIN_GRACE_SECONDS, table.definition().gcGraceSeconds());
    long untilLimit = BatchWriter.secondsSurelyAllowed(nowSeconds);
    // The mark must never be the reason that the cluster refuses a write.
    long allowed = untilLimit > 0 ? Math.max(cellSeconds, untilLimit) : wanted;
    return (int) Math.min(CellFields.MAX_TTL_SECONDS, Math.min(wanted, allowed));
  }
}
