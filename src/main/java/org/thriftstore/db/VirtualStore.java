package org.thriftstore.db;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.store.Condition;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.IndexHit;
import org.thriftstore.store.Row;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.Store;
import org.thriftstore.store.StoreStatistics;

/** The system keyspace as one session sees it, read as any engine is. */
final class VirtualStore implements Store {
  private final Session session;

  VirtualStore(Session session) {
    this.session = session;
  }

  @Override
  public Partitioner partitioner() {
    return session.database().partitioner();
  }

  @Override
  public long nextTimestamp() {
    return session.database().nextTimestampMicros();
  }

  @Override
  public @Nullable StoreStatistics statistics() {
    return null;
  }

  @Override
  public Catalog catalog() {
    return Catalog.EMPTY.with(session.database().systemKeyspace());
  }

  @Override
  public Cursor<Cell> slice(Table table, Bytes key, Slice slice, Consistency consistency) {
    return select(table, rows(table), key, slice);
  }

  @Override
  public Cursor<Row> sliceEach(
      Table table, List<Bytes> keys, Slice slice, Consistency consistency) {
    Map<Bytes, List<Cell>> rows = rows(table);
    return Cursor.of(Lists.transform(keys, key -> new Row(key, select(table, rows, key, slice))));
  }

  @Override
  public Cursor<Row> scan(
      Table table, RowRange range, Slice slice, int expectedRows, Consistency consistency) {
    Map<Bytes, List<Cell>> rows = rows(table);
    return Cursor.of(
        rows.keySet().stream()
            .filter(key -> range.contains(partitioner().tokenOf(key), key))
            .sorted(Comparator.comparing(partitioner()::tokenOf).thenComparing(key -> key))
            .map(key -> new Row(key, select(table, rows, key, slice)))
            .toList());
  }

  private Map<Bytes, List<Cell>> rows(Table table) {
    return requireNonNull(session.database().systemTables().get(table.qualifiedName()))
        .rows(session);
  }

  private static Cursor<Cell> select(
      Table table, Map<Bytes, List<Cell>> rows, Bytes key, Slice slice) {
    DataType type = table.comparator();
    Comparator<Cell> order = Comparator.comparing(Cell::name, type);
    return Cursor.of(
        rows.getOrDefault(key, List.of()).stream()
            .filter(cell -> slice.ranges().stream().anyMatch(range -> holds(range, cell, type)))
            .sorted(slice.reversed() ? order.reversed() : order)
            .toList());
  }

  private static boolean holds(NameRange range, Cell cell, DataType type) {
    return (range.start().isEmpty()
            || type.compare(range.start(), cell.name()) < (range.startInclusive() ? 1 : 0))
        && (range.end().isEmpty()
            || type.compare(cell.name(), range.end()) < (range.endInclusive() ? 1 : 0));
  }

  @Override
  public Cursor<IndexHit> lookUp(
      Table table, Index index, Bytes term, RowRange range, Consistency consistency) {
    throw RequestException.invalid("The system keyspace has no indexes");
  }

  @Override
  public Catalog changeCatalog(UnaryOperator<Catalog> change) {
    throw SchemaRules.systemIsReadOnly();
  }

  @Override
  public void truncate(Table table) {
    throw SchemaRules.systemIsReadOnly();
  }

  @Override
  public void write(List<RowMutation> mutations, boolean allOrNone, Consistency consistency) {
    throw SchemaRules.systemIsReadOnly();
  }

  @Override
  public Condition.Outcome writeIf(
      Condition condition, RowMutation mutation, Consistency serial, Consistency commit) {
    throw SchemaRules.systemIsReadOnly();
  }

  @Override
  public void close() {}
}
