package org.thriftstore.db.columns;

import static org.thriftstore.db.SchemaRules.MAX_TTL_SECONDS;
import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.Slice;
import org.thriftstore.store.Condition;
import org.thriftstore.store.RowMutation;

/**
 * Changes to one row, each checked as it is added. Nothing is written until it is applied, so a
 * request with one invalid part writes nothing.
 */
public final class RowWrite {
  private final ThriftTable table;
  private final Bytes key;
  private final List<Change> changes;

  public RowWrite(ThriftTable table, Bytes key, int expectedChanges) {
    table.checkKey(key);
    this.table = table;
    this.key = key;
    this.changes = new ArrayList<>(expectedChanges);
  }

  public ThriftTable table() {
    return table;
  }

  /** Writes a column. Without a time to live it has the table's default, and with 0 it has none. */
  public void put(
      @Nullable Bytes parent,
      Bytes name,
      Bytes value,
      long timestamp,
      @Nullable Integer ttlSeconds,
      @Nullable Integer ttlBeforeCopySeconds) {
    table.requireCounters(false);
    table.checkParentOfColumn(parent);
    table.checkName(parent, name);
    int ttl = ttlSeconds == null ? table.table().defaultTtlSeconds() : ttlSeconds;
    if (ttl < 0) {
      throw invalid("ttl must be positive");
    }
    if (ttl > MAX_TTL_SECONDS) {
      throw invalid(
          "ttl is too large. requested (%d) maximum (%d)".formatted(ttl, MAX_TTL_SECONDS));
    }
    table.checkValue(parent, name, value);
    // Cassandra skips this field, so a value that makes no sense is no error here either.
    int beforeCopy =
        ttlBeforeCopySeconds != null && ttl > 0 && ttlBeforeCopySeconds > ttl
            ? ttlBeforeCopySeconds
            : 0;
    changes.add(
        new Change.Put(ThriftTable.cellName(parent, name), value, timestamp, ttl, beforeCopy));
  }

  public void add(@Nullable Bytes parent, Bytes name, long delta) {
    table.requireCounters(true);
    table.checkParentOfColumn(parent);
    table.checkName(parent, name);
    changes.add(new Change.Increment(ThriftTable.cellName(parent, name), delta));
  }

  /** Deletes a column, a subcolumn, a super column or, given neither name, the row. */
  public void deletePath(@Nullable Bytes superColumn, @Nullable Bytes column, long timestamp) {
    if (column != null) {
      if (table.holdsSuperColumns(superColumn)) {
        throw invalid(
            "A column cannot be specified without its super column, to delete from super CF "
                + table.table().name());
      }
      deleteNames(superColumn, List.of(column), timestamp);
    } else {
      deleteRange(superColumn, ColumnRange.ALL, timestamp);
    }
  }

  public void deleteNames(@Nullable Bytes parent, List<Bytes> names, long timestamp) {
    table.checkParent(parent);
    for (Bytes name : names) {
      table.checkName(parent, name);
      changes.add(
          table.holdsSuperColumns(parent)
              ? new Change.DeleteRange(table.cellsBetween(null, name, name), timestamp)
              : new Change.DeleteCell(ThriftTable.cellName(parent, name), timestamp));
    }
  }

  /** Deletes all that a slice of the range would list, were it not for its count. */
  public void deleteRange(@Nullable Bytes parent, ColumnRange range, long timestamp) {
    table.checkParent(parent);
    table.checkRange(parent, range);
    NameRange cells = table.cellsBetween(parent, range.first(), range.last());
    changes.add(new Change.DeleteRange(cells, timestamp));
  }

  public void apply(Consistency consistency) {
    applyAll(List.of(this), false, consistency);
  }

  /**
   * Applies writes to tables of one keyspace.
   *
   * @param allOrNone whether a failure must leave either all of them or none
   */
  public static void applyAll(List<RowWrite> writes, boolean allOrNone, Consistency consistency) {
    List<RowMutation> mutations = new ArrayList<>(writes.size());
    boolean counters = false;
    for (RowWrite write : writes) {
      if (!write.changes.isEmpty()) {
        mutations.add(write.mutation());
        counters |= write.table.table().isCounter();
      }
    }
    Levels.checkWrite(consistency, counters);
    if (counters && allOrNone) {
      throw invalid("Counter mutations are not allowed in atomic batches");
    }
    if (!mutations.isEmpty()) {
      writes.get(0).table.store().write(mutations, allOrNone, consistency);
    }
  }

  /** Applies this if the row's columns have these values or, given none, if it has no columns. */
  public Condition.Outcome applyIf(
      Map<Bytes, Bytes> expected, Consistency serial, Consistency commit) {
    table.requireCounters(false);
    if (table.table().isSuper()) {
      throw invalid("CAS does not support supercolumns");
    }
    Levels.checkConditionalWrite(serial, commit);
    expected.keySet().forEach(name -> table.checkName(null, name));
    Map<Bytes, Bytes> values = new TreeMap<>(table.comparator(null));
    values.putAll(expected);
    Slice slice =
        values.isEmpty() ? Slice.ALL : Slice.ofNames(values.keySet(), table.comparator(null));
    return table.store().writeIf(new Condition(slice, values), mutation(), serial, commit);
  }

  private RowMutation mutation() {
    return new RowMutation(table.table(), key, changes);
  }
}
