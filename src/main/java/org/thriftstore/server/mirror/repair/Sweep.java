package org.thriftstore.server.mirror.repair;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Sets;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.mirror.state.MirrorParts;
import org.thriftstore.server.mirror.state.MirroredTable;
import org.thriftstore.tool.transfer.PlacedCell;

/** The passes over whole tables, a page at a time: first the backfill, and then comparisons. */
final class Sweep {
  private static final Duration AFTER_TROUBLE = Duration.ofSeconds(1);
  private static final Duration LEAST_BETWEEN_PASSES = Duration.ofSeconds(30);

  /** A table that has proved equal is under comparison for a tenth of the time. */
  private static final int REST_PER_PASS = 9;

  private final MirrorParts parts;
  private final RowRepairs repairs;
  private final Map<String, Long> startedAt = new HashMap<>();
  private final Map<String, Rest> rests = new HashMap<>();

  /** It ends early if the table's phase changes. */
  private record Rest(MirroredTable.Phase phase, long untilNanos) {}

  Sweep(MirrorParts parts, RowRepairs repairs) {
    this.parts = parts;
    this.repairs = repairs;
  }

  /** Deals with one page, and returns how many rows it listed, or -1 if nothing is due. */
  int step(Consumer<PlacedCell> pace) {
    Map<String, MirroredTable> tables = parts.state().tables();
    for (String gone : List.copyOf(Sets.difference(startedAt.keySet(), tables.keySet()))) {
      startedAt.remove(gone);
      rests.remove(gone);
      parts.evidence().solved(subjectOf(gone));
    }
    Map.Entry<String, MirroredTable> next =
        tables.entrySet().stream()
            .filter(it -> !isResting(it.getKey(), it.getValue()))
            .min(Comparator.comparing(it -> it.getValue().phase()))
            .orElse(null);
    if (next == null) {
      return -1;
    }
    String name = next.getKey();
    startedAt.putIfAbsent(name, System.nanoTime());
    try {
      int rows = page(name, next.getValue(), pace);
      parts.evidence().solved(subjectOf(name));
      return rows;
    } catch (RuntimeException e) {
      parts.evidence().problem(subjectOf(name), e);
      rest(name, next.getValue(), AFTER_TROUBLE);
      repairs.disconnect();
      return 0;
    }
  }

  private int page(String name, MirroredTable progress, Consumer<PlacedCell> pace) {
    TablePair pair = repairs.pairOf(name);
    if (pair == null) {
      throw new OperatorException("our side does not have it");
    }
    List<Bytes> listed = pair.keysAfter(progress);
    if (listed.isEmpty()) {
      endList(name, progress);
      return 0;
    }
    List<Bytes> keys = progress.listsFollower() ? pair.absentFromLeader(listed) : listed;
    Bytes last = listed.get(listed.size() - 1);
    if (progress.phase() == MirroredTable.Phase.COPYING) {
      // Rows in doubt have their own turn, and one that keeps failing must not stop the pass.
      repairs.makeEqual(
          pair, keys.stream().filter(it -> !parts.doubts().covers(pair.idOf(it))).toList(), pace);
      parts.evidence().copied(progress.listsFollower() ? 0 : keys.size());
    } else {

      boolean hasDiffered = repairs.compare(pair, keys, pace);
      MirroredTable now = parts.state().tables().get(name);
      if (hasDiffered && now != null && now.equals(progress.differed())) {
        parts.ledger().advance(name, now, now.after(last));
      }
    }
    parts.ledger().advance(name, progress, progress.after(last));
    return listed.size();
  }

  private void endList(String name, MirroredTable progress) {
    MirroredTable next = progress.atEndOfList();
    parts.ledger().advance(name, progress, next);
    if (progress.listsFollower()) {
      long now = System.nanoTime();
      Duration taken = Duration.ofNanos(now - requireNonNull(startedAt.remove(name)));
      if (next.phase() == MirroredTable.Phase.EQUAL) {
        rest(name, next, Comparators.max(LEAST_BETWEEN_PASSES, taken.multipliedBy(REST_PER_PASS)));
      } else if (progress.hasDiffered()) {
        rest(name, next, AFTER_TROUBLE);
      }
    }
  }

  private void rest(String name, MirroredTable table, Duration time) {
    rests.put(name, new Rest(table.phase(), System.nanoTime() + time.toNanos()));
  }

  private boolean isResting(String name, MirroredTable table) {
    Rest rest = rests.get(name);
    return rest != null
        && rest.phase() == table.phase()
        && System.nanoTime() - rest.untilNanos() < 0;
  }

  private static String subjectOf(String table) {
    return table + " cannot be copied or compared";
  }
}
