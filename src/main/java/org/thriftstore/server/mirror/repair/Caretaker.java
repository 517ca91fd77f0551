package org.thriftstore.server.mirror.repair;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.mirror.state.Chore;
import org.thriftstore.server.mirror.state.MirrorParts;
import org.thriftstore.server.mirror.state.MirrorStage;
import org.thriftstore.server.mirror.state.MirrorState;
import org.thriftstore.server.mirror.state.MirroredTable;
import org.thriftstore.server.mirror.state.RowGuard;
import org.thriftstore.server.mirror.state.RowId;
import org.thriftstore.tool.transfer.PlacedCell;

/**
 * The one thread that repairs rows in doubt, copies and compares. A change of which side leads
 * takes its place for a moment, so that no repair ever runs the wrong way.
 */
public final class Caretaker implements AutoCloseable {
  /** More rows in doubt than this would hold writes up for too long at a change of stage. */
  public static final int MAX_DOUBTS_AT_HANDOVER = 1000;

  private static final String SUBJECT = "Rows in doubt cannot be repaired";
  private static final Duration IDLE = Duration.ofMillis(20);
  private static final Duration AFTER_FAILURE = Duration.ofMillis(500);
  private static final Duration HICCUP = Duration.ofSeconds(1);
  private static final Duration SCHEMA_PERIOD = Duration.ofSeconds(30);
  private static final Duration LONGEST_WAIT_FOR_TURN = Duration.ofSeconds(30);
  private static final Duration BRIEF_WAIT_FOR_TURN = Duration.ofSeconds(3);
  private static final int ROWS_PER_REPAIR = 256;
  private static final int CELLS_BETWEEN_RESTS = 50_000;

  private final MirrorParts parts;
  private final SchemaFollower schema;
  private final RowRepairs repairs;
  private final Sweep sweep;
  private final Chore chore = new Chore();
  private final ReentrantLock turn = new ReentrantLock(true);
  private final BlockingQueue<RowId> suspects = new ArrayBlockingQueue<>(ROWS_PER_REPAIR);
  private long repairAt = System.nanoTime();
  private long sweepAt = repairAt;
  private long schemaAt = repairAt - AFTER_FAILURE.toNanos();
  private int sweptCells;

  public Caretaker(MirrorParts parts, SchemaFollower schema) {
    this.parts = parts;
    this.schema = schema;
    this.repairs = new RowRepairs(parts);
    this.sweep = new Sweep(parts, repairs);
  }

  public void start() {
    chore.start("repairs", this::step);
  }

  public boolean isRunning() {
    return chore.isRunning();
  }

  /** Has the row compared soon, if there is room. */
  public void suspect(RowId row) {
    boolean unused = suspects.offer(row);
  }

  /** Runs an action between two steps or, if a step is slow, beside it. */
  public void betweenSteps(Runnable action) {
    boolean hasTurn = Uninterruptibles.tryLockUninterruptibly(turn, BRIEF_WAIT_FOR_TURN);
    try {
      action.run();
    } finally {
      if (hasTurn) {
        turn.unlock();
      }
    }
  }

  private Duration step() {
    if (isDue(schemaAt + (schema.isBehind() ? AFTER_FAILURE : SCHEMA_PERIOD).toNanos())) {
      schema.follow();
      schemaAt = System.nanoTime();
    }
    turn.lock();
    try {
      if (parts.state().stage() == MirrorStage.FINISHED) {
        repairs.disconnect();
        return SCHEMA_PERIOD;
      }
      if (!parts.old().isUp()) {
        repairs.disconnect();
        repairs.connect();
        // A node that was frozen now runs the writes that were waiting for it.
        if (parts.old().cameBack().compareTo(HICCUP) > 0) {
          parts.doubts().unsettleEverything();
        }
      }
      boolean hasMore = parts.doubts().hasEverythingSettled() && work();
      return hasMore ? Duration.ZERO : IDLE;
    } catch (RuntimeException e) {
      parts.evidence().problem(SUBJECT, e);
      repairs.disconnect();
      return AFTER_FAILURE;
    } finally {
      turn.unlock();
    }
  }

