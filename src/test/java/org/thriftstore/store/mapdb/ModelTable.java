package org.thriftstore.store.mapdb;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Table;

/** The rules at their plainest: keep every change, and work each read out from them all. */
final class ModelTable {
  private record Dated(Change change, long seconds) {}

  private final Table table;
  private final Map<Bytes, List<Dated>> history = new HashMap<>();

  ModelTable(Table table) {
    this.table = table;
  }

  Table table() {
    return table;
  }

  /** The same history under another definition. */
  ModelTable copyAs(Table definition) {
    ModelTable copy = new ModelTable(definition);
    history.forEach((key, changes) -> copy.history.put(key, new ArrayList<>(changes)));
    return copy;
  }

  void apply(Bytes key, List<Change> changes, long seconds) {
    changes.forEach(
        change ->
            history
                .computeIfAbsent(key, unused -> new ArrayList<>())
                .add(new Dated(change, seconds)));
  }

  /** Every key that was ever written. */
  Set<Bytes> keys() {
    return history.keySet();
  }

  List<Cell> slice(Bytes key, Slice slice, long nowSeconds) {
    List<Dated> changes = history.getOrDefault(key, List.of());
    List<Cell> cells =
        new ArrayList<>(table.isCounter() ? counters(changes) : cells(changes, nowSeconds));
    cells.removeIf(
        cell -> slice.ranges().stream().noneMatch(range -> contains(range, cell.name())));
    if (slice.reversed()) {
      Collections.reverse(cells);
    }
    return cells;
  }

  private List<Cell> cells(List<Dated> changes, long nowSeconds) {
    Map<Bytes, Cell> winners = new TreeMap<>(table.comparator());
    List<Change> deletions = new ArrayList<>();
    Comparator<Cell> strength =
        Comparator.comparingLong(Cell::timestamp)
            .thenComparing(Cell::value)
            .thenComparing(Cell::name);
    for (Dated dated : changes) {
      if (dated.change instanceof Change.Put put) {
        Cell cell =
            new Cell(
                put.name(),
                put.value(),
                put.timestamp(),
                put.ttlSeconds(),
                put.ttlSeconds() == 0 ? 0 : dated.seconds + put.ttlSeconds());
        winners.merge(
            put.name(), cell, (one, other) -> strength.compare(one, other) >= 0 ? one : other);
      } else {
        deletions.add(dated.change);
      }
    }
    return winners.values().stream()
        .filter(cell -> !cell.expires() || nowSeconds < cell.expiresAtSeconds())
        .filter(
            cell ->
                deletions.stream()
                    .noneMatch(deletion -> deletes(deletion, cell.name(), cell.timestamp())))
        .toList();
  }

  /** A counter's timestamp is the engine's business, and is 0 here. */
  private List<Cell> counters(List<Dated> changes) {
    Map<Bytes, Long> totals = new TreeMap<>(table.comparator());
    for (Dated dated : changes) {
      if (dated.change instanceof Change.Increment increment) {
        totals.merge(increment.name(), increment.delta(), Long::sum);
      } else {
        totals.keySet().removeIf(name -> deletes(dated.change, name, Long.MIN_VALUE));
      }
    }
    return totals.entrySet().stream()
        .map(total -> new Cell(total.getKey(), Bytes.ofLong(total.getValue()), 0))
        .toList();
  }

  private boolean deletes(Change deletion, Bytes name, long timestamp) {
    if (deletion instanceof Change.DeleteCell cell) {
      return cell.timestamp() >= timestamp && table.comparator().compare(cell.name(), name) == 0;
    }
    Change.DeleteRange range = (Change.DeleteRange) deletion;
    return range.timestamp() >= timestamp && contains(range.range(), name);
  }

  private boolean contains(NameRange range, Bytes name) {
    return (range.start().isEmpty()
            || table.comparator().compare(range.start(), name) < (range.startInclusive() ? 1 : 0))
        && (range.end().isEmpty()
            || table.comparator().compare(range.end(), name) > (range.endInclusive() ? -1 : 0));
  }
}
