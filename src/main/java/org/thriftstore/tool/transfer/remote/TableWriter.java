package org.thriftstore.tool.transfer.remote;

import com.google.common.base.Utf8;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.call.None;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.CounterSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.SuperColumn;
import org.thriftstore.store.RowMutation;
import org.thriftstore.tool.client.ConnectionException;
import org.thriftstore.tool.transfer.Totals;

/** Sends changes to one table of a server. */
public final class TableWriter implements AutoCloseable {
  /** By default, Cassandra hangs up on a larger request without a word. */
  private static final int USUAL_FRAME_BYTES = 15 << 20;

  private final Remote target;
  private final Table table;
  private final Clock clock;
  private final Consumer<String> notes;
  private int finalDefaultTtl;
  private int defaultTtl;
  private boolean mayLiftDefaultTtl = true;
  private long expired;

  /**
   * Starts on a table as the target defines it.
   *
   * @param notes is told what the user should know
   */
  public TableWriter(Remote target, Table table, Clock clock, Consumer<String> notes) {
    this.target = target;
    this.table = table;
    this.clock = clock;
    this.notes = notes;
    this.defaultTtl = table.defaultTtlSeconds();
    this.finalDefaultTtl = defaultTtl;
  }

  /** For a table that others write too. A cell without a time to live then gets the default. */
  public void keepDefaultTtl() {
    mayLiftDefaultTtl = false;
  }

  /** Ends with the source's default time to live if it has none, as after a writer was killed. */
  public void inheritDefaultTtl(Table source) {
    if (finalDefaultTtl == 0 && !target.isClassic()) {
      finalDefaultTtl = source.defaultTtlSeconds();
    }
  }

  /**
   * Sends the changes in one request, or in several if that is over a limit. A cell whose time of
   * expiry has passed is sent as its deletion, since it hides older values.
   */
  public void write(List<RowMutation> mutations) {
    long now = clock.instant().getEpochSecond();
    List<Map.Entry<Bytes, Mutation>> all = new ArrayList<>();
    for (RowMutation row : mutations) {
      row.changes().forEach(it -> all.add(Map.entry(row.key(), toThrift(row.key(), it, now))));
    }
    try {
      send(all);
    } catch (ConnectionException e) {
      throw explained(e, mutations);
    }
  }

  private RuntimeException explained(ConnectionException hangUp, List<RowMutation> mutations) {
    for (RowMutation row : mutations) {
      for (Change change : row.changes()) {
        if (change instanceof Change.Put put && put.value().length() >= USUAL_FRAME_BYTES) {
          return new OperatorException(
              "%s. %s has a value of %d bytes, which Cassandra takes only with a higher thrift_framed_transport_size_in_mb"
                  .formatted(hangUp.getMessage(), table.qualifiedName(), put.value().length()),
              hangUp);
        }
      }
    }
    return hangUp;
  }

  /** Removes every row, and every deletion with them. */
  public void truncate() {
    target.once(table.keyspace(), client -> client.call(new ModernCall.Truncate(table.name())));
  }

  private Mutation toThrift(Bytes key, Change change, long now) {
    if (change instanceof Change.Put put) {
      return toThrift(key, put, now);
    }
    if (change instanceof Change.Increment increment) {
      ThriftNames names = ThriftNames.of(table, increment.name());
      CounterColumn counter = new CounterColumn(names.name(), increment.delta());
      return Mutation.of(
          names.parent() == null
              ? ColumnOrSuperColumn.of(counter)
              : ColumnOrSuperColumn.of(new CounterSuperColumn(names.parent(), List.of(counter))));
    }
    if (change instanceof Change.DeleteCell deletion) {
      ThriftNames names = ThriftNames.of(table, deletion.name());
      return Mutation.of(
          new Deletion(
              deletion.timestamp(), names.parent(), SlicePredicate.names(List.of(names.name()))));
    }
    return Mutation.of(toThrift((Change.DeleteRange) change));
  }

  private Mutation toThrift(Bytes key, Change.Put put, long now) {
    Cell cell = put.toCell(now);
    long ttl = cell.expires() ? Math.min(cell.expiresAtSeconds() - now, cell.ttlSeconds()) : 0;
    if (cell.expires() && ttl <= 0) {
      expired++;
      return toThrift(key, new Change.DeleteCell(cell.name(), cell.timestamp()), now);
    }
    prepareFor(key, cell);
    ThriftNames names = ThriftNames.of(table, cell.name());
    Column column =
        new Column(
            names.name(),
            cell.value(),
            cell.timestamp(),
            ttl == 0 ? null : (int) ttl,
            ttl < cell.firstTtlSeconds() ? cell.firstTtlSeconds() : null);
    return Mutation.of(
        names.parent() == null
            ? ColumnOrSuperColumn.of(column)
            : ColumnOrSuperColumn.of(new SuperColumn(names.parent(), List.of(column))));
  }

