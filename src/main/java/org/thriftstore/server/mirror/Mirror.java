package org.thriftstore.server.mirror;

import com.google.common.base.Joiner;
import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.db.Database;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.transport.Service;
import org.thriftstore.server.control.ControlCommand;
import org.thriftstore.server.control.ControlSocket;
import org.thriftstore.server.control.StoreCommands;
import org.thriftstore.server.mirror.calls.MirrorService;
import org.thriftstore.server.mirror.repair.Caretaker;
import org.thriftstore.server.mirror.repair.SchemaFollower;
import org.thriftstore.server.mirror.state.MirrorParts;
import org.thriftstore.server.mirror.state.MirrorStage;
import org.thriftstore.server.mirror.state.MirroredTable;
import org.thriftstore.server.monitor.EngineView;
import org.thriftstore.server.monitor.Status;
import org.thriftstore.store.mapdb.disk.DirectoryLock;
import org.thriftstore.store.mapdb.disk.LocalDisk;

/** A server's mirror, from its start to its stop. docs/mirror.md has the design. */
public final class Mirror implements AutoCloseable {
  /** Each of these commands gives a {@link MirrorReport}. */
  public static final String STATUS = "mirror-status";

  /** Starts a new full comparison if nothing is in the way, and reports from before that. */
  public static final String COMPARE = "mirror-compare";

  public static final String SWITCH = "mirror-switch";
  public static final String BACK = "mirror-back";
  public static final String FINISH = "mirror-finish";

  /** The one argument that {@link #BACK} and {@link #FINISH} take. */
  public static final String FORCE = "force";

  private static final Logger LOG = LoggerFactory.getLogger(Mirror.class);

  private final MirrorParts parts;
  private final SchemaFollower schema;
  private final Caretaker caretaker;
  private final MirrorService service;
  private final Stages stages;
  private final Closer ownDirectory = Closer.create();
  private boolean isStarted;

  /**
   * Opens the state, and follows the schema if the old cluster is up.
   *
   * @param ours the service that would be on the port if there were no mirror
   * @param engines gives what runs clients' CQL, given the engine that works on cells
   */
  public Mirror(
      MirrorStart start,
      Database database,
      EngineView engine,
      Service ours,
      UnaryOperator<CqlEngine> engines) {
    try {
      if (database.settings().sharesStore()) {
        ownDirectory.register(
            DirectoryLock.take(new LocalDisk(), List.of(start.settings().directory())));
      }
      parts = MirrorParts.of(start.settings(), database, start.claim(database.store()));
      recover();
    } catch (IOException e) {
      releaseDirectory();
      throw new OperatorException("Cannot use " + start.settings().directory() + ": " + e, e);
    } catch (RuntimeException e) {
      releaseDirectory();
      throw e;
    }
    schema = new SchemaFollower(parts);
    caretaker = new Caretaker(parts, schema);
    service =
        new MirrorService(
            parts, schema, caretaker, ours, engines, start.configuration().limits().cql());
    stages = new Stages(parts, schema, caretaker, () -> Optional.ofNullable(engine.problem()));
    if (parts.state().stage() == MirrorStage.FOLLOWING) {
      schema.follow();
    }
  }

  /** After a crash a write may still be on its way, and the last notes may be missing. */
  private void recover() {
    boolean hasAllDoubts = parts.doubtLog().recover();
    if (!parts.state().isAtRest() || (!hasAllDoubts && !parts.state().tables().isEmpty())) {
      LOG.warn("The mirror was not stopped cleanly, so all rows will be compared again");
      parts.ledger().note(it -> it.changing(name -> true, MirroredTable::unproven));
      parts.doubts().unsettleEverything();
    } else if (parts.doubts().count() > 0) {
      parts.doubts().unsettleEverything();
    }
    // While the mirror was away, clients may have been pointed at the old cluster.
    parts
        .ledger()
        .commit(it -> it.changing(name -> !it.weLead(name), MirroredTable::unproven).atRest(false));
    parts.doubtLog().trim();
  }

  /** Starts the background work, and gives what the Thrift port is to serve. */
  public Service start() {
    isStarted = true;
    service.start();
    caretaker.start();
    LOG.info(
        "Mirroring {}; the stage is '{}'",
        Joiner.on(", ").join(parts.settings().nodes()),
        parts.state().stage().label());
    return service;
  }

  public Status.Mirroring figures() {
    return stages.report().figures();
  }

  /** Adds the mirror's commands to an engine's, whose copies it refuses until the data is whole. */
  public Map<String, ControlCommand> commandsWith(Map<String, ControlCommand> others) {
    Map<String, ControlCommand> commands = new HashMap<>(others);
    for (String copying : List.of(StoreCommands.SNAPSHOT, StoreCommands.LEND_SNAPSHOT)) {
      commands.computeIfPresent(copying, (name, command) -> onceFinished(command));
    }
    commands.put(STATUS, (arguments, asking) -> stages.report());
    commands.put(COMPARE, (arguments, asking) -> stages.compareAgain());
    commands.put(SWITCH, moving(force -> stages.switchOver()));
    commands.put(BACK, moving(stages::back));
    commands.put(FINISH, moving(stages::finish));
    return commands;
  }

  /** A gateway has no data directory, and so no socket but this one. */
  public void openSocket(Map<String, ControlCommand> others) {
    Path directory = parts.settings().directory();
    try {
      ownDirectory.register(ControlSocket.open(directory, commandsWith(others))::close);
    } catch (IOException e) {
      throw new OperatorException("Cannot make a socket in " + directory + ": " + e, e);
    }
  }

  private ControlCommand moving(Consumer<Boolean> move) {
    return (arguments, asking) -> {
      move.accept(arguments.contains(FORCE));
      return stages.report();
    };
  }

  private ControlCommand onceFinished(ControlCommand command) {
    return (arguments, asking) -> {
      if (parts.state().stage() != MirrorStage.FINISHED) {
        throw new OperatorException(
            "A copy of this data could not be served, as its mirror has not finished. Until then, back up the old cluster.");
      }
      return command.run(arguments, asking);
    };
  }

  /** Call it once the clients are gone, and before the store closes. It may be called again. */
  @Override
  public synchronized void close() {
    if (isStarted) {
      isStarted = false;
      caretaker.close();
      service.close();
      boolean isQuiet = parts.guard().isIdle() && !caretaker.isRunning();
      boolean isWhole =
          parts.doubtLog().close() && isQuiet && parts.doubts().hasEverythingSettled();
      parts.ledger().note(it -> it.stage() == MirrorStage.FINISHED ? it : it.atRest(isWhole));
      parts.ledger().save();
    }
    releaseDirectory();
  }

  private void releaseDirectory() {
    try {
      ownDirectory.close();
    } catch (IOException e) {
      LOG.warn("Cannot release the mirror's directory: {}", e.toString());
    }
  }
}
