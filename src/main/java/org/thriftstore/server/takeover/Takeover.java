package org.thriftstore.server.takeover;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.thriftstore.legacy.node.FolderWalk;
import org.thriftstore.legacy.node.NodeFiles;
import org.thriftstore.legacy.node.Wishes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.Engine;
import org.thriftstore.server.config.Logins;

/** The first start of a server whose configuration names the directories of a Cassandra node. */
public final class Takeover {
  private final Configuration configuration;
  private final List<String> excluded;
  private final Clock clock;
  private final Consumer<String> log;
  private final PrintWriter progress;

  /**
   * Prepares to look at the configuration's directories.
   *
   * @param excluded the keyspaces, parts of them and files to go without
   */
  public Takeover(
      Configuration configuration,
      List<String> excluded,
      Clock clock,
      Consumer<String> log,
      PrintWriter progress) {
    this.configuration = configuration;
    this.excluded = excluded;
    this.clock = clock;
    this.log = log;
    this.progress = progress;
  }

  /**
   * Takes the data over if there is any, and that has not been done. A server can then be started.
   *
   * @throws OperatorException with the cause and the choices
   */
  public void run() throws IOException {
    proceed(true);
  }

  /** Says what {@link #run} would do, and refuses what it would refuse before reading any row. */
  public void rehearse() throws IOException {
    proceed(false);
  }

  private void proceed(boolean writes) throws IOException {
    if (!(configuration.engine() instanceof Engine.Embedded engine)
        || !TakeoverFolder.mayApply(engine)) {
      return;
    }
    List<Path> files = oldFiles(engine);
    Optional<Path> finished = TakeoverFolder.finished(engine);
    if (finished.isPresent()) {
      requireUnchanged(finished.get(), files);
      log.accept("Cassandra's files have been taken over, into " + finished.get());
    } else if (!files.isEmpty()) {
      takeOver(engine, files, writes);
    } else if (TakeoverFolder.unfinished(engine).isPresent()) {
      throw new OperatorException(
          "The takeover into %s was not finished, and Cassandra's files are gone. Put them back, or delete that folder to start empty."
              .formatted(TakeoverFolder.unfinished(engine).orElseThrow()));
    }
  }

  private static List<Path> oldFiles(Engine.Embedded engine) {
    return FolderWalk.liveFiles(
        engine.dataDirectories(), requireNonNull(engine.commitLogDirectory()));
  }

  private static void requireUnchanged(Path folder, List<Path> files) throws IOException {
    Optional<Path> changed = Receipt.in(folder).orElse(new Receipt(Map.of())).firstChanged(files);
    if (changed.isPresent()) {
      throw new OperatorException(
          ("Cassandra has changed its files since they were taken over (%s is new or different), so each side may have writes that the other lacks."
                  + " To serve Thriftstore's data as it is, add --data-dir %s, or move Cassandra's files away."
                  + " To take them over again, without what was written to Thriftstore, stop Cassandra and move %2$s away.")
              .formatted(changed.get(), folder));
    }
  }

  private void takeOver(Engine.Embedded engine, List<Path> files, boolean writes)
      throws IOException {
    if (writes) {
      RunningCassandra.refuse(files);
    }
    Receipt receipt = Receipt.of(writes ? files : List.of());
    Conversion conversion = new Conversion(List.of(nodeOf(engine)), wishes(), clock, log, progress);
    conversion.describe();
    conversion.holdings().remarks().requireNoObstacle();
    Path folder = TakeoverFolder.choose(engine);
    conversion.requireRoom(folder);
    if (!writes) {
      log.accept("The first start will take them over, into " + folder);
      RunningCassandra.refuse(files);
      return;
    }
    log.accept("Taking them over, into " + folder + ". The old files are only read.");
    conversion.writeStore(
        folder,
        configuration.keyspaces(),
        () -> {
          Optional<Path> changed = receipt.firstChanged(oldFiles(engine));
          if (changed.isPresent()) {
            throw new OperatorException(
                changed.get()
                    + " was written during the takeover. Stop Cassandra, and start again.");
          }
          receipt.writeTo(folder);
        });
    log.accept(
        "Taken over. The data is now in "
            + folder
            + ", which must be kept; Cassandra's own files are needed only to go back.");
  }

  private static NodeFiles nodeOf(Engine.Embedded engine) {
    return NodeFiles.of(engine.dataDirectories(), requireNonNull(engine.commitLogDirectory()));
  }

  private Wishes wishes() {
    return new Wishes(
        configuration.partitioner(),
        named -> configuration.keyspaces(),
        excluded,
        configuration.logins() instanceof Logins.InTables,
        false);
  }
}
