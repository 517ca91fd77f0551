package org.thriftstore.tool.transfer.remote;

import com.google.common.base.Utf8;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.CounterSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SuperColumn;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.PlacedCell.Place;
import org.thriftstore.tool.transfer.Totals;

/** Writes cells to one family, in such a way that writing them again changes nothing. */
public final class TableWriter implements AutoCloseable {
  /** One mutation of a row. */
  public record Change(Bytes key, Mutation mutation) {}

  private final SchemaWriter schema;
  private final Remote target;
  private final RemoteTable table;
  private final Expiry expiry;
  private final int finalDefaultTtl;
  private int defaultTtl;
  private long expired;

  /**
   * Starts on a family that the target has.
   *
   * @param source its default time to live is the target's in the end, unless that has its own
   */
  public TableWriter(SchemaWriter schema, RemoteTable source, Expiry expiry) {
    this.schema = schema;
    this.target = schema.target();
    this.table = new RemoteSchema(target).family(source.keyspace(), source.name());
    this.expiry = expiry;
    defaultTtl = table.defaultTtlSeconds();
    finalDefaultTtl =
        defaultTtl > 0 || target.isClassic() ? defaultTtl : source.defaultTtlSeconds();
  }

  /**
   * Writes columns with their timestamps, or brings counters to these totals.
   *
   * @return the columns that have expired, and were left out
   */
  public List<PlacedCell> write(List<PlacedCell> cells) {
    if (table.isCounter()) {
      addToReach(cells, currentValues(cells));
      return List.of();
    }
    long now = expiry.nowSeconds();
    List<PlacedCell> leftOut = new ArrayList<>();
    List<Change> changes = new ArrayList<>();
    for (PlacedCell placed : cells) {
      Cell cell = placed.cell();
      long expiresAt = cell.expiresAtSeconds();
      long ttl = expiresAt == 0 ? cell.ttlSeconds() : Math.min(expiresAt - now, cell.ttlSeconds());
      if (cell.expires() && ttl <= 0) {
        leftOut.add(placed);
        continue;
      }
      prepareFor(placed);
      Column column =
          new Column(
              cell.name(),
              cell.value(),
              cell.timestamp(),
              ttl == 0 ? null : (int) ttl,
              ttl < cell.firstTtlSeconds() ? cell.firstTtlSeconds() : null);
      Bytes superName = placed.superName();
      changes.add(
          new Change(
              placed.key(),
              Mutation.of(
                  superName == null
                      ? ColumnOrSuperColumn.of(column)
                      : ColumnOrSuperColumn.of(new SuperColumn(superName, List.of(column))))));
    }
    send(changes);
    expired += leftOut.size();
    return leftOut;
  }

  public Map<Place, Cell> currentValues(List<PlacedCell> counters) {
    return new CellLookup(target, table).find(counters);
  }

  /** Adds only what is missing, so a second run or a resumed one counts nothing twice. */
  public void addToReach(List<PlacedCell> totals, Map<Place, Cell> currentValues) {
    Map<Place, Cell> reached = new HashMap<>(currentValues);
    List<Change> changes = new ArrayList<>();
    for (PlacedCell total : totals) {
      Cell current = reached.put(total.place(), total.cell());
      long missing =
          total.cell().value().longAt(0) - (current == null ? 0 : current.value().longAt(0));
      if (current == null || missing != 0) {
        CounterColumn counter = new CounterColumn(total.cell().name(), missing);
        Bytes superName = total.superName();
        changes.add(
            new Change(
                total.key(),
                Mutation.of(
                    superName == null
                        ? ColumnOrSuperColumn.of(counter)
                        : ColumnOrSuperColumn.of(
                            new CounterSuperColumn(superName, List.of(counter))))));
      }
    }
    send(changes);
  }

  private void prepareFor(PlacedCell placed) {
    if (target.isClassic()
        && (placed.cell().expires() || !Utf8.isWellFormed(placed.key().toArray()))) {
      throw new OperatorException(
          "%s has %s in row %s, which the classic API of %s cannot take"
              .formatted(
                  table.qualifiedName(),
                  placed.cell().expires() ? "a column with a TTL" : "a key that is not text",
                  placed.key(),
                  target));
    }
    // A column that is older than its family's default has no TTL, and must not be given one.
    if (!placed.cell().expires() && defaultTtl > 0) {
      schema
          .report()
          .line(
              "%s: its default TTL of %s seconds is lifted while columns without one are written"
                  .formatted(table.qualifiedName(), defaultTtl));
      schema.setDefaultTtl(table, 0);
      defaultTtl = 0;
    }
  }

  public void send(List<Change> changes) {
    if (changes.isEmpty()) {
      return;
    }
    Map<Bytes, Map<String, List<Mutation>>> byRow = new HashMap<>();
    for (Change change : changes) {
      byRow
          .computeIfAbsent(change.key(), key -> new HashMap<>())
          .computeIfAbsent(table.name(), name -> new ArrayList<>())
          .add(change.mutation());
    }
    try {
      if (table.isCounter()) {
        target.once(table.keyspace(), client -> client.call(target.mutateCall(table, byRow)));
      } else {
        target.retrying(table.keyspace(), client -> client.call(target.mutateCall(table, byRow)));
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

  /** Cassandra 2 takes no collection through Thrift, and a cluster no cell of a CQL table. */
  private String advice(ThriftException refusal) {
    return table.hasCqlLayout() && refusal.fault() == Fault.INVALID_REQUEST
        ? ". If the target takes no CQL cells through Thrift, move this table with cqlsh, and add"
            + " --exclude "
            + table.qualifiedName()
        : "";
  }

  /** The family's line of a report. */
  public String describe(Totals totals) {
    return table.qualifiedName()
        + ": "
        + totals
        + (expired == 0 ? "" : " (" + expired + " had expired, and were left out)");
  }

  @Override
  public void close() {
    if (defaultTtl != finalDefaultTtl) {
      schema.setDefaultTtl(table, finalDefaultTtl);
    }
  }
}