  /** Thrift's ranges include their ends, and in a super column family keep to one level. */
  private Deletion toThrift(Change.DeleteRange deletion) {
    NameRange range = deletion.range();
    ThriftNames start = ThriftNames.of(table, range.start());
    ThriftNames end = ThriftNames.of(table, range.end());
    boolean isInOneParent = Objects.equals(start.parent(), end.parent()) && !range.isAll();
    if (!range.startInclusive()
        || !range.endInclusive()
        || (table.isSuper()
            && !isInOneParent
            && !(start.name().isEmpty() && end.name().isEmpty()))) {
      throw new OperatorException("Thrift cannot say a deleted range of " + table.qualifiedName());
    }
    Bytes from = isInOneParent ? start.name() : start.outerName();
    Bytes to = isInOneParent ? end.name() : end.outerName();
    return new Deletion(
        deletion.timestamp(),
        isInOneParent ? start.parent() : null,
        from.isEmpty() && to.isEmpty()
            ? null
            : SlicePredicate.range(from, to, false, Integer.MAX_VALUE));
  }

  private void prepareFor(Bytes key, Cell cell) {
    if (target.isClassic() && (cell.expires() || !Utf8.isWellFormed(key.toArray()))) {
      throw new OperatorException(
          "%s has %s in row %s, which the classic API of %s cannot take"
              .formatted(
                  table.qualifiedName(),
                  cell.expires() ? "a column with a TTL" : "a key that is not text",
                  key,
                  target));
    }
    // A column that is older than its table's default has no TTL, and must not be given one.
    if (!cell.expires() && defaultTtl > 0 && mayLiftDefaultTtl) {
      notes.accept(
          "%s: its default TTL of %s seconds is lifted while columns without one are written"
              .formatted(table.qualifiedName(), defaultTtl));
      setDefaultTtl(0);
    }
  }

  private void setDefaultTtl(int seconds) {
    new SchemaWriter(target, notes).setDefaultTtl(table, seconds);
    defaultTtl = seconds;
  }

  private void send(List<Map.Entry<Bytes, Mutation>> changes) {
    if (changes.isEmpty()) {
      return;
    }
    Map<Bytes, Map<String, List<Mutation>>> byRow = new HashMap<>();
    for (Map.Entry<Bytes, Mutation> change : changes) {
      byRow
          .computeIfAbsent(change.getKey(), key -> new HashMap<>())
          .computeIfAbsent(table.name(), name -> new ArrayList<>())
          .add(change.getValue());
    }
    Call<None> call =
        target.isClassic()
            ? new ClassicCall.BatchMutate(table.keyspace(), byRow, target.level())
            : new ModernCall.BatchMutate(byRow, target.level());
    try {
      if (table.isCounter()) {
        target.once(table.keyspace(), client -> client.call(call));
      } else {
        target.retrying(table.keyspace(), client -> client.call(call));
      }
    } catch (ThriftException e) {
      if (!e.isOverLimit() || changes.size() == 1) {
        throw new OperatorException(
            "Cannot write " + table.qualifiedName() + ": " + e.getMessage() + advice(e), e);
      }
      send(changes.subList(0, changes.size() / 2));
      send(changes.subList(changes.size() / 2, changes.size()));
    }
  }

  /** Cassandra 2 takes no collection through Thrift. */
  private String advice(ThriftException refusal) {
    return table.layout() == Layout.CQL && refusal.fault() == Fault.INVALID_REQUEST
        ? ". If the target takes no CQL cells through Thrift, move this table with the shell's COPY, and add --exclude "
            + table.qualifiedName()
        : "";
  }

  /** The table's line of a report. */
  public String describe(Totals totals) {
    return table.qualifiedName()
        + ": "
        + totals
        + (expired == 0 ? "" : " (" + expired + " had expired, and were left out)");
  }

  @Override
  public void close() {
    if (defaultTtl != finalDefaultTtl) {
      setDefaultTtl(finalDefaultTtl);
    }
  }
}
