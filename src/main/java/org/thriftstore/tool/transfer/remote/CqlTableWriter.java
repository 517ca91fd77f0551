package org.thriftstore.tool.transfer.remote;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Multimaps;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlNames;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.collection.CollectionFormat;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.ListType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.model.types.tuple.UserType;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.CqlPreparedResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.client.CqlDefinitions;
import org.thriftstore.tool.transfer.CounterTotals;

/**
 * Writes the cells of a CQL table as statements, for a target that takes none of them through
 * Thrift. A row's neighbouring cells that have one timestamp and one expiry make one statement.
 * Writing the same cells again changes nothing.
 */
public final class CqlTableWriter {
  private static final int MAX_STATEMENT_BYTES = 256 * 1024;
  private static final int MAX_STATEMENT_CELLS = 10_000;

  /** A cell's name, taken apart. The row marker has no column. */
  private record Part(@Nullable CqlColumn column, Bytes element, Change.Put cell) {}

  private final Remote target;
  private final CqlView view;
  private final String name;
  private final CounterTotals counterTotals;
  private final Clock clock;
  private final Map<Bytes, CqlColumn> columns = new HashMap<>();

  /** The values of the row's primary key, or only of its partition key for its static cells. */
  private List<Bytes> row = List.of();

  private final List<Part> pending = new ArrayList<>();
  private long pendingBytes;

  /** For each list of the row, the target's items that no cell has matched yet. */
  private final Map<CqlColumn, Deque<Bytes>> listed = new HashMap<>();

  public CqlTableWriter(Remote target, Table table, CounterTotals counterTotals, Clock clock) {
    this.counterTotals = counterTotals;
    this.target = target;
    this.view = new CqlView(table);
    this.name = CqlDefinitions.nameOf(table);
    this.clock = clock;
    view.columns().forEach(column -> columns.put(column.storedName(), column));
  }

  /** Whether the target has the table, and refuses Thrift's calls on it, as a gateway does. */
  public static boolean isNeededFor(Remote target, Table table) {
    if (table.layout() != Layout.CQL
        || !target.canPrepare(table.keyspace(), "SELECT * FROM " + CqlDefinitions.nameOf(table))) {
      return false;
    }
    Call<?> read =
        new ModernCall.MultigetSlice(
            List.of(), new ColumnParent(table.name()), SlicePredicate.first(1), target.level());
    try {
      target.retrying(table.keyspace(), client -> client.call(read));
      return false;
    } catch (ThriftException e) {
      if (e.fault() != Fault.INVALID_REQUEST) {
        throw e;
      }
      return true;
    }
  }

  public boolean hasRows() {
    String query = "SELECT %s FROM %s LIMIT 1".formatted(quoted(view.partitionKey().get(0)), name);
    return !target.select(view.table().keyspace(), query, List.of()).isEmpty();
  }

  public void truncate() {
    target.runCql(view.table().keyspace(), "TRUNCATE " + name);
  }

  /** Takes the table's cells in their order: each as a put, or as the increment of its total. */
  public void add(Bytes key, Change cell) {
    if (cell instanceof Change.Increment total) {
      counterTotals
          .missingOf(view.table(), total, total(key, total.name()))
          .ifPresent(missing -> increment(key, missing));
    } else {
      put(key, (Change.Put) cell);
    }
  }

  private void put(Bytes key, Change.Put cell) {
    Part part = partOf(cell);
    List<Bytes> itsRow = rowOf(key, cell.name());
    if (!itsRow.equals(row)) {
      flush();
      listed.clear();
      row = itsRow;
    }
    if (part == null || isListedAlready(part)) {
      return;
    }
    if (!pending.isEmpty() && !fitsPending(cell)) {
      flush();
    }
    pending.add(part);
    pendingBytes += cell.name().length() + cell.value().length();
  }

  /** The counter's total on the target, or null if it has none. */
  private @Nullable Long total(Bytes key, Bytes cellName) {
    Bytes total = select(requireNonNull(columnOf(cellName)), rowOf(key, cellName));
    return total == null ? null : total.longAt(0);
  }

  private void increment(Bytes key, Change.Increment change) {
    List<Bytes> values = new ArrayList<>(List.of(Bytes.ofLong(change.delta())));
    List<Bytes> itsRow = rowOf(key, change.name());
    values.addAll(itsRow);
    String column = quoted(requireNonNull(columnOf(change.name())));
    run(
        "UPDATE %s SET %s = %2$s + ? WHERE %s".formatted(name, column, where(itsRow)),
        values,
        false);
  }

  /** Sends what has been added. */
  public void flush() {
    if (pending.isEmpty()) {
      return;
    }
    Change.Put first = pending.get(0).cell();
    long now = clock.instant().getEpochSecond();
    long ttl =
        first.ttlSeconds() == 0
            ? 0
            : Math.min(first.ttlSeconds(), first.toCell(now).expiresAtSeconds() - now);
    if (first.ttlSeconds() == 0 || ttl > 0) {
      List<Bytes> using = List.of(Bytes.ofLong(first.timestamp()), Bytes.ofInt((int) ttl));
      if (pending.removeIf(part -> part.column() == null)) {
        insert(using);
      }
      if (!pending.isEmpty()) {
        update(using);
      }
    }
    pending.clear();
    pendingBytes = 0;
  }

