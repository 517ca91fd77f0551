package org.thriftstore.store.cluster.write;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.store.Condition;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.cluster.catalog.NodeClock;
import org.thriftstore.store.cluster.catalog.SchemaCache;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.driver.Query;
import org.thriftstore.store.cluster.mapping.GatewayTables;
import org.thriftstore.store.cluster.mapping.TableMapping;
import org.thriftstore.store.cluster.read.RowReader;

/**
 * One write on a condition. CQL can test the value of a cell, but not that a range holds no others.
 * That is learnt by a serial read, and kept true until the write by a guard: in a gateway's table
 * the version in the row's mark, and in an upgraded one a lock.
 *
 * <p>The cluster stamps such a write with its own time, and reports success even where a later
 * timestamp hides it. So the timestamps are read first. One that is just ahead is waited for. One
 * that is further ahead makes this a plain write above it, under the row's lock.
 *
 * <p>A write is sent again only after the cluster has answered that it was not applied.
 */
public final class LightweightTransaction {
  private static final int MAX_ATTEMPTS = 64;

  private static final Condition.Outcome APPLIED = new Condition.Outcome(true, List.of());

  /** What a write was decided on. */
  private record Seen(List<Cell> tested, ChangedCells changed, RowMark mark) {
    long lastCellTimestamp() {
      return Stream.concat(tested.stream(), changed.byName().values().stream())
          .mapToLong(Cell::timestamp)
          .max()
          .orElse(Long.MIN_VALUE);
    }

    long lastTimestamp() {
      return Math.max(lastCellTimestamp(), mark.timestamp());
    }
  }

  private final ClusterConnection connection;
  private final NodeClock clock;
  private final LockTable locks;
  private final TableMapping table;
  private final Condition condition;
  private final RowMutation mutation;
  private final Consistency serial;
  private final Consistency commit;
  private final long nowSeconds;
  private final RowStatements statements;
  private final Bytes version = RowMark.newVersion();
  private final boolean coversRange;

  public LightweightTransaction(
      ClusterConnection connection,
      SchemaCache schemas,
      TableMapping table,
      Condition condition,
      RowMutation mutation,
      Consistency serial,
      Consistency commit) {
    if (table.values() == TableMapping.Values.HIDDEN) {
      throw table.refusal("CQL cannot test its columns until DROP COMPACT STORAGE");
    }
    this.connection = connection;
    this.clock = schemas.nodeClock();
    this.locks = new LockTable(connection, schemas);
    this.table = table;
    this.condition = condition;
    this.mutation = mutation;
    this.serial = serial;
    this.commit = commit;
    this.nowSeconds = connection.nowSeconds();
    this.coversRange = !condition.slice().ranges().stream().allMatch(NameRange::isSingleName);
    this.statements =
        new RowStatements(table, mutation.key(), true, nowSeconds, false)
            .addAll(mutation.changes());
    expectedValues().forEach(statements::expect);
  }

