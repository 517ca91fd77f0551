package org.thriftstore.tool.transfer.remote;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlNames;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.tool.client.ConnectionException;
import org.thriftstore.tool.client.CqlDefinitions;

/** Asks CQL's {@code ttl()} about cells that were read through Thrift. */
final class TtlQuery {
  private static final int MAX_ROWS = 1024;

  /**
   * Where CQL shows a cell.
   *
   * @param clustering none for a static cell
   * @param column its place in {@link #columns}
   */
  private record Address(Cell cell, List<Bytes> clustering, int column) {}

  private final SliceReader reader;
  private final CqlView view;
  private final List<CqlColumn> columns;
  private final Map<Bytes, Integer> placeByName = new HashMap<>();
  private @Nullable Boolean isAnswered;

  TtlQuery(SliceReader reader) {
    this.reader = reader;
    this.view = new CqlView(reader.table());
    // Cassandra 2 refuses frozen collections too.
    this.columns =
        view.visibleColumns().stream()
            .filter(
                it ->
                    !it.isInPrimaryKey()
                        && !it.isMultiCell()
                        && !(it.type() instanceof CollectionType))
            .toList();
    columns.forEach(column -> placeByName.put(column.storedName(), placeByName.size()));
  }

  /**
   * When those of a row's cells expire that the server can say it of, by name. They are in order.
   */
  Map<Bytes, Long> expiryTimes(Bytes key, List<Cell> cells) {
    Map<Bytes, Long> times = new HashMap<>();
    if (!cells.isEmpty() && isAnswered()) {
      cells.stream()
          .flatMap(cell -> addressOf(cell).stream())
          .collect(Collectors.groupingBy(address -> address.clustering().size()))
          .values()
          .forEach(addresses -> ask(key, addresses, times));
    }
    return times;
  }

  /** Releases before 1.2 have no such CQL, and later ones hide some tables or columns from it. */
  private boolean isAnswered() {
    if (isAnswered == null) {
      try {
        isAnswered =
            !columns.isEmpty()
                && reader.server().hasCql()
                && reader.server().canPrepare(view.table().keyspace(), query(List.of()));
      } catch (ConnectionException e) {
        isAnswered = false; // Cassandra 2 hangs up on a name that its comparator cannot parse.
      }
    }
    return isAnswered;
  }

  private Optional<Address> addressOf(Cell cell) {
    List<Bytes> parts = view.isCompound() ? Composites.split(cell.name()) : List.of(cell.name());
    int size = view.clustering().size();
    Integer column = null;
    if (parts.size() == (view.isDense() ? size : size + 1)) {
      column = view.isDense() ? Integer.valueOf(0) : placeByName.get(parts.get(size));
    }
    boolean isStatic = view.table().layout() == Layout.CQL && Composites.isStatic(cell.name());
    return Optional.ofNullable(column)
        .map(place -> new Address(cell, parts.subList(0, isStatic ? 0 : size), place));
  }

  /** Asks for the rows from the first cell's to the last one's, and by halves for what is left. */
  private void ask(Bytes key, List<Address> addresses, Map<Bytes, Long> times) {
    if (addresses.isEmpty()) {
      return;
    }
    List<Bytes> first = addresses.get(0).clustering();
    List<Bytes> last = addresses.get(addresses.size() - 1).clustering();
    Map<List<Bytes>, List<Column>> rows = select(key, first, last);
    long now = reader.expiry().nowSeconds();
    List<Address> unanswered = new ArrayList<>();
    for (Address address : addresses) {
      List<Column> row = rows.get(address.clustering());
      Bytes ttl = row == null ? null : row.get(2 * address.column()).value();
      Bytes written = row == null ? null : row.get(2 * address.column() + 1).value();
      Cell cell = address.cell();
      if (ttl != null && Bytes.ofLong(cell.timestamp()).equals(written)) {
        times.put(cell.name(), now + ttl.intAt(0));
      } else if (!first.equals(last)) {
        unanswered.add(address);
      } else if (!reader.has(key, cell.name())) {
        times.put(cell.name(), now);
      }
    }
    ask(key, unanswered.subList(0, unanswered.size() / 2), times);
    ask(key, unanswered.subList(unanswered.size() / 2, unanswered.size()), times);
  }

  /** Each row's times to live and timestamps, by its clustering values. */
  private Map<List<Bytes>, List<Column>> select(Bytes key, List<Bytes> first, List<Bytes> last) {
    List<Bytes> values =
        new ArrayList<>(view.hasCompositeKey() ? Composites.split(key) : List.of(key));
    List<String> conditions = new ArrayList<>();
    for (int i = 0; i < first.size(); i++) {
      CqlColumn column = view.clustering().get(i);
      String name = CqlNames.quoted(column.name());
      if (!first.get(i).equals(last.get(i))) {
        conditions.add(name + " >= ? AND " + name + " <= ?");
        values.addAll(
            column.type() instanceof ReversedType
                ? List.of(last.get(i), first.get(i))
                : List.of(first.get(i), last.get(i)));
        break;
      }
      conditions.add(name + " = ?");
      values.add(first.get(i));
    }
    Map<List<Bytes>, List<Column>> rows = new HashMap<>();
    try {
      for (CqlRow row :
          reader.server().select(view.table().keyspace(), query(conditions), values)) {
        List<Column> all = row.columns();
        rows.put(
            all.stream()
                .limit(first.size())
                .map(it -> requireNonNullElse(it.value(), Bytes.EMPTY))
                .toList(),
            all.subList(view.clustering().size(), all.size()));
      }
    } catch (ThriftException e) {
      // Thrift can write a key or a name that CQL does not take.
      if (e.fault() != Fault.INVALID_REQUEST) {
        throw e;
      }
    }
    return rows;
  }

  private String query(List<String> clusteringConditions) {
    List<String> selected = new ArrayList<>();
    view.clustering().forEach(column -> selected.add(CqlNames.quoted(column.name())));
    columns.forEach(
        it -> selected.add("ttl(%s), writetime(%1$s)".formatted(CqlNames.quoted(it.name()))));
    List<String> conditions = new ArrayList<>();
    view.partitionKey().forEach(column -> conditions.add(CqlNames.quoted(column.name()) + " = ?"));
    conditions.addAll(clusteringConditions);
    return "SELECT %s FROM %s WHERE %s LIMIT %d"
        .formatted(
            String.join(", ", selected),
            CqlDefinitions.nameOf(view.table()),
            String.join(" AND ", conditions),
            clusteringConditions.isEmpty() ? 1 : MAX_ROWS);
  }
}
