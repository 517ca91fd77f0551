package org.thriftstore.server.mirror.calls;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.transport.Reply;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.server.mirror.repair.Caretaker;
import org.thriftstore.server.mirror.state.MirrorParts;
import org.thriftstore.server.mirror.state.MirrorStage;
import org.thriftstore.server.mirror.state.MirrorState;
import org.thriftstore.server.mirror.state.RowGuard;
import org.thriftstore.server.mirror.state.RowId;
import org.thriftstore.store.RowMutation;

/** One client's writes. Each goes to the side that leads, and then is repeated or put in doubt. */
final class ClientWrites implements AutoCloseable {
  /** After the switch, a client waits no longer than this for a side that does not answer it. */
  private static final Duration REPEAT_TIMEOUT = Duration.ofSeconds(2);

  private static final String UNTOLD = "its rows cannot be told, so the family is copied again";

  private final MirrorParts parts;
  private final Applier applier;
  private final Caretaker caretaker;
  private final OldLink old;
  private final OldLink repeats;
  private final OurLink ours;
  private final OurLink rehearsal;

  ClientWrites(
      MirrorParts parts,
      Applier applier,
      Caretaker caretaker,
      OldLink old,
      OurLink ours,
      OurLink rehearsal) {
    this.parts = parts;
    this.applier = applier;
    this.caretaker = caretaker;
    this.old = old;
    this.repeats = new OldLink(parts.old(), REPEAT_TIMEOUT);
    this.ours = ours;
    this.rehearsal = rehearsal;
  }

  void write(ClientState client, Errand errand, Reply reply) {
    RehearsedWrite write = RehearsedWrite.of(rehearsal, client, errand, parts.old());
    if (write.rows() == null) {
      parts.doubtLog().whileNoted(errand.tables(), () -> write(client, errand, write, reply));
    } else {
      write(client, errand, write, reply);
    }
  }

  private void write(ClientState client, Errand errand, RehearsedWrite write, Reply reply) {
    List<RowId> rows = rowsOf(write);
    Set<String> tables =
        errand.gist() == null ? errand.tables() : withTablesOf(rows, errand.tables());
    RowGuard.Pass pass = parts.guard().enter(rows, tables);
    boolean isHandedOn = false;
    try {
      // Who leads cannot change while the pass is held.
      MirrorState state = parts.state();
      if (state.stage() == MirrorStage.FINISHED) {
        ours.call(client, errand, reply);
        return;
      }
      parts.doubtLog().noteAhead(rows);
      if (Iterables.any(tables, state::weLead)) {
        lead(client, errand, write, pass, !Iterables.all(tables, state::weLead), reply);
      } else {
        isHandedOn = follow(client, errand, write, pass, reply);
      }
    } finally {
      if (!isHandedOn) {
        pass.close();
      }
    }
  }

  /** A statement's rehearsal may have found a table that its text did not show. */
  private static Set<String> withTablesOf(List<RowId> rows, Set<String> named) {
    Set<String> tables = new HashSet<>(named);
    rows.forEach(row -> tables.add(row.table()));
    return tables;
  }

  /** Says whether the applier now has the pass. */
  private boolean follow(
      ClientState client, Errand errand, RehearsedWrite write, RowGuard.Pass pass, Reply reply) {
    attempt(old, client, errand, write, reply);
    errand.tables().forEach(parts::noteUse);
    if (write.refusal() != null) {
      errand.tables().stream()
          .filter(parts.state().tables()::containsKey)
          .findFirst()
          .map(it -> Iterables.find(rowsOf(write), row -> row.table().equals(it), RowId.whole(it)))
          .ifPresent(
              row ->
                  parts
                      .evidence()
                      .differs(errand.callName(), row, "we refuse it: " + write.refusal()));
    }
    List<RowMutation> mutations = write.mutations();
    if (write.landsLate()) {
      doubt(client, errand, write, true);
    }
    if (mutations != null && pass.mayFollow() && applier.offer(pass, mutations)) {
      return true;
    }
    doubt(client, errand, write, false);
    return false;
  }

