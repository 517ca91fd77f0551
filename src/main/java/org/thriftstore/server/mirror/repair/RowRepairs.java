package org.thriftstore.server.mirror.repair;

import com.google.common.base.Throwables;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.Table;
import org.thriftstore.server.mirror.state.Doubts;
import org.thriftstore.server.mirror.state.MirrorParts;
import org.thriftstore.server.mirror.state.MirroredTable;
import org.thriftstore.server.mirror.state.RowGuard;
import org.thriftstore.server.mirror.state.RowId;
import org.thriftstore.tool.client.ConnectionException;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.rows.RowEqualizer;

/** Copies, compares and repairs rows while their writes are held back. For one thread at a time. */
final class RowRepairs {
  private static final Logger LOG = LoggerFactory.getLogger(RowRepairs.class);
  private static final int MAX_REFILLS = 3;

  private final MirrorParts parts;
  private final Doubts doubts;
  private final Map<String, TablePair> pairs = new HashMap<>();
  private final Multiset<String> refills = HashMultiset.create();
  private @Nullable Remote remote;

  RowRepairs(MirrorParts parts) {
    this.parts = parts;
    this.doubts = parts.doubts();
  }

  /** Null if the table is not mirrored. */
  @Nullable TablePair pairOf(String name) {
    Table table = parts.table(name);
    if (table == null) {
      pairs.remove(name);
      return null;
    }
    boolean oldLeads = !parts.state().weLead(name);
    TablePair pair = pairs.get(name);
    if (pair == null || !pair.table().equals(table) || pair.oldLeads() != oldLeads) {
      pair = new TablePair(parts, connect(), table, oldLeads);
      pairs.put(name, pair);
    }
    return pair;
  }

  Remote connect() {
    if (remote == null) {
      remote = parts.old().remote();
    }
    return remote;
  }

  /** The next work goes to the next node. */
  void disconnect() {
    if (remote != null) {
      remote.close();
    }
    remote = null;
    pairs.clear();
  }

  /**
   * Makes rows in doubt equal. One that has failed before goes alone, so as to hold up no other.
   */
  void repair(List<RowId> rows, Consumer<PlacedCell> pace) {
    Map<String, List<Bytes>> together = new LinkedHashMap<>();
    List<RowId> alone = new ArrayList<>();
    for (RowId row : rows) {
      Doubts.Doubt doubt = doubts.of(row);
      if (doubt != null && parts.table(row.table()) == null) {
        doubts.resolve(row, doubt); // If it comes to be mirrored, it is copied whole.
      } else if (doubt != null && doubt.failures() > 0) {
        alone.add(row);
      } else {
        together.computeIfAbsent(row.table(), name -> new ArrayList<>()).add(row.key());
      }
    }
    together.forEach((table, keys) -> repair(table, keys, pace));
    alone.forEach(row -> repair(row.table(), List.of(row.key()), pace));
  }

  private void repair(String table, List<Bytes> keys, Consumer<PlacedCell> pace) {
    TablePair pair = pairOf(table);
    if (pair != null) {
      makeEqual(pair, keys, pace);
    }
  }

