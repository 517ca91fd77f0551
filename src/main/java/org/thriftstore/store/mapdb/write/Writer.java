package org.thriftstore.store.mapdb.write;

import com.google.common.collect.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.store.Condition;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.read.Reader;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.TreeUpdate;

/**
 * The write path: wait for room, lock the rows, resolve, log, apply, unlock, and wait for the sync.
 * A write is one log record, so a crash keeps all of it or none.
 */
public final class Writer {
  private record RowId(UUID table, Bytes key) {}

  private final MapDbOptions options;
  private final Inventory inventory;
  private final Journal journal;
  private final Reader reader;
  private final MutationResolver resolver;
  private final AtomicLong lastConditionalMicros = new AtomicLong();

  public Writer(
      MapDbOptions options,
      Inventory inventory,
      Journal journal,
      Reader reader,
      MutationResolver resolver) {
    this.options = options;
    this.inventory = inventory;
    this.journal = journal;
    this.reader = reader;
    this.resolver = resolver;
  }

  public void write(List<RowMutation> mutations) {
    if (mutations.isEmpty()) {
      return;
    }
    List<RowMutation> byRow = mutations.size() == 1 ? mutations : oneForEachRow(mutations);
    Journal.Receipt receipt;
    RowLocks.Held held = journal.admit(Lists.transform(byRow, RowMutation::key));
    try {
      receipt = commit(byRow);
    } finally {
      held.release();
    }
    journal.awaitDurable(receipt);
  }

  public Condition.Outcome writeIf(Condition condition, RowMutation mutation) {
    List<Cell> current;
    boolean holds;
    Journal.Receipt receipt;
    RowLocks.Held held = journal.admit(List.of(mutation.key()));
    try {
      current =
          reader
              .slice(mutation.table(), mutation.key(), condition.slice())
              .take(condition.cellsToRead());
      holds = condition.holdsFor(current, mutation.table().comparator());
      // A refusal rests on what was read, so that too must be durable before the answer.
      receipt = commit(holds ? List.of(retimed(mutation)) : List.of());
    } finally {
      held.release();
    }
    journal.awaitDurable(receipt);
    return new Condition.Outcome(holds, holds ? List.of() : current);
  }

  private Journal.Receipt commit(List<RowMutation> mutations) {
    long nowSeconds = options.nowSeconds();
    List<TreeUpdate> updates = new ArrayList<>(mutations.size());
    for (RowMutation mutation : mutations) {
      resolver.resolve(inventory.table(mutation.table()), mutation, nowSeconds, updates);
    }
    return journal.commit(updates, nowSeconds);
  }

  private static List<RowMutation> oneForEachRow(List<RowMutation> mutations) {
    Map<RowId, RowMutation> byRow = new LinkedHashMap<>();
    for (RowMutation mutation : mutations) {
      byRow
          .computeIfAbsent(
              new RowId(mutation.table().id(), mutation.key()),
              unused -> new RowMutation(mutation.table(), mutation.key(), new ArrayList<>()))
          .changes()
          .addAll(mutation.changes());
    }
    return new ArrayList<>(byRow.values());
  }

  private RowMutation retimed(RowMutation mutation) {
    Instant now = options.clock().instant();
    long micros = TimeUnit.SECONDS.toMicros(now.getEpochSecond()) + now.getNano() / 1000;
    long timestamp = lastConditionalMicros.updateAndGet(last -> Math.max(micros, last + 1));
    List<Change> changes =
        mutation.changes().stream().map(change -> retimed(change, timestamp)).toList();
    return new RowMutation(mutation.table(), mutation.key(), changes);
  }

  private static Change retimed(Change change, long timestamp) {
    if (change instanceof Change.Put put) {
      return new Change.Put(put.name(), put.value(), timestamp, put.ttlSeconds());
    } else if (change instanceof Change.DeleteCell delete) {
      return new Change.DeleteCell(delete.name(), timestamp);
    } else if (change instanceof Change.DeleteRange delete) {
      return new Change.DeleteRange(delete.range(), timestamp - 1);
    }
    return change;
  }
}