  /**
   * Writes here, and then to the old cluster.
   *
   * @param isMixed whether the old cluster still answers for some of its tables, and so must accept
   */
  private void lead(
      ClientState client,
      Errand errand,
      RehearsedWrite write,
      RowGuard.Pass pass,
      boolean isMixed,
      Reply reply) {
    List<RowMutation> mutations = write.mutations();
    if (isMixed && (mutations == null || !pass.mayFollow())) {
      throw new RequestException(
          RequestException.Kind.UNAVAILABLE,
          "This batch spans tables that the old cluster still answers for, and others. Send it in two parts");
    }
    boolean isRepeated =
        isMixed
            || (mutations != null
                && pass.mayFollow()
                && parts.old().isUp()
                && mutations.stream().allMatch(it -> RehearsedWrite.mayRepeat(it, parts)));
    attempt(ours, client, errand, write, reply);
    if (!isRepeated) {
      doubt(client, errand, write, false);
      return;
    }
    try {
      (isMixed ? old : repeats).call(client, errand, new CapturedReply().reply());
      if (isMixed || write.landsLate()) {
        doubt(client, errand, write, write.landsLate());
      }
    } catch (RuntimeException e) {
      doubt(client, errand, write, !isRefusal(e));
      if (isMixed) {
        throw new RequestException(
            RequestException.Kind.OUTCOME_UNKNOWN,
            "The old cluster did not take its part of the batch",
            e);
      }
    }
  }

  private void attempt(
      SideLink leader, ClientState client, Errand errand, RehearsedWrite write, Reply reply) {
    try {
      leader.call(client, errand, reply);
    } catch (RuntimeException | Error e) {
      if (!isRefusal(e)) {
        doubt(client, errand, write, true);
      }
      throw e;
    }
  }

  private void doubt(
      ClientState client, Errand errand, RehearsedWrite write, boolean mayLandLater) {
    if (write.rows() == null || makesItsKey(client, errand, write)) {
      doubtWhole(errand, mayLandLater);
      if (write.refusal() == null) {
        errand.tables().stream()
            .filter(parts.state().tables()::containsKey)
            .forEach(
                table -> parts.evidence().differs(errand.callName(), RowId.whole(table), UNTOLD));
      }
    } else if (mayLandLater) {
      parts.doubts().addUnsettled(rowsOf(write));
    } else {
      parts.doubts().add(rowsOf(write));
    }
  }

  /** A key such as {@code now()} is another in each run, so the rehearsal named the wrong row. */
  private boolean makesItsKey(ClientState client, Errand errand, RehearsedWrite write) {
    CqlGist gist = errand.gist();
    return gist != null
        && !gist.isRepeatable()
        && !Objects.equals(
            write.rows(), RehearsedWrite.of(rehearsal, client, errand, parts.old()).rows());
  }

  private void doubtWhole(Errand errand, boolean mayLandLater) {
    if (errand.tables().stream().anyMatch(parts.state().tables()::containsKey)) {
      if (mayLandLater) {
        parts.doubts().unsettleEverything();
      }
      parts.ledger().doubtWhole(errand.tables());
    }
  }

  private List<RowId> rowsOf(RehearsedWrite write) {
    List<RowId> rows = new ArrayList<>(requireNonNullElse(write.rows(), List.of()));
    rows.removeIf(it -> it.isWhole() || !parts.isWanted(it.table()));
    return rows;
  }

  /**
   * Whether nothing was applied. Cassandra may have applied a part before it says "unavailable".
   */
  private static boolean isRefusal(Throwable failure) {
    if (failure instanceof ThriftException answer) {
      return answer.fault() == Fault.INVALID_REQUEST;
    }
    return failure instanceof RequestException refusal
        && switch (refusal.kind()) {
          case INVALID, SYNTAX, UNAUTHORIZED, BAD_CREDENTIALS, UNAVAILABLE -> true;
          default -> false;
        };
  }

  /** Truncates both sides. The table is then copied again, which mends whatever raced with that. */
  void truncate(ClientState client, Errand errand, Reply reply) {
    String name = errand.table();
    caretaker.betweenSteps(
        () -> {
          RowGuard.Claim claim = parts.guard().claim(List.of(RowId.whole(name)));
          try (claim) {
            parts
                .doubtLog()
                .whileNoted(errand.tables(), () -> truncate(client, errand, name, reply));
          } finally {
            parts.guard().touchEverything();
          }
        });
  }

  private void truncate(ClientState client, Errand errand, String name, Reply reply) {
    boolean weLead = parts.state().weLead(name);
    try {
      (weLead ? ours : old).call(client, errand, reply);
    } catch (RuntimeException e) {
      if (!isRefusal(e)) {
        doubtWhole(errand, true);
      }
      throw e;
    }
    Table table = parts.table(name);
    if (table == null || parts.state().stage() == MirrorStage.FINISHED) {
      return;
    }
    doubtWhole(errand, false);
    try {
      if (weLead) {
        old.call(client, errand, new CapturedReply().reply());
      } else {
        parts.database().store().truncate(table);
      }
      doubtWhole(errand, false);
    } catch (RuntimeException e) {
      doubtWhole(errand, !isRefusal(e));
    }
  }

  @Override
  public void close() {
    repeats.close();
  }
}
