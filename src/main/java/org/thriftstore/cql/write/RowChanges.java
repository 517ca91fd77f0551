package org.thriftstore.cql.write;

import static java.util.Objects.requireNonNull;
import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.cql.row.CellLoader;
import org.thriftstore.db.columns.Levels;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.Store;

/** Collects what one statement changes in one row. A static column ignores the row's clustering. */
final class RowChanges {
  private final CellLayout layout;
  private final Execution execution;
  private final Bytes key;
  private final List<Bytes> clustering;
  private final long timestamp;
  private final int ttlSeconds;
  private final WriteAllowance allowance;
  private final List<Change> changes = new ArrayList<>();
  private final Map<CqlColumn, ListItems> lists = new HashMap<>();

  RowChanges(
      CellLayout layout,
      Execution execution,
      Bytes key,
      List<Bytes> clustering,
      long timestamp,
      int ttlSeconds,
      WriteAllowance allowance) {
    this.allowance = allowance;
    this.layout = layout;
    this.execution = execution;
    this.key = key;
    this.clustering = clustering;
    this.timestamp = timestamp;
    this.ttlSeconds = ttlSeconds;
  }

  Execution execution() {
    return execution;
  }

  RowMutation toMutation() {
    return new RowMutation(layout.table(), key, changes);
  }

  void markRow() {
    write(layout.rowMarker(clustering), Bytes.EMPTY);
  }

  void deleteRows() {
    boolean isOneCell =
        layout.view().isDense() && clustering.size() == layout.view().clustering().size();
    if (isOneCell) {
      set(requireNonNull(layout.view().compactValue()), null);
    } else {
      delete(layout.rows(clustering), timestamp);
    }
  }

  /** Writes a column's one cell, or with null deletes it. */
  void set(CqlColumn column, @Nullable Bytes value) {
    checkIndexable(column, value == null ? 0 : value.length());
    write(layout.cellName(clustering, column), value);
  }

  private void checkIndexable(CqlColumn column, int termBytes) {
    IndexDefinition index = column.index();
    if (index != null && termBytes >= CellLayout.MAX_BYTES) {
      throw invalid(
          "Can't index column value of size %d for index %s on %s"
              .formatted(termBytes, index.name(), layout.table().qualifiedName()));
    }
  }

  void increment(CqlColumn column, long delta) {
    Bytes name = layout.cellName(clustering, column);
    allowance.spend(name, Bytes.EMPTY);
    changes.add(new Change.Increment(name, delta));
  }

  /** Writes an element or a field, or with null deletes it. */
  void setElement(CqlColumn column, Bytes element, @Nullable Bytes value) {
    IndexDefinition index = column.index();
    if (value != null
        && index != null
        && index.options().containsKey(IndexDefinition.MAP_ENTRIES_OPTION)) {
      checkIndexable(column, Composites.of(element, value).length());
    }
    write(layout.elementName(clustering, column, element), value);
  }

  void deleteElements(CqlColumn column) {
    delete(layout.elements(clustering, column), timestamp);
  }

  /** Deletes a column's elements, but for those that this write goes on to add. */
  void clearElements(CqlColumn column) {
    delete(layout.elements(clustering, column), timestamp - 1);
  }

  /** The items of a list by now. It is read once, however many of them are changed. */
  List<Cell> itemsOf(CqlColumn column) {
    return lists.computeIfAbsent(column, this::readList).after(changes);
  }

  private ListItems readList(CqlColumn column) {
    Consistency level = execution.options().consistency();
    Levels.checkRead(level);
    NameRange range = layout.elements(clustering, column);
    Slice slice = Slice.of(range, false, Integer.MAX_VALUE);
    Store store = execution.session().storeOf(layout.table());
    List<Cell> stored =
        new CellLoader(execution.options().memory())
            .loadAll(store.slice(layout.table(), key, slice, level));
    return new ListItems(stored, range, layout.table().comparator());
  }

  /** Writes the cell of this name, or with null deletes it. */
  void write(Bytes name, @Nullable Bytes value) {
    allowance.spend(name, value == null ? Bytes.EMPTY : value);
    changes.add(
        value == null
            ? new Change.DeleteCell(name, timestamp)
            : new Change.Put(name, value, timestamp, ttlSeconds));
  }

  private void delete(NameRange range, long upTo) {
    allowance.spend(range.start(), range.end());
    changes.add(new Change.DeleteRange(range, upTo));
  }
}
