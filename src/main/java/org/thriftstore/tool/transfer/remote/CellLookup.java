package org.thriftstore.tool.transfer.remote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.client.CellStream;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.PlacedCell.Place;

/**
 * Finds what a server holds in the places of some cells. It asks by key and name, so the server may
 * keep its rows in any order.
 */
public record CellLookup(Remote server, RemoteTable family) {
  /** One call asks each of its rows for all of its names. This bounds the product. */
  private static final int MAX_PROBES = 4096;

  /** The cells must be in a scan's order, so that those of a row or super column are together. */
  public Map<Place, Cell> find(List<PlacedCell> cells) {
    Map<Place, Cell> found = new HashMap<>();
    try {
      find(cells, found);
    } catch (ThriftException e) {
      if (!e.isOverLimit() || cells.size() == 1) {
        throw e;
      }
      found.putAll(find(cells.subList(0, cells.size() / 2)));
      found.putAll(find(cells.subList(cells.size() / 2, cells.size())));
    }
    return found;
  }

  private void find(List<PlacedCell> cells, Map<Place, Cell> found) {
    int start = 0;
    int end = cells.size();
    if (family.isSuper()) {
      // The super columns at both ends may go on for ever, so only the others are read whole.
      while (start < end && cells.get(start).hasParentOf(cells.get(0))) {
        start++;
      }
      while (end > start && cells.get(end - 1).hasParentOf(cells.get(cells.size() - 1))) {
        end--;
      }
      findSubcolumns(cells.subList(0, start), found);
      findSubcolumns(cells.subList(end, cells.size()), found);
    }
    Set<Bytes> keys = new LinkedHashSet<>();
    Set<Bytes> names = new LinkedHashSet<>();
    for (int i = start; i < end; i++) {
      keys.add(cells.get(i).key());
      names.add(cells.get(i).outerName());
      if (i == end - 1 || keys.size() * names.size() >= MAX_PROBES) {
        fetch(cells.subList(start, i + 1), List.copyOf(keys), null, List.copyOf(names), found);
        keys.clear();
        names.clear();
        start = i + 1;
      }
    }
  }

  private void findSubcolumns(List<PlacedCell> cells, Map<Place, Cell> found) {
    if (!cells.isEmpty()) {
      List<Bytes> names = new ArrayList<>();
      cells.forEach(it -> names.add(it.cell().name()));
      fetch(cells, List.of(cells.get(0).key()), cells.get(0).superName(), names, found);
    }
  }

  private void fetch(
      List<PlacedCell> cells,
      List<Bytes> keys,
      @Nullable Bytes parent,
      List<Bytes> names,
      Map<Place, Cell> found) {
    Set<Place> wanted = new HashSet<>();
    cells.forEach(cell -> wanted.add(cell.place()));
    CellStream collector =
        new CellStream() {
          private Bytes key = Bytes.EMPTY;

          @Override
          protected void row(Bytes rowKey, int size) {
            key = rowKey;
          }

          @Override
          protected void cell(@Nullable Bytes superName, Cell cell) {
            Place place = new Place(key, superName == null ? parent : superName, cell.name());
            if (wanted.contains(place)) {
              found.put(place, cell);
            }
          }
        };
    Call<?> call = server.slicesCall(family, keys, parent, SlicePredicate.names(names));
    server.retrying(family.keyspace(), client -> client.call(call, collector::readSlices));
  }
}
