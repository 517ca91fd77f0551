package org.thriftstore.server.mirror.state;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The rows that may differ between the sides. There is a bound on them: past it, their tables are
 * copied again whole.
 */
public final class Doubts {
  private static final long MAX_BYTES = 16 << 20;
  private static final int BYTES_PER_ROW = 200;
  private static final Duration FIRST_RETRY = Duration.ofMillis(250);
  private static final int MAX_DOUBLINGS = 7;

  /**
   * One row's doubt, with times as {@link System#nanoTime} gives them.
   *
   * @param serial new each time that the row is doubted
   * @param settlesAt until when a write with an unknown outcome may still land
   */
  public record Doubt(long serial, long settlesAt, long retryAt, int failures) {
    public boolean hasSettled() {
      return System.nanoTime() - settlesAt >= 0;
    }
  }

  private final Ledger ledger;
  private final Duration settleTime;
  private final Map<RowId, Doubt> rows = new LinkedHashMap<>();
  private final Multiset<String> tables = HashMultiset.create();
  private long bytes;
  private long serial;
  private volatile long allSettleAt = System.nanoTime();

  public Doubts(Ledger ledger, Duration settleTime) {
    this.ledger = ledger;
    this.settleTime = settleTime;
  }

  /** Rows that one side is known to be behind in. */
  public void add(Collection<RowId> ids) {
    add(ids, Duration.ZERO);
  }

  /** Rows of a write that may yet land. Repairing a counter before then could count it twice. */
  public void addUnsettled(Collection<RowId> ids) {
    add(ids, settleTime);
  }

  private synchronized void add(Collection<RowId> ids, Duration delay) {
    long now = System.nanoTime();
    for (RowId id : ids) {
      if (id.isWhole()) {
        ledger.doubtWhole(Set.of(id.table()));
        continue;
      }
      Doubt before = rows.get(id);
      if (before == null) {
        before = new Doubt(0, now, now, 0);
        bytes += weightOf(id);
        tables.add(id.table());
      }
      long settlesAt = delay.isZero() ? before.settlesAt() : now + delay.toNanos();
      rows.put(id, new Doubt(++serial, settlesAt, before.retryAt(), before.failures()));
    }
    if (bytes > MAX_BYTES) {
      unsettleEverything();
      ledger.doubtWhole(tables.elementSet());
      rows.clear();
      tables.clear();
      bytes = 0;
    }
  }

  /** A write whose rows are not known may yet land, so all copying and repairing waits. */
  public void unsettleEverything() {
    allSettleAt = System.nanoTime() + settleTime.toNanos();
  }

  public boolean hasEverythingSettled() {
    return System.nanoTime() - allSettleAt >= 0;
  }

  /** A repair did not make the row equal, so the next one waits longer. */
  public synchronized void postpone(RowId id) {
    add(List.of(id));
    rows.computeIfPresent(
        id,
        (same, doubt) ->
            new Doubt(
                doubt.serial(),
                doubt.settlesAt(),
                System.nanoTime()
                    + (FIRST_RETRY.toNanos() << Math.min(doubt.failures(), MAX_DOUBLINGS)),
                doubt.failures() + 1));
  }

  /** Ends a doubt, unless the row has been doubted again. */
  public synchronized void resolve(RowId id, Doubt doubt) {
    if (rows.remove(id, doubt)) {
      bytes -= weightOf(id);
      tables.remove(id.table());
    }
  }

  public synchronized @Nullable Doubt of(RowId id) {
    return rows.get(id);
  }

  /** Whether the row is in doubt or, for a whole table, any of its rows. */
  public synchronized boolean covers(RowId id) {
    return id.isWhole() ? tables.contains(id.table()) : rows.containsKey(id);
  }

  /** The oldest rows that can be repaired now. */
  public List<RowId> due(int limit) {
    long now = System.nanoTime();
    return matching((id, doubt) -> doubt.hasSettled() && now - doubt.retryAt() >= 0, limit);
  }

  public synchronized List<RowId> matching(BiPredicate<RowId, Doubt> test, int limit) {
    return rows.entrySet().stream()
        .filter(row -> test.test(row.getKey(), row.getValue()))
        .limit(limit)
        .map(Map.Entry::getKey)
        .toList();
  }

  public synchronized int count() {
    return rows.size();
  }

  private static int weightOf(RowId id) {
    return BYTES_PER_ROW + id.key().length();
  }
}