  private boolean work() {
    boolean hasMore = false;
    if (isDue(repairAt)) {
      long start = System.nanoTime();
      List<RowId> due = parts.doubts().due(ROWS_PER_REPAIR);
      repairs.repair(due, this::watch);
      hasMore = due.size() == ROWS_PER_REPAIR;
      // Resting lets the writes to a busy row share one repair, and seldom find it claimed.
      long end = System.nanoTime();
      repairAt = hasMore ? end : end + IDLE.toNanos() + 2 * (end - start);
      if (!due.isEmpty() || parts.doubts().count() == 0) {
        parts.evidence().solved(SUBJECT);
      }
    }
    RowId suspect = suspects.poll();
    TablePair pair = suspect == null ? null : repairs.pairOf(suspect.table());
    if (suspect != null && pair != null) {
      repairs.compare(pair, List.of(suspect.key()), this::watch);
    }
    if (isDue(sweepAt)) {
      int rows = sweep.step(this::pace);
      sweepAt = System.nanoTime() + timeFor(Math.max(rows, sweptCells)).toNanos();
      sweptCells = 0;
      hasMore |= rows >= 0 && sweepAt - System.nanoTime() < IDLE.toNanos();
    }
    reassignTables(name -> !parts.doubts().covers(RowId.whole(name)));
    return hasMore;
  }

  /**
   * Gives the old cluster each table that a definition has just put beyond our repairs, before its
   * client can write what could not be sent there. It never throws: a later step tries again.
   */
  public void reassignTables() {
    try {
      reassignTables(name -> parts.state().weLead(name));
    } catch (RuntimeException e) {
      parts.evidence().problem(SUBJECT, e);
    }
  }

  /** After the switch, each table that has proved equal goes to the side that can answer for it. */
  private void reassignTables(Predicate<String> names) {
    MirrorState state = parts.state();
    if (state.stage() == MirrorStage.SWITCHED) {
      state
          .tables()
          .forEach(
              (name, table) -> {
                if (isMisplaced(name, table) && names.test(name)) {
                  handOver(
                      RowId.whole(name),
                      name::equals,
                      now ->
                          now.changing(
                              name::equals,
                              it -> isMisplaced(name, it) ? it.ledByOld(!it.oldLeads()) : it));
                }
              });
    }
  }

  private boolean isMisplaced(String name, MirroredTable table) {
    return table.phase() == MirroredTable.Phase.EQUAL
        && parts.table(name) != null
        && table.oldLeads() == parts.canLead(name);
  }

  /**
   * Holds back writes, repairs the last rows in doubt, and commits a change of who leads.
   *
   * @param scope a table, or everything
   * @param mustBeEqual the tables that may have no row in doubt
   * @param change may throw to refuse
   * @return false, with nothing changed, if that took too long or a row stayed in doubt
   */
  public boolean handOver(
      RowId scope, Predicate<String> mustBeEqual, UnaryOperator<MirrorState> change) {
    if (!Uninterruptibles.tryLockUninterruptibly(turn, LONGEST_WAIT_FOR_TURN)) {
      return false;
    }
    try {
      Supplier<List<RowId>> open =
          () ->
              parts
                  .doubts()
                  .matching((id, doubt) -> mustBeEqual.test(id.table()), MAX_DOUBTS_AT_HANDOVER);
      repairs.repair(open.get(), this::watch);
      try (RowGuard.Claim claim = parts.guard().claim(List.of(scope))) {
        if (claim.holds(scope)) {
          repairs.repair(open.get(), this::watch);
        }
        return open.get().isEmpty() && claim.runIfHeld(() -> parts.ledger().commit(change));
      }
    } finally {
      turn.unlock();
    }
  }

  private void watch(PlacedCell placed) {
    if (!chore.rest(Duration.ZERO)) {
      throw new OperatorException("the server is stopping");
    }
  }

  /** A page rests when it is over, and holds no claim. Only one of wide rows rests on the way. */
  private void pace(PlacedCell placed) {
    watch(placed);
    if (++sweptCells == CELLS_BETWEEN_RESTS) {
      chore.rest(timeFor(sweptCells));
      sweptCells = 0;
    }
  }

  private Duration timeFor(int cells) {
    return Duration.ofSeconds(cells).dividedBy(parts.settings().columnsPerSecond());
  }

  private static boolean isDue(long nanos) {
    return System.nanoTime() - nanos >= 0;
  }

  @Override
  public void close() {
    chore.close();
    if (turn.tryLock()) {
      try {
        repairs.disconnect();
      } finally {
        turn.unlock();
      }
    }
  }
}
