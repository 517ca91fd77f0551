package org.thriftstore.cql.write;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.types.DataType;

/** A stored list as one statement sees it: with what that statement has done to it so far. */
final class ListItems {
  private final NameRange range;
  private final DataType names;
  private final Comparator<Cell> byName;
  private final List<Cell> items;
  private int changesSeen;

  ListItems(List<Cell> stored, NameRange range, DataType names) {
    this.range = range;
    this.names = names;
    this.byName = Comparator.comparing(Cell::name, names);
    this.items = new ArrayList<>(stored);
  }

  /** The items after the statement's changes, of which each call may bring more. */
  List<Cell> after(List<Change> changes) {
    List<Cell> added = new ArrayList<>();
    for (Change change : changes.subList(changesSeen, changes.size())) {
      if (change instanceof Change.Put put && isItem(put.name())) {
        Cell cell = new Cell(put.name(), put.value(), put.timestamp());
        int place = placeOf(put.name());
        if (place < 0) {
          added.add(cell);
        } else if (replaces(cell, items.get(place))) {
          items.set(place, cell);
        }
      } else if (change instanceof Change.DeleteCell delete && isItem(delete.name())) {
        int place = placeOf(delete.name());
        if (place >= 0 && items.get(place).timestamp() <= delete.timestamp()) {
          items.remove(place);
        }
      }
    }
    changesSeen = changes.size();
    // New items lie at the list's ends, so each end takes one insertion.
    added.sort(byName);
    added.stream()
        .collect(groupingBy(cell -> -1 - placeOf(cell.name()), TreeMap::new, toList()))
        .descendingMap()
        .forEach(items::addAll);
    return items;
  }

  private int placeOf(Bytes name) {
    return Collections.binarySearch(items, new Cell(name, Bytes.EMPTY, 0), byName);
  }

  private boolean isItem(Bytes name) {
    return names.compare(range.start(), name) <= 0 && names.compare(name, range.end()) <= 0;
  }

  private static boolean replaces(Cell cell, Cell old) {
    return cell.timestamp() == old.timestamp()
        ? cell.value().compareTo(old.value()) > 0
        : cell.timestamp() > old.timestamp();
  }
}
