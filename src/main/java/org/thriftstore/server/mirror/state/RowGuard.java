package org.thriftstore.server.mirror.state;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Keeps repairs and clients' writes apart. A write holds a pass until it has reached both sides, or
 * its rows are in doubt. A repair holds a claim. Neither waits long for the other: a write that
 * runs out of patience disturbs the claim, and then goes only to the side that leads.
 */
public final class RowGuard {
  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final int STRIPES = 1 << 16;

  private final Multiset<RowId> writing = HashMultiset.create();
  private final ListMultimap<RowId, Claim> claims = ArrayListMultimap.create();

  /** For each stripe of rows, the tick of its last change. */
  private final long[] changedAt = new long[STRIPES];

  private volatile long tick;
  private long allChangedAt;

  /** Lets a write begin that may change any of these rows, which all lie in those tables. */
  public Pass enter(List<RowId> rows, Collection<String> tables) {
    List<RowId> ids = new ArrayList<>(rows.size() + tables.size() + 1);
    ids.addAll(rows);
    tables.forEach(table -> ids.add(RowId.whole(table)));
    ids.add(RowId.EVERYTHING);
    synchronized (this) {
      boolean isAlone = true;
      if (isClaimed(ids)) {
        await(
            () ->
                ids.stream().allMatch(id -> claims.get(id).stream().noneMatch(it -> it.holds(id))));
        for (RowId id : ids) {
          for (Claim claim : claims.get(id)) {
            claim.disturbed.add(id);
            isAlone = false;
          }
        }
      }
      ids.forEach(writing::add);
      return new Pass(ids, isAlone);
    }
  }

  private boolean isClaimed(List<RowId> ids) {
    return !claims.isEmpty() && Iterables.any(ids, claims::containsKey);
  }

  /** Holds back new writes to these rows or tables, and waits for those under way. */
  public synchronized Claim claim(Collection<RowId> ids) {
    Claim claim = new Claim(List.copyOf(ids));
    ids.forEach(id -> claims.put(id, claim));
    await(() -> ids.stream().noneMatch(writing::contains));
    ids.stream().filter(writing::contains).forEach(claim.disturbed::add);
    return claim;
  }

  private void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try {
      while (!condition.getAsBoolean() && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The present moment, for {@link #mayHaveChanged}. */
  public long now() {
    return tick;
  }

  public synchronized boolean mayHaveChanged(RowId id, long since) {
    return writing.contains(id) || Math.max(allChangedAt, changedAt[stripeOf(id)]) > since;
  }

  /** Notes a change that no pass covers, such as a repair's. */
  public synchronized void touch(Collection<RowId> ids) {
    long next = nextTick();
    ids.forEach(id -> changedAt[stripeOf(id)] = next);
  }

  public synchronized void touchEverything() {
    allChangedAt = nextTick();
  }

  private long nextTick() {
    long next = tick + 1;
    tick = next;
    return next;
  }

  synchronized List<RowId> rowsBeingWritten() {
    return writing.elementSet().stream().filter(id -> !id.isWhole()).toList();
  }

  public synchronized boolean isIdle() {
    return writing.isEmpty();
  }

  private static int stripeOf(RowId id) {
    return Math.floorMod(id.hashCode(), STRIPES);
  }

  /** A write under way. Any thread may close it, once. */
  public final class Pass implements AutoCloseable {
    private final List<RowId> ids;
    private final boolean isAlone;

    private Pass(List<RowId> ids, boolean isAlone) {
      this.ids = ids;
      this.isAlone = isAlone;
    }

    /** Whether it may go to the side that follows. If not, its rows must be put in doubt. */
    public boolean mayFollow() {
      return isAlone;
    }

    @Override
    public void close() {
      synchronized (RowGuard.this) {
        ids.forEach(writing::remove);
        touch(ids);
        if (!claims.isEmpty()) {
          RowGuard.this.notifyAll();
        }
      }
    }
  }

  /** Rows or tables whose writes are held back. */
  public final class Claim implements AutoCloseable {
    private final List<RowId> ids;
    private final Set<RowId> disturbed = new HashSet<>();

    private Claim(List<RowId> ids) {
      this.ids = ids;
    }

    /** Whether no write to it has been under way since the claim was given. */
    public boolean holds(RowId id) {
      synchronized (RowGuard.this) {
        return !disturbed.contains(id);
      }
    }

    /** Runs the action if all of the claim holds, and lets no write begin meanwhile. */
    public boolean runIfHeld(Runnable action) {
      synchronized (RowGuard.this) {
        if (disturbed.isEmpty()) {
          action.run();
        }
        return disturbed.isEmpty();
      }
    }

    @Override
    public void close() {
      synchronized (RowGuard.this) {
        ids.forEach(id -> claims.remove(id, this));
        RowGuard.this.notifyAll();
      }
    }
  }
}
