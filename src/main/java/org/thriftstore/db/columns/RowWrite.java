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
import org.thriftstore.store.Mutation;

/**
 * Changes to one row, each checked as it is added. Nothing is written until it is applied, so a
 * request with one invalid part writes nothing.
 */
public final class RowWrite {
  private final ColumnFamily family;
  private final Bytes key;
  private final List<Change> changes;

  public RowWrite(ColumnFamily family, Bytes key, int expectedChanges) {
    family.checkKey(key);
    this.family = family;
    this.key = key;
    this.changes = new ArrayList<>(expectedChanges);
  }

  public ColumnFamily family() {
    return family;
  }

  /** Writes a column. Without a time to live it has the table's default, and with 0 it has none. */
  public void put(
      @Nullable Bytes parent,
      Bytes name,
      Bytes value,
      long timestamp,
      @Nullable Integer ttlSeconds,
      @Nullable Integer ttlBeforeCopySeconds) {
    family.requireCounters(false);
    family.checkParentOfColumn(parent);
    family.checkName(parent, name);
    int ttl = ttlSeconds == null ? family.table().defaultTtlSeconds() : ttlSeconds;
    if (ttl < 0) {
      throw invalid("ttl must be positive");
    }
    if (ttl > MAX_TTL_SECONDS) {
      throw invalid(
          "ttl is too large. requested (%d) maximum (%d)".formatted(ttl, MAX_TTL_SECONDS));
    }
    family.checkValue(parent, name, value);
    // Cassandra skips this field, so a value that makes no sense is no error here either.
    int beforeCopy =
        ttlBeforeCopySeconds != null && ttl > 0 && ttlBeforeCopySeconds > ttl
            ? ttlBeforeCopySeconds
            : 0;
    changes.add(
        new Change.Put(ColumnFamily.cellName(parent, name), value, timestamp, ttl, beforeCopy));
  }

  public void add(@Nullable Bytes parent, Bytes name, long delta) {
    family.requireCounters(true);
    family.checkParentOfColumn(parent);
    family.checkName(parent, name);
    changes.add(new Change.Increment(ColumnFamily.cellName(parent, name), delta));
  }

  /** Deletes a column, a subcolumn, a super column or, given neither name, the row. */
  public void deletePath(@Nullable Bytes superColumn, @Nullable Bytes column, long timestamp) {
    if (column != null) {
      if (family.holdsSuperColumns(superColumn)) {
        throw invalid(
            "A column cannot be specified without its super column, to delete from super CF "
                + family.table().name());
      }
      deleteNames(superColumn, List.of(column), timestamp);
    } else {
      deleteRange(superColumn, ColumnRange.ALL, timestamp);
    }
  }

  public void deleteNames(@Nullable Bytes parent, List<Bytes> names, long timestamp) {
    family.checkParent(parent);
    for (Bytes name : names) {
      family.checkName(parent, name);
      changes.add(
          family.holdsSuperColumns(parent)
              ? new Change.DeleteRange(family.cellsBetween(null, name, name), timestamp)
              : new Change.DeleteCell(ColumnFamily.cellName(parent, name), timestamp));
    }
  }

  /** Deletes all that a slice of the range would list, were it not for its count. */
  public void deleteRange(@Nullable Bytes parent, ColumnRange range, long timestamp) {
    family.checkParent(parent);
    family.checkRange(parent, range);
    NameRange cells = family.cellsBetween(parent, range.first(), range.last());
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
    List<Mutation> mutations = new ArrayList<>(writes.size());
    boolean counters = false;
    for (RowWrite write : writes) {
      if (!write.changes.isEmpty()) {
        mutations.add(write.mutation());
        counters |= write.family.table().isCounter();
      }
    }
    Levels.checkWrite(consistency, counters);
    if (counters && allOrNone) {
      throw invalid("Counter mutations are not allowed in atomic batches");
    }
    if (!mutations.isEmpty()) {
      writes.get(0).family.store().write(mutations, allOrNone, consistency);
    }
  }

  /** Applies this if the row's columns have these values or, given none, if it has no columns. */
  public Condition.Outcome applyIf(
      Map<Bytes, Bytes> expected, Consistency serial, Consistency commit) {
    family.requireCounters(false);
    if (family.table().isSuper()) {
      throw invalid("CAS does not support supercolumns");
    }
    Levels.checkConditionalWrite(serial, commit);
    expected.keySet().forEach(name -> family.checkName(null, name));
    Map<Bytes, Bytes> values = new TreeMap<>(family.comparator(null));
    values.putAll(expected);
    Slice slice =
        values.isEmpty() ? Slice.ALL : Slice.ofNames(values.keySet(), family.comparator(null));
    return family.store().writeIf(new Condition(slice, values), mutation(), serial, commit);
  }

  private Mutation mutation() {
    return new Mutation(family.table(), key, changes);
  }
}
