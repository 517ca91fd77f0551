package org.thriftstore.protocol.thrift.data;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.Session;
import org.thriftstore.db.access.Permission;
import org.thriftstore.db.columns.RowWrite;
import org.thriftstore.db.columns.ThriftTable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.store.Condition;

/** One write to a keyspace. All of it is checked before any of it is applied. */
public final class Writes {
  /** The engine dates the deletions of counters itself. */
  private static final long ANY_TIMESTAMP = 0;

  private final Session session;
  private final String keyspace;
  private final boolean classic;
  private final Consistency consistency;

  public Writes(Session session, String keyspace, Generation generation, ConsistencyLevel level) {
    this.session = session;
    this.keyspace = keyspace;
    this.classic = generation == Generation.CLASSIC;
    this.consistency = level.consistency();
  }

  public void insert(Bytes key, ColumnParent parent, Column column) {
    RowWrite row = new RowWrite(table(parent.columnFamily()), key, 1);
    put(row, parent.superColumn(), column);
    row.apply(consistency);
  }

  public void add(Bytes key, ColumnParent parent, CounterColumn column) {
    RowWrite row = new RowWrite(table(parent.columnFamily()), key, 1);
    row.add(parent.superColumn(), column.name(), column.value());
    row.apply(consistency);
  }

  public void remove(Bytes key, ColumnPath path, long timestamp) {
    remove(key, path, timestamp, false);
  }

  private void remove(Bytes key, ColumnPath path, long timestamp, boolean counters) {
    ThriftTable table = table(path.columnFamily());
    table.requireCounters(counters);
    RowWrite row = new RowWrite(table, key, 1);
    row.deletePath(path.superColumn(), path.column(), timestamp);
    row.apply(consistency);
  }

  public void removeCounter(Bytes key, ColumnPath path) {
    remove(key, path, ANY_TIMESTAMP, true);
  }

  /** Writes the updates if the expected columns have their values; the level is the commit's. */
  public Condition.Outcome compareAndSet(
      Bytes key,
      String table,
      List<Column> expected,
      List<Column> updates,
      ConsistencyLevel serial) {
    RowWrite row = new RowWrite(table(table), key, updates.size());
    updates.forEach(column -> put(row, null, column));
    Map<Bytes, Bytes> values = new HashMap<>();
    expected.forEach(column -> values.put(column.name(), valueOf(column)));
    return row.applyIf(values, serial.consistency(), consistency);
  }

  public void batchInsert(Map<Bytes, Map<String, List<ColumnOrSuperColumn>>> columns) {
    applyBatch(columns, Writes::insertInto, false);
  }

  public void batchMutate(Map<Bytes, Map<String, List<Mutation>>> mutations, boolean allOrNone) {
    applyBatch(mutations, this::mutate, allOrNone);
  }

  private <T> void applyBatch(
      Map<Bytes, Map<String, List<T>>> batch, BiConsumer<RowWrite, T> add, boolean allOrNone) {
    session.requireLogin();
    Map<String, ThriftTable> tables = new HashMap<>();
    List<RowWrite> rows = new ArrayList<>(batch.size());
    batch.forEach(
        (key, partsByTable) ->
            partsByTable.forEach(
                (name, parts) -> {
                  RowWrite row =
                      new RowWrite(tables.computeIfAbsent(name, this::table), key, parts.size());
                  for (T part : parts) {
                    add.accept(row, part);
                  }
                  rows.add(row);
                }));
    RowWrite.applyAll(rows, allOrNone, consistency);
  }

  private void mutate(RowWrite row, Mutation mutation) {
    ColumnOrSuperColumn columns = mutation.columnOrSupercolumn();
    Deletion deletion = mutation.deletion();
    if (columns != null && deletion == null) {
      insertInto(row, columns);
    } else if (deletion != null && columns == null) {
      deleteFrom(row, deletion);
    } else {
      throw invalid("mutation must have one and only one of column_or_supercolumn or deletion");
    }
  }

  private static void insertInto(RowWrite row, ColumnOrSuperColumn either) {
    int plainParts = present(either.column()) + present(either.superColumn());
    if (plainParts + present(either.counterColumn()) + present(either.counterSuperColumn()) != 1) {
      throw invalid("ColumnOrSuperColumn must have exactly one of its fields set");
    }
    row.table().requireCounters(plainParts == 0);
    if (either.column() != null) {
      put(row, null, either.column());
    } else if (either.superColumn() != null) {
      for (Column column : either.superColumn().columns()) {
        put(row, either.superColumn().name(), column);
      }
    } else if (either.counterColumn() != null) {
      row.add(null, either.counterColumn().name(), either.counterColumn().value());
    } else if (either.counterSuperColumn() != null) {
      for (CounterColumn column : either.counterSuperColumn().columns()) {
        row.add(either.counterSuperColumn().name(), column.name(), column.value());
      }
    }
  }

  private static int present(@Nullable Object field) {
    return field == null ? 0 : 1;
  }

  private static void put(RowWrite row, @Nullable Bytes parent, Column column) {
    Bytes value = valueOf(column);
    if (column.timestamp() == null) {
      throw invalid("Column timestamp is required");
    }
    row.put(parent, column.name(), value, column.timestamp(), column.ttl(), column.ttlBeforeCopy());
  }

  private static Bytes valueOf(Column column) {
    if (column.value() == null) {
      throw invalid("Column value is required");
    }
    return column.value();
  }

  private void deleteFrom(RowWrite row, Deletion deletion) {
    if (deletion.timestamp() == null && !row.table().table().isCounter()) {
      throw invalid(
          "Deletion timestamp is not optional for non commutative column family "
              + row.table().table().name());
    }
    long timestamp = deletion.timestamp() == null ? ANY_TIMESTAMP : deletion.timestamp();
    Bytes parent = deletion.superColumn();
    SlicePredicate predicate = deletion.predicate();
    if (predicate == null) {
      row.deletePath(parent, null, timestamp);
    } else if (classic && predicate.sliceRange() != null) {
      throw invalid("Deletion does not yet support SliceRange predicates in the classic API");
    } else if (predicate.columnNames() != null) {
      row.deleteNames(parent, predicate.columnNames(), timestamp);
    } else if (predicate.sliceRange() != null) {
      row.deleteRange(parent, Reads.columnRange(predicate.sliceRange()), timestamp);
    } else {
      throw invalid("A deletion's predicate needs column_names or a slice_range");
    }
  }

  private ThriftTable table(String name) {
    return ThriftTable.open(session, keyspace, name, Permission.WRITE, classic);
  }
}
