package org.thriftstore.tool.transfer.remote;

import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.transfer.CounterTotals;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.PlacedCell;

/** Finds a server's totals of some counters. It asks by key and name, so the rows may be wide. */
public final class CounterLookup {
  /** One call asks each of its rows for all of its names. This bounds the product. */
  private static final int MAX_PROBES = 1024;

  private final SliceReader reader;
  private final Table table;

  public CounterLookup(Remote server, Table table, Clock clock) {
    this.reader = new SliceReader(server, table, Expiry.asking(clock));
    this.table = table;
  }

  /** Those of the counters that must be added to, each with the amount for its value. */
  public List<PlacedCell> missingOf(List<PlacedCell> counters, CounterTotals totals) {
    Map<PlacedCell.Place, Long> current = find(counters);
    List<PlacedCell> additions = new ArrayList<>();
    for (PlacedCell counter : counters) {
      long wanted = counter.cell().value().longAt(0);
      totals
          .missingOf(
              table,
              new Change.Increment(counter.cell().name(), wanted),
              current.put(counter.place(), wanted))
          .map(missing -> counter.cell().withValue(Bytes.ofLong(missing.delta())))
          .ifPresent(cell -> additions.add(new PlacedCell(counter.key(), cell)));
    }
    return additions;
  }

  /** The totals of those that it has. */
  public Map<PlacedCell.Place, Long> find(List<PlacedCell> counters) {
    Map<PlacedCell.Place, Long> found = new HashMap<>();
    Map<Optional<Bytes>, List<PlacedCell>> byParent =
        counters.stream()
            .collect(Collectors.groupingBy(it -> Optional.ofNullable(namesOf(it).parent())));
    byParent.forEach((parent, siblings) -> find(parent.orElse(null), siblings, found));
    return found;
  }

  private void find(
      @Nullable Bytes parent, List<PlacedCell> counters, Map<PlacedCell.Place, Long> found) {
    List<Bytes> keys = counters.stream().map(PlacedCell::key).distinct().toList();
    List<Bytes> names = counters.stream().map(it -> namesOf(it).name()).distinct().toList();
    List<PartialReply.Part> parts =
        (long) keys.size() * names.size() > MAX_PROBES
            ? null
            : reader.slices(keys, parent, SlicePredicate.names(names), cell -> true).parts();
    if (parts == null || parts.stream().anyMatch(part -> part.isCut)) {
      find(parent, counters.subList(0, counters.size() / 2), found);
      find(parent, counters.subList(counters.size() / 2, counters.size()), found);
      return;
    }
    for (PartialReply.Part part : parts) {
      part.cells.forEach(
          cell -> found.put(new PlacedCell.Place(part.key, cell.name()), cell.value().longAt(0)));
    }
  }

  private ThriftNames namesOf(PlacedCell counter) {
    return ThriftNames.of(table, counter.cell().name());
  }
}
