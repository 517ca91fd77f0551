package org.thriftstore.server.mirror;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.db.Database;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.server.mirror.repair.Caretaker;
import org.thriftstore.server.mirror.repair.SchemaFollower;
import org.thriftstore.server.mirror.state.Doubts;
import org.thriftstore.server.mirror.state.Evidence;
import org.thriftstore.server.mirror.state.MirrorParts;
import org.thriftstore.server.mirror.state.MirrorStage;
import org.thriftstore.server.mirror.state.MirrorState;
import org.thriftstore.server.mirror.state.MirroredTable;
import org.thriftstore.server.mirror.state.MirroredTable.Phase;
import org.thriftstore.server.mirror.state.RowId;
import org.thriftstore.server.monitor.Status;
import org.thriftstore.tool.client.Printable;

/** Says whether the next stage is safe, and moves between the stages. */
final class Stages {
  private static final Logger LOG = LoggerFactory.getLogger(Stages.class);
  private static final int ATTEMPTS = 3;
  private static final int NAMES_SHOWN = 3;

  private final MirrorParts parts;
  private final SchemaFollower schema;
  private final Caretaker caretaker;
  private final Supplier<Optional<String>> ourProblem;

  Stages(
      MirrorParts parts,
      SchemaFollower schema,
      Caretaker caretaker,
      Supplier<Optional<String>> ourProblem) {
    this.parts = parts;
    this.schema = schema;
    this.caretaker = caretaker;
    this.ourProblem = ourProblem;
  }

  MirrorReport report() {
    MirrorState state = parts.state();
    Evidence evidence = parts.evidence();
    List<String> obstacles = state.stage() == MirrorStage.FINISHED ? List.of() : obstacles(state);
    int tables = state.tables().size();
    return new MirrorReport(
        new Status.Mirroring(
            state.stage().label(),
            obstacles.isEmpty(),
            tables,
            tables - tablesIn(Phase.COPYING, state).size(),
            tablesIn(Phase.EQUAL, state).size(),
            evidence.rowsCopied(),
            parts.doubts().count(),
            evidence.rowsDiffered(),
            evidence.readsCompared(),
            evidence.readsDiffered()),
        obstacles,
        evidence.latestDifferences(),
        state.stage() == MirrorStage.FINISHED
            ? List.of()
            : state.tables().keySet().stream().filter(it -> !parts.canLead(it)).toList());
  }

  private List<String> obstacles(MirrorState state) {
    List<String> obstacles = new ArrayList<>(unproven(state));
    obstacles.addAll(openDoubts(state));
    obstacles.addAll(parts.evidence().problems());
    List<String> strays =
        List.copyOf(Sets.difference(parts.evidence().strays(), state.tables().keySet()));
    if (!strays.isEmpty()) {
      obstacles.add(
          "Clients use what the mirror cannot see or serve, and --exclude does not name: "
              + Printable.escape(some(strays)));
    }
    ourProblem.get().ifPresent(problem -> obstacles.add("Our side is failing: " + problem));
    if (!caretaker.isRunning()) {
      obstacles.add("The mirror's repairs have stopped. See the log, and restart the server");
    }
    if (parts.settings().options().credentials() != null
        && !parts.database().access().requiresLogin()) {
      obstacles.add(
          "The old cluster needs a login, but this server would let anyone in. Configure its users");
    }
    return obstacles;
  }

  private static List<String> unproven(MirrorState state) {
    List<String> obstacles = new ArrayList<>(uncopied(state));
    List<String> comparing = tablesIn(Phase.COMPARING, state);
    if (!comparing.isEmpty()) {
      obstacles.add("No full comparison has yet found nothing in " + some(comparing));
    }
    return obstacles;
  }

  private static List<String> uncopied(MirrorState state) {
    List<String> copying = tablesIn(Phase.COPYING, state);
    if (copying.isEmpty()) {
      return List.of();
    }
    return List.of(
        (state.stage() == MirrorStage.FOLLOWING
                ? "The backfill is not done for "
                : "The old cluster may lack writes, and is being brought up to date, in ")
            + some(copying));
  }

  /** A few rows that are only waiting for their turn are none: a change of stage repairs them. */
  private List<String> openDoubts(MirrorState state) {
    Doubts doubts = parts.doubts();
    boolean allCount =
        doubts.count() > Caretaker.MAX_DOUBTS_AT_HANDOVER
            || !parts.old().isUp()
            || !doubts.hasEverythingSettled();
    List<RowId> open =
        doubts.matching(
            (id, doubt) -> allCount || doubt.failures() > 0 || !doubt.hasSettled(),
            NAMES_SHOWN + 1);
    if (open.isEmpty()) {
      return doubts.hasEverythingSettled()
          ? List.of()
          : List.of("A write whose outcome is unknown may still land");
    }
    return List.of(
        (state.stage() == MirrorStage.FOLLOWING
                ? "Rows are in doubt: "
                : "The old cluster may lack writes to rows in doubt: ")
            + some(open));
  }

