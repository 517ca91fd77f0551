package org.thriftstore.store.cluster.read;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Row;
import org.thriftstore.store.cluster.mapping.TableMapping;

/**
 * Lists the keys of a range scan. Clients page by starting at the last key that they saw, and drop
 * the first row unseen. So that key must be listed even if its row has gone since, or they would
 * drop another row in its place.
 */
public final class RangeScans {
  private static final long MAX_REMEMBERED_BYTES = 8 << 20;
  private static final int BYTES_PER_ENTRY = 128;

  private record PageEnd(UUID table, Bytes key) {}

  private final RingReader ring;

  /** For a row that goes without leaving a mark, as one that is deleted by CQL does. */
  private final Cache<PageEnd, Boolean> pageEnds =
      CacheBuilder.newBuilder()
          .maximumWeight(MAX_REMEMBERED_BYTES)
          .<PageEnd, Boolean>weigher((end, present) -> BYTES_PER_ENTRY + end.key().length())
          .expireAfterWrite(Duration.ofDays(1))
          .build();

  public RangeScans(RingReader ring) {
    this.ring = ring;
  }

  public Cursor<Row> scan(
      TableMapping table, RowRange range, Slice slice, int expectedRows, Consistency consistency) {
    Cursor<Bytes> keys = ring.keys(table, range, expectedRows, consistency);
    Bytes start = range.start() == null ? null : range.start().key();
    // A range of one key has no other row to lose.
    if (start != null
        && range.contains(ring.partitioner().tokenOf(start), start)
        && !(range.end() != null && start.equals(range.end().key()))
        && mayHaveGoneUnmarked(table, start)) {
      keys = ring.union(Cursor.of(List.of(start)), keys);
    }
    RowReader reader = new RowReader(ring.connection(), table, slice, consistency);
    return rememberingItsEnd(table, reader.each(keys, expectedRows));
  }

  /** After a truncation no row is listed, not even a deleted one. */
  public void forget(Table table) {
    pageEnds.asMap().keySet().removeIf(end -> end.table().equals(table.id()));
  }

  /** Without marks, a deleted row cannot be told from one that never was. */
  private boolean mayHaveGoneUnmarked(TableMapping table, Bytes key) {
    return table.hasRowMarks()
        ? pageEnds.getIfPresent(new PageEnd(table.definition().id(), key)) != null
        : table.canHaveKey(key);
  }

  private Cursor<Row> rememberingItsEnd(TableMapping table, Cursor<Row> rows) {
    return new Cursor<>() {
      private @Nullable Bytes lastKey;

      @Override
      public @Nullable Row next() {
        Row row = rows.next();
        lastKey = row == null ? lastKey : row.key();
        return row;
      }

      @Override
      public void close() {
        rows.close();
        if (lastKey != null && table.hasRowMarks()) {
          pageEnds.put(new PageEnd(table.definition().id(), Bytes.wrap(lastKey.toArray())), true);
        }
      }
    };
  }
}