  public Condition.Outcome run() {
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      // The write tests named cells again, so a first look at them can do without Paxos.
      boolean isFinal = coversRange || attempt > 0 || mutation.changes().isEmpty();
      Consistency level = isFinal ? serial : ClusterConnection.withoutPaxos(serial);
      // The mark comes first, so that a write between the two reads is noticed.
      RowMark mark = readMark(level);
      List<Cell> tested = readTested(level);
      if (!holdsFor(tested)) {
        if (isFinal) {
          return new Condition.Outcome(false, tested);
        }
      } else if (mutation.changes().isEmpty() || write(new Seen(tested, readChanged(), mark))) {
        return APPLIED;
      }
    }
    throw new RequestException(
        RequestException.Kind.UNAVAILABLE,
        "Other conditional writes kept this row of %s busy"
            .formatted(table.definition().qualifiedName()));
  }

  private boolean write(Seen seen) {
    if (isFarAhead(seen.lastTimestamp())) {
      return locks.tryHolding(table, mutation.key(), serial, this::writeAhead);
    }
    clock.await(seen.lastTimestamp());
    // Where only declared cells can be written, the conditions name every one of them.
    boolean needsLock = coversRange && !table.isMadeByGateway() && table.clustering() != null;
    boolean applied =
        needsLock
            ? locks.tryHolding(
                table,
                mutation.key(),
                serial,
                () -> holdsFor(readTested(serial)) && writeByPaxos(seen))
            : writeByPaxos(seen);
    if (applied) {
      afterWriting(() -> checkTookEffect(seen));
    }
    return applied;
  }

  /** A write under the lock has as long as the wait to land, before others stop taking the lock. */
  private boolean isFarAhead(long timestamp) {
    return timestamp > clock.reached() + NodeClock.MAX_WAIT_MICROS;
  }

  private boolean writeByPaxos(Seen seen) {
    List<Query> queries = new ArrayList<>(statements.queries());
    if (table.hasRowMarks()) {
      Query mark = statements.mark(version);
      if (coversRange) {
        Bytes expected = seen.mark().version();
        mark.add(" IF " + GatewayTables.MARK_COLUMN);
        mark = expected == null ? mark.add(" = null") : mark.bind(" = ", expected);
      }
      queries.add(mark);
    }
    return connection.applyIf(queries, serial, commit, nowSeconds);
  }

  /** A deletion that left no mark, or a node whose clock is behind, may have hidden the write. */
  private void checkTookEffect(Seen seen) {
    // Unless the commit reached a quorum, only a serial read is sure to see it.
    if (isHidden(seen, ClusterConnection.withoutPaxos(serial)) && isHidden(seen, serial)) {
      throw new RequestException(
          RequestException.Kind.OUTCOME_UNKNOWN,
          "The cluster accepted a conditional write to %s, but a later timestamp hides it"
              .formatted(table.definition().qualifiedName()));
    }
  }

  private boolean isHidden(Seen seen, Consistency level) {
    ChangedCells now = ChangedCells.read(connection, table, mutation, level);
    if (!now.keptOf(seen.changed()).isEmpty()) {
      return true;
    }
    if (missingFrom(now).stream().allMatch(put -> seen.changed().has(put.name()))) {
      return false;
    }
    // Another client may have deleted the new cell already, and has then replaced the mark.
    Bytes marked = RowMark.read(connection, table, mutation.key(), null, level).version();
    return marked == null || marked.equals(version) || marked.equals(seen.mark().version());
  }

  private List<Change.Put> missingFrom(ChangedCells cells) {
    long now = connection.nowSeconds();
    return Streams.stream(Iterables.filter(mutation.changes(), Change.Put.class))
        .filter(put -> !cells.has(put.name()))
        .filter(put -> put.ttlSeconds() == 0 || put.toCell(nowSeconds).expiresAtSeconds() > now + 1)
        .toList();
  }

  /** Runs under the row's lock. */
  private boolean writeAhead() {
    RowMark mark = readMark(serial);
    Seen seen = new Seen(readTested(serial), readChanged(), mark);
    if (!holdsFor(seen.tested()) || !isFarAhead(seen.lastTimestamp())) {
      return false;
    }
    long timestamp = above(Math.max(seen.lastCellTimestamp(), clock.reached()));
    if (mayRaceWithoutLock(seen)) {
      if (!writeByPaxos(seen)) {
        return false;
      }
      afterWriting(() -> writePlainly(stillToMake(seen), timestamp));
    } else {
      writePlainly(mutation.changes(), timestamp);
    }
    // The mark may stand for other cells' deletions. A needless leap would hide later writes.
    if (mark.timestamp() > timestamp) {
      afterWriting(
          () -> {
            List<Change.Put> hidden = missingFrom(readChanged());
            if (!hidden.isEmpty()) {
              writePlainly(hidden, above(mark.timestamp()));
            }
          });
    }
    afterWriting(() -> checkTookEffect(seen));
    return true;
  }

  /**
   * Whether another conditional write could change a tested cell without meeting a timestamp that
   * is far ahead, and so without taking the lock. Only Paxos keeps that one out.
   */
  private boolean mayRaceWithoutLock(Seen seen) {
    boolean testsOnlyCellsAhead =
        !coversRange
            && seen.tested().size() == condition.slice().ranges().size()
            && seen.tested().stream().allMatch(cell -> isFarAhead(cell.timestamp()));
    return !testsOnlyCellsAhead && !isFarAhead(seen.mark().timestamp());
  }

  /** The changes that later timestamps hid, when the cluster stamped them. */
  private List<Change> stillToMake(Seen seen) {
    ChangedCells now = readChanged();
    Map<Bytes, Change> changes = new TreeMap<>(table.definition().comparator());
    now.keptOf(seen.changed()).forEach(name -> changes.put(name, new Change.DeleteCell(name, 0)));
    for (Change.Put put : Iterables.filter(mutation.changes(), Change.Put.class)) {
      changes.replace(put.name(), put);
    }
    missingFrom(now).forEach(put -> changes.put(put.name(), put));
    return List.copyOf(changes.values());
  }

  private long above(long timestamp) {
    if (timestamp == Long.MAX_VALUE) {
      throw table.refusal("the row has the greatest timestamp, so no write can be dated after it");
    }
    return timestamp + 1;
  }

  private void writePlainly(List<? extends Change> changes, long timestamp) {
    List<Change> dated = changes.stream().map(change -> change.stampedAt(timestamp)).toList();
    BatchWriter writer = new BatchWriter(connection, quorumOrCommit());
    writer.add(table, new RowMutation(mutation.table(), mutation.key(), dated));
    writer.writeEachRow();
  }

  private static void afterWriting(Runnable step) {
    try {
      step.run();
    } catch (RequestException e) {
      throw BatchWriter.afterWriting(e);
    }
  }

  /** Every cell that can be named and that the condition speaks of, with null for an absent one. */
  private NavigableMap<Bytes, @Nullable Bytes> expectedValues() {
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

  private RowMark readMark(Consistency level) {
    Bytes expectedCell = coversRange ? null : Iterables.getFirst(condition.values().keySet(), null);
    return RowMark.read(connection, table, mutation.key(), expectedCell, level);
  }

  private List<Cell> readTested(Consistency level) {
    return new RowReader(connection, table, condition.slice(), level)
        .start(mutation.key())
        .take(condition.cellsToRead());
  }

  /**
   * At the commit's level, so that one that cannot be met is refused before anything is written.
   */
  private ChangedCells readChanged() {
    return ChangedCells.read(connection, table, mutation, quorumOrCommit());
  }

  private Consistency quorumOrCommit() {
    return switch (commit) {
      case ANY, ONE, LOCAL_ONE -> ClusterConnection.withoutPaxos(serial);
      default -> commit;
    };
  }

  private boolean holdsFor(List<Cell> cells) {
    return condition.holdsFor(cells, table.definition().comparator());
  }
}