  /** Afterwards each of the rows is equal or in doubt. */
  void makeEqual(TablePair pair, List<Bytes> keys, Consumer<PlacedCell> pace) {
    List<RowId> ids = keys.stream().map(pair::idOf).toList();
    try (RowGuard.Claim claim = parts.guard().claim(ids)) {
      Map<RowId, Doubts.Doubt> doubted = new HashMap<>();
      List<Bytes> taken = new ArrayList<>();
      for (RowId id : ids) {
        Doubts.Doubt doubt = doubts.of(id);
        if (!claim.holds(id)) {
          doubts.postpone(id);
        } else if (doubt == null || doubt.hasSettled()) {
          taken.add(id.key());
          doubted.compute(id, (same, none) -> doubt);
        }
      }
      RowEqualizer.Outcome outcome;
      Map<Bytes, TablePair.Verdict> left;
      try {
        outcome = pair.makeEqual(taken, pace);
        left = pair.compare(List.copyOf(Sets.union(outcome.blocked(), outcome.unsettled())), pace);
      } catch (RuntimeException e) {
        if (Iterables.any(Throwables.getCausalChain(e), ConnectionException.class::isInstance)) {
          parts.old().lostConnection();
        }
        List<RowId> unknown = taken.stream().map(pair::idOf).toList();
        doubts.addUnsettled(unknown);
        unknown.forEach(doubts::postpone);
        throw e;
      } finally {
        parts.guard().touch(ids);
        parts.guard().touch(List.of(pair.idOf(Bytes.EMPTY)));
      }
      for (Bytes key : taken) {
        RowId id = pair.idOf(key);
        Doubts.Doubt doubt = doubted.get(id);
        if (!claim.holds(id)) {
          doubts.postpone(id);
        } else if (left.getOrDefault(key, TablePair.Verdict.EXPIRY) != TablePair.Verdict.EXPIRY) {
          doubts.postpone(id);
          if (outcome.blocked().contains(key) && doubt != null && doubt.failures() > 0) {
            unblock(pair, id);
            return;
          }
        } else if (doubt != null) {
          doubts.resolve(id, doubt);
        }
      }
    }
  }

  /**
   * Only a truncation lets a cell past a newer write or deletion, and only our copy may have one.
   */
  private void unblock(TablePair pair, RowId row) {
    String side = pair.oldLeads() ? "our side" : "the old cluster";
    String cause = side + " holds a newer write or deletion";
    if (!pair.oldLeads() && pair.table().defaultTtlSeconds() > 0) {
      cause += ", or gave its default TTL to a column that has none here";
    }
    parts.evidence().differs("the repair", row, cause);
    if (pair.oldLeads() && refills.add(row.table(), 1) < MAX_REFILLS) {
      LOG.warn("Our copy of {} is emptied, and copied again", row.table());
      parts.ledger().doubtWhole(Set.of(row.table()));
      parts.database().store().truncate(pair.table());
      parts.guard().touchEverything();
    }
  }

  /**
   * Names the rows that differ though they are not in doubt, and says whether there were any. They
   * are put in doubt, and so repaired, unless that would take a stranger's write off the old
   * cluster.
   */
  boolean compare(TablePair pair, List<Bytes> keys, Consumer<PlacedCell> pace) {
    List<RowId> ids = keys.stream().map(pair::idOf).toList();
    boolean hasDiffered = false;
    try (RowGuard.Claim claim = parts.guard().claim(ids)) {
      ids.stream().filter(id -> !claim.holds(id)).forEach(doubts::postpone);
      List<Bytes> taken = ids.stream().filter(id -> !doubts.covers(id)).map(RowId::key).toList();
      for (Map.Entry<Bytes, TablePair.Verdict> row : pair.compare(taken, pace).entrySet()) {
        RowId id = pair.idOf(row.getKey());
        TablePair.Verdict verdict = row.getValue();
        if (pair.oldLeads() || verdict == TablePair.Verdict.BEHIND) {
          doubts.add(List.of(id));
        }
        MirroredTable now = parts.state().tables().get(id.table());
        boolean isExpected = now == null || now.phase() == MirroredTable.Phase.COPYING;
        if (claim.holds(id) && verdict != TablePair.Verdict.EXPIRY && !isExpected) {
          hasDiffered = true;
          parts.ledger().note(it -> it.changing(id.table()::equals, MirroredTable::differed));
          parts.evidence().rowDiffers(id, explain(pair, verdict));
        }
      }
    }
    return hasDiffered;
  }

  private static String explain(TablePair pair, TablePair.Verdict verdict) {
    if (pair.oldLeads()) {
      return "it was changed, and not through the mirror. Our copy is repaired";
    }
    return verdict == TablePair.Verdict.BEHIND
        ? "the old cluster lacks a write, and is repaired"
        : "the old cluster has a write that did not come through the mirror. It is left there";
  }
}
