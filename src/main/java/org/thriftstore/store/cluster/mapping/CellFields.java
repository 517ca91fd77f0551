package org.thriftstore.store.cluster.mapping;

import com.datastax.oss.driver.api.core.cql.Row;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.store.cluster.driver.PagedRows;
import org.thriftstore.store.cluster.driver.Query;

/** The fields that a query selects for one cell, and how they are read back. */
public enum CellFields {
  COUNTER(1),
  PLAIN(3),
  WITH_ORIGINAL_TTL(5);

  private static final long MAX_TTL_SECONDS = TimeUnit.DAYS.toSeconds(20 * 365);

  private final int count;

  CellFields(int count) {
    this.count = count;
  }

  public static CellFields of(TableMapping table) {
    if (table.definition().isCounter()) {
      return COUNTER;
    }
    return table.isMadeByGateway() ? WITH_ORIGINAL_TTL : PLAIN;
  }

  public int count() {
    return count;
  }

  public void select(Query query, String column) {
    query.add(column);
    if (this != COUNTER) {
      query.add(", WRITETIME(").add(column).add("), TTL(").add(column).add(")");
    }
    if (this == WITH_ORIGINAL_TTL) {
      query.add(", " + GatewayTables.TTL_COLUMN + ", WRITETIME(" + GatewayTables.TTL_COLUMN + ")");
    }
  }

  /** The cell whose fields start at {@code first}, or null if it has no value. */
  public @Nullable Cell read(Bytes name, Row row, int first, long nowSeconds) {
    Bytes value = PagedRows.field(row, first);
    if (value == null) {
      return null;
    }
    long timestamp = this == COUNTER ? 0 : row.getLong(first + 1);
    if (this == COUNTER || row.isNull(first + 2)) {
      return new Cell(name, value, timestamp);
    }
    int secondsLeft = row.getInt(first + 2);
    boolean originalIsKept =
        this == WITH_ORIGINAL_TTL && !row.isNull(first + 3) && row.getLong(first + 4) == timestamp;
    long expiresAt = nowSeconds + secondsLeft;
    if (!originalIsKept) {
      int ttl = estimateTtl(timestamp, secondsLeft, nowSeconds);
      return new Cell(name, value, timestamp, ttl, expiresAt);
    }
    long original = row.getLong(first + 3);
    int beforeCopy = (int) (original >>> Integer.SIZE);
    return new Cell(name, value, timestamp, (int) original, expiresAt, beforeCopy);
  }

  /** The time to live in the low half, and in the high one that from before a copy. */
  public static Bytes originalTtlOf(Change.Put put) {
    return Bytes.ofLong(((long) put.ttlBeforeCopySeconds() << Integer.SIZE) | put.ttlSeconds());
  }

  /**
   * CQL gives only the time that is left. Clients add the time to live to the timestamp, so where
   * that is a clock time, in microseconds or milliseconds, the sum is made to come out right.
   */
  private static int estimateTtl(long timestamp, int secondsLeft, long nowSeconds) {
    for (long perSecond : new long[] {1_000_000, 1_000}) {
      long age = nowSeconds - timestamp / perSecond;
      if (age >= 0 && age + secondsLeft <= MAX_TTL_SECONDS) {
        return (int) (age + secondsLeft);
      }
    }
    return secondsLeft;
  }
}
