package org.thriftstore.store.cluster.write;

import com.datastax.oss.driver.api.core.cql.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.store.Condition;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.driver.PagedRows;
import org.thriftstore.store.cluster.driver.Query;
import org.thriftstore.store.cluster.mapping.GatewayTables;
import org.thriftstore.store.cluster.mapping.TableMapping;
import org.thriftstore.store.cluster.read.RowReader;

/**
 * One write on a condition. CQL can test the value of a cell, but not that a range holds no others.
 * That is learnt by a serial read, and kept true until the write by a guard: in a gateway's table a
 * version that every conditional write replaces, and in an upgraded one a lock.
 *
 * <p>A write is sent again only after the cluster has answered that it was not applied.
 */
public final class LightweightTransaction {
  private static final int MAX_ATTEMPTS = 64;

  /** Far longer than a read and a write take, yet a deleted row does not keep it for ever. */
  private static final int VERSION_TTL_SECONDS = 3600;

  private static final Condition.Outcome APPLIED = new Condition.Outcome(true, List.of());

  private final ClusterConnection connection;
  private final LockTable locks;
  private final TableMapping table;
  private final Condition condition;
  private final Bytes key;
  private final Consistency serial;
  private final List<Query> statements;
  private final boolean coversRange;

  public LightweightTransaction(
      ClusterConnection connection,
      LockTable locks,
      TableMapping table,
      Condition condition,
      RowMutation mutation,
      Consistency serial) {
    this.connection = connection;
    this.locks = locks;
    this.table = table;
    this.condition = condition;
    this.key = mutation.key();
    this.serial = serial;
    this.coversRange = !condition.slice().ranges().stream().allMatch(NameRange::isSingleName);
    RowStatements row =
        new RowStatements(table, key, true, connection.nowSeconds()).addAll(mutation.changes());
    expectedValues(mutation).forEach(row::expect);
    this.statements = row.queries();
  }

  public Condition.Outcome run(Consistency commit) {
    if (!coversRange && !statements.isEmpty() && write(newVersion(), commit)) {
      return APPLIED;
    }
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      List<Query> guard = coversRange && table.isMadeByGateway() ? versionGuard() : newVersion();
      List<Cell> cells = read();
      if (!holdsFor(cells)) {
        return new Condition.Outcome(false, cells);
      }
      if (statements.isEmpty()) {
        return APPLIED;
      }
      // Where only declared cells can be written, the conditions name every one of them.
      boolean needsLock = coversRange && !table.isMadeByGateway() && table.clustering() != null;
      boolean applied =
          needsLock
              ? locks.tryHolding(table, key, serial, () -> holdsFor(read()) && write(guard, commit))
              : write(guard, commit);
      if (applied) {
        return APPLIED;
      }
    }
    throw new RequestException(
        RequestException.Kind.UNAVAILABLE,
        "Other conditional writes kept this row of %s busy"
            .formatted(table.definition().qualifiedName()));
  }

  /** Every cell that can be named and that the condition speaks of, with null for an absent one. */
  private NavigableMap<Bytes, @Nullable Bytes> expectedValues(RowMutation mutation) {
    NavigableMap<Bytes, Change> written = new TreeMap<>(table.definition().comparator());
    for (Change change : mutation.changes()) {
      if (change instanceof Change.Put put) {
        written.put(put.name(), put);
      }
    }
    for (Change change : mutation.changes()) {
      if (change instanceof Change.DeleteRange deletion
          && !TableMapping.within(written, deletion.range()).isEmpty()) {
        throw table.refusal("a conditional write cannot both delete a range and write within it");
      }
    }
    NavigableMap<Bytes, @Nullable Bytes> expected = new TreeMap<>(table.definition().comparator());
    for (NameRange range : condition.slice().ranges()) {
      if (range.isSingleName()) {
        expected.put(range.start(), null);
      }
      TableMapping.within(table.staticColumns(), range)
          .keySet()
          .forEach(name -> expected.put(name, null));
      TableMapping.within(written, range).keySet().forEach(name -> expected.put(name, null));
    }
    expected.putAll(condition.values());
    return expected;
  }

  private List<Cell> read() {
    return new RowReader(connection, table, condition.slice(), serial)
        .start(key)
        .take(condition.cellsToRead());
  }

  private boolean holdsFor(List<Cell> cells) {
    return condition.holdsFor(cells, table.definition().comparator());
  }

  private boolean write(List<Query> guard, Consistency commit) {
    List<Query> queries = new ArrayList<>(statements);
    queries.addAll(guard);
    return connection.applyIf(queries, serial, commit);
  }

  private List<Query> newVersion() {
    if (!table.isMadeByGateway()) {
      return List.of();
    }
    Query query = new Query("UPDATE " + table.cqlName() + " USING TTL " + VERSION_TTL_SECONDS);
    Bytes version = Bytes.ofLong(ThreadLocalRandom.current().nextLong());
    query.bind(" SET " + GatewayTables.VERSION_COLUMN + " = ", version);
    return List.of(table.whereKey(query, key));
  }

  /** Must be read before the cells, so that a write between the two reads is noticed. */
  private List<Query> versionGuard() {
    Query select = new Query("SELECT " + GatewayTables.VERSION_COLUMN + " FROM " + table.cqlName());
    Row row = connection.read(table.whereKey(select, key).add(" LIMIT 1"), 1, serial).next();
    Bytes version = row == null ? null : PagedRows.field(row, 0);
    Query guard = newVersion().get(0).add(" IF " + GatewayTables.VERSION_COLUMN);
    return List.of(version == null ? guard.add(" = null") : guard.bind(" = ", version));
  }
}
