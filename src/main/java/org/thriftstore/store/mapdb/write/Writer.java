package org.thriftstore.store.mapdb.write;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Condition;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.mapdb.Signal;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.RowLocks;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.TreeUpdate;

/**
 * The write path: wait for room, lock the rows, resolve, log, apply, unlock, and wait for the sync.
 * A write is one log record, so a crash keeps all of it or none.
 */
public final class Writer {
  private record RowId(UUID table, Bytes key) {}

  private final StoreContext context;
  private final Inventory inventory;
  private final Journal journal;
  private final MutationResolver resolver;
  private final Throttle throttle;
  private final Signal sweepWanted;

  public Writer(
      StoreContext context,
      Inventory inventory,
      Journal journal,
      MutationResolver resolver,
      Throttle throttle,
      Signal sweepWanted) {
    this.context = context;
    this.inventory = inventory;
    this.journal = journal;
    this.resolver = resolver;
    this.throttle = throttle;
    this.sweepWanted = sweepWanted;
  }

  public void write(List<RowMutation> mutations) {
    if (mutations.isEmpty()) {
      return;
    }
    List<RowMutation> byRow = mutations.size() == 1 ? mutations : oneForEachRow(mutations);
    Journal.Receipt receipt;
    RowLocks.Held held = admit(byRow);
    try {
      receipt = commit(byRow, context.nowSeconds());
    } finally {
      held.release();
    }
    journal.awaitDurable(receipt);
  }

  public Condition.Outcome writeIf(Condition condition, RowMutation mutation) {
    Table table = mutation.table();
    List<Cell> current;
    boolean holds;
    Journal.Receipt receipt;
    RowLocks.Held held = admit(List.of(mutation));
    try {
      long nowSeconds = context.nowSeconds();
      Tree rows = inventory.table(table).rows();
      LockedRow row =
          new LockedRow(rows, resolver.rowKeyOf(mutation.key()), table.comparator(), nowSeconds);
      current = row.cellsFor(condition);
      holds = condition.holdsFor(current, table.comparator());
      List<Change> changes =
          holds ? row.stamp(mutation.changes(), context.timestamps().next()) : List.of();
      // A refusal rests on what was read, so that too must be durable before the answer.
      receipt = commit(List.of(new RowMutation(table, mutation.key(), changes)), nowSeconds);
    } finally {
      held.release();
    }
    journal.awaitDurable(receipt);
    return new Condition.Outcome(holds, holds ? List.of() : current);
  }

  private RowLocks.Held admit(List<RowMutation> mutations) {
    long pauseMillis = 0;
    for (RowMutation mutation : mutations) {
      pauseMillis = Math.max(pauseMillis, throttle.pauseMillis(inventory.table(mutation.table())));
    }
    if (pauseMillis > 0) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(pauseMillis));
    }
    return journal.admit(Lists.transform(mutations, RowMutation::key));
  }

  private Journal.Receipt commit(List<RowMutation> mutations, long nowSeconds) {
    List<TreeUpdate> updates = new ArrayList<>(mutations.size());
    boolean needsSweep = false;
    for (RowMutation mutation : mutations) {
      needsSweep |=
          resolver.resolve(inventory.table(mutation.table()), mutation, nowSeconds, updates);
    }
    Journal.Receipt receipt = journal.commit(updates, onlyDelete(mutations), nowSeconds);
    if (needsSweep) {
      sweepWanted.raise();
    }
    return receipt;
  }

  private static boolean onlyDelete(List<RowMutation> mutations) {
    for (RowMutation mutation : mutations) {
      for (Change change : mutation.changes()) {
        if (change instanceof Change.Put || change instanceof Change.Increment) {
          return false;
        }
      }
    }
    return true;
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
}
