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
  /** A table without values, whose timestamps CQL does not show. */
  NONE(0),
  COUNTER(1),
  PLAIN(3),
  WITH_ORIGINAL_TTL(5);

  /** The longest time to live that a cluster takes. */
  public static final long MAX_TTL_SECONDS = TimeUnit.DAYS.toSeconds(20 * 365);

  /** How far a reader's clock may be behind that of the gateway that wrote a cell. */
  private static final long MAX_CLOCK_LAG_SECONDS = 30;

  private final int count;

  CellFields(int count) {
    this.count = count;
  }

  public static CellFields of(TableMapping table) {
    if (table.definition().isCounter()) {
      return COUNTER;
    }
    if (table.values() == TableMapping.Values.HIDDEN) {
      return NONE;
    }
    return table.isMadeByGateway() ? WITH_ORIGINAL_TTL : PLAIN;
  }

  public int count() {
    return count;
  }

  /** Adds the fields to a selection, with the separator before them if there are any. */
  public void select(Query query, String separator, String column) {
    if (this == NONE) {
      return;
    }
    query.add(separator).add(column);
    if (this != COUNTER) {
      query.add(", WRITETIME(").add(column).add("), TTL(").add(column).add(")");
    }
    if (this == WITH_ORIGINAL_TTL) {
      query.add(", " + GatewayTables.TTL_COLUMN + ", WRITETIME(" + GatewayTables.TTL_COLUMN + ")");
    }
  }

  /** The cell whose fields start at {@code first}, or null if it has no value. */
  public @Nullable Cell read(Bytes name, Row row, int first, long nowSeconds) {
    if (this == NONE) {
      return new Cell(name, Bytes.EMPTY, 0);
    }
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

  /** Whether a reader can work the time to live out from the timestamp and the expiry. */
  public static boolean impliesItsTtl(Change.Put put, long nowSeconds) {
    return put.ttlBeforeCopySeconds() == 0
        && put.toCell(nowSeconds).expiresAtSeconds() == nowSeconds + put.ttlSeconds()
        && (put.timestamp() / 1_000_000 == nowSeconds || put.timestamp() / 1_000 == nowSeconds);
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
      if (age >= -MAX_CLOCK_LAG_SECONDS
          && age + secondsLeft > 0
          && age + secondsLeft <= MAX_TTL_SECONDS) {
        return (int) (age + secondsLeft);
      }
    }
    return secondsLeft;
  }
}