  /** Forgets what comparisons have shown, so that the next result is newer than this moment. */
  MirrorReport compareAgain() {
    MirrorReport before = report();
    if (before.obstacles().isEmpty() && parts.state().stage() != MirrorStage.FINISHED) {
      schema.follow();
      parts.ledger().note(it -> it.changing(name -> true, MirroredTable::unproven));
    }
    return before;
  }

  void switchOver() {
    schema.follow();
    move(
        MirrorStage.FOLLOWING,
        MirrorStage.SWITCHED,
        this::obstacles,
        Stages::unproven,
        name -> true,
        state -> state.changing(parts::canLead, it -> it.ledByOld(false)));
  }

  /** A failure of our own side is no obstacle: it may be the very reason to go back. */
  void back(boolean force) {
    Function<MirrorState, List<String>> lacking = force ? Stages::uncopied : Stages::unproven;
    move(
        MirrorStage.SWITCHED,
        MirrorStage.FOLLOWING,
        state -> ImmutableList.copyOf(Iterables.concat(lacking.apply(state), openDoubts(state))),
        lacking,
        name -> parts.state().weLead(name),
        state -> state.changing(name -> true, it -> it.ledByOld(true)));
  }

  /** With force, only the tables that the old cluster answers for must be equal. */
  void finish(boolean force) {
    Function<MirrorState, List<String>> notOurs =
        state ->
            tablesIn(Phase.COPYING, state).stream()
                .filter(name -> !state.weLead(name))
                .map(name -> "The backfill is not done for " + name)
                .toList();
    if (!force) {
      schema.follow();
    }
    move(
        MirrorStage.SWITCHED,
        MirrorStage.FINISHED,
        force ? notOurs : this::obstacles,
        force ? notOurs : Stages::unproven,
        name -> !force || !parts.state().weLead(name),
        state -> state.atRest(false));
    MirrorStart.markWhole(parts.database().store(), parts.ledger());
  }

  /**
   * Changes the stage while no write and no definition is under way.
   *
   * @param lastObstacles asked again at the very moment of the change, of the state alone
   */
  private void move(
      MirrorStage from,
      MirrorStage to,
      Function<MirrorState, List<String>> obstacles,
      Function<MirrorState, List<String>> lastObstacles,
      Predicate<String> mustBeEqual,
      UnaryOperator<MirrorState> change) {
    schema.exclusively(
        () -> {
          MirrorStage now = parts.state().stage();
          if (now != from) {
            throw new OperatorException(
                "Refused: the stage is '%s', and this needs '%s'."
                    .formatted(now.label(), from.label()));
          }
          for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            requireNone(obstacles.apply(parts.state()));
            if (to == MirrorStage.SWITCHED) {
              mark(to);
            }
            UnaryOperator<MirrorState> checked =
                state -> {
                  requireNone(lastObstacles.apply(state));
                  return change.apply(state).withStage(to);
                };
            if (caretaker.handOver(RowId.EVERYTHING, mustBeEqual, checked)) {
              if (to == MirrorStage.FOLLOWING) {
                mark(to);
              }
              LOG.info("The mirror's stage is now '{}'", to.label());
              return;
            }
          }
          throw new OperatorException(
              "Refused: the last rows in doubt could not be repaired while writes waited. See `mirror status`, and try again.");
        });
  }

  /** So that a copy of the data from before a switch is never taken for that from after it. */
  private void mark(MirrorStage stage) {
    Database database = parts.database();
    try {
      if (!database.settings().sharesStore()) {
        database.store().changeCatalog(it -> it.withMirrorStage(stage.label()));
      }
    } catch (RequestException e) {
      if (stage == MirrorStage.SWITCHED) {
        throw e;
      }
    }
  }

  private static void requireNone(List<String> obstacles) {
    if (!obstacles.isEmpty()) {
      throw new OperatorException("Refused. " + String.join(". ", obstacles) + ".");
    }
  }

  private static List<String> tablesIn(Phase phase, MirrorState state) {
    return List.copyOf(Maps.filterValues(state.tables(), it -> it.phase() == phase).keySet());
  }

  private static String some(List<?> names) {
    return Joiner.on(", ").join(Iterables.limit(names, NAMES_SHOWN))
        + (names.size() > NAMES_SHOWN ? " and more" : "");
  }
}