  /** Writes the row marker, and with it the columns that are one cell each. */
  private void insert(List<Bytes> using) {
    List<CqlColumn> named = new ArrayList<>(keyColumns(row));
    List<Bytes> values = new ArrayList<>(row);
    for (Iterator<Part> parts = pending.iterator(); parts.hasNext(); ) {
      Part part = parts.next();
      if (!requireNonNull(part.column()).isMultiCell()) {
        named.add(part.column());
        values.add(part.cell().value());
        parts.remove();
      }
    }
    values.addAll(using);
    String markers = String.join(", ", Collections.nCopies(named.size(), "?"));
    run(
        "INSERT INTO %s (%s) VALUES (%s) USING TIMESTAMP ? AND TTL ?"
            .formatted(name, CqlDefinitions.namesOf(named), markers),
        values,
        true);
  }

  private void update(List<Bytes> using) {
    List<String> assignments = new ArrayList<>();
    List<Bytes> values = new ArrayList<>(using);
    Map<CqlColumn, Collection<Part>> byColumn =
        Multimaps.index(pending, part -> requireNonNull(part.column())).asMap();
    byColumn.forEach(
        (column, parts) -> {
          if (column.isMultiCell() && column.type() instanceof CollectionType collection) {
            assignments.add("%s = %1$s + ?".formatted(quoted(column)));
            values.add(CollectionFormat.THRIFT.pack(itemsOf(collection, parts), collection));
            return;
          }
          for (Part part : parts) {
            String field =
                column.isMultiCell() && column.type() instanceof UserType type
                    ? "." + CqlNames.of(type.fieldNames().get(part.element().unsignedShortAt(0)))
                    : "";
            assignments.add(quoted(column) + field + " = ?");
            values.add(part.cell().value());
          }
        });
    values.addAll(row);
    run(
        "UPDATE %s USING TIMESTAMP ? AND TTL ? SET %s WHERE %s"
            .formatted(name, String.join(", ", assignments), where(row)),
        values,
        byColumn.keySet().stream().noneMatch(CqlTableWriter::isList));
  }

  private static List<Bytes> itemsOf(CollectionType type, Collection<Part> parts) {
    List<Bytes> items = new ArrayList<>();
    for (Part part : parts) {
      if (type.kind() != CollectionType.Kind.LIST) {
        items.add(part.element());
      }
      if (type.kind() != CollectionType.Kind.SET) {
        items.add(part.cell().value());
      }
    }
    return items;
  }

  /** CQL can only append to a list, so the items that an earlier run wrote are passed over. */
  private boolean isListedAlready(Part part) {
    CqlColumn column = part.column();
    if (column == null || !isList(column)) {
      return false;
    }
    Deque<Bytes> items =
        listed.computeIfAbsent(
            column,
            it -> {
              Bytes list = select(it, row);
              return new ArrayDeque<>(
                  list == null ? List.of() : CollectionFormat.THRIFT.unpack(list, 1));
            });
    return items.remove(part.cell().value());
  }

  private boolean fitsPending(Change.Put cell) {
    Change.Put first = pending.get(0).cell();
    return cell.timestamp() == first.timestamp()
        && cell.ttlSeconds() == first.ttlSeconds()
        && cell.expiresAtSeconds() == first.expiresAtSeconds()
        && pending.size() < MAX_STATEMENT_CELLS
        && pendingBytes + cell.value().length() < MAX_STATEMENT_BYTES;
  }

  /** Null for a cell of no column, which CQL never showed. */
  private @Nullable Part partOf(Change.Put cell) {
    List<Bytes> components = Composites.split(cell.name());
    CqlColumn column = columnOf(cell.name());
    boolean isMarker =
        Bytes.EMPTY.equals(Iterables.get(components, view.clustering().size(), null))
            && !Composites.isStatic(cell.name());
    return column != null || isMarker
        ? new Part(column, components.get(components.size() - 1), cell)
        : null;
  }

  private @Nullable CqlColumn columnOf(Bytes cellName) {
    return columns.get(Iterables.get(Composites.split(cellName), view.clustering().size(), null));
  }

  private List<Bytes> rowOf(Bytes key, Bytes cellName) {
    List<Bytes> values =
        new ArrayList<>(view.hasCompositeKey() ? Composites.split(key) : List.of(key));
    if (!Composites.isStatic(cellName)) {
      Composites.split(cellName).stream().limit(view.clustering().size()).forEach(values::add);
    }
    return values;
  }

  private List<CqlColumn> keyColumns(List<Bytes> values) {
    return Stream.concat(view.partitionKey().stream(), view.clustering().stream())
        .limit(values.size())
        .toList();
  }

  private String where(List<Bytes> values) {
    return keyColumns(values).stream()
        .map(column -> quoted(column) + " = ?")
        .collect(joining(" AND "));
  }

  private @Nullable Bytes select(CqlColumn column, List<Bytes> values) {
    String query =
        "SELECT %s FROM %s WHERE %s LIMIT 1".formatted(quoted(column), name, where(values));
    List<CqlRow> rows = target.select(view.table().keyspace(), query, values);
    return rows.isEmpty() ? null : rows.get(0).columns().get(0).value();
  }

  private void run(String statement, List<Bytes> values, boolean mayRepeat) {
    if (mayRepeat) {
      target.select(view.table().keyspace(), statement, values);
    } else {
      Call<CqlPreparedResult> prepare =
          new ModernCall.PrepareCql3Query(Bytes.utf8(statement), Compression.NONE);
      target.once(
          view.table().keyspace(),
          client ->
              client.call(
                  new ModernCall.ExecutePreparedCql3Query(
                      client.call(prepare).itemId(), values, target.level())));
    }
  }

  private static boolean isList(CqlColumn column) {
    return column.isMultiCell() && column.type() instanceof ListType;
  }

  private static String quoted(CqlColumn column) {
    return CqlNames.of(column.name());
  }
}
