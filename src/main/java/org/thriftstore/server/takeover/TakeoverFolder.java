package org.thriftstore.server.takeover;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.thriftstore.server.config.Engine;
import org.thriftstore.store.mapdb.backup.BackupState;
import org.thriftstore.store.mapdb.manifest.DataDirectories;

/**
 * Where the data that was taken over is kept. For the data directory {@code data} that is {@code
 * data-thriftstore} beside it, out of the way of whoever deletes the old files. If the place beside
 * it is on another disk or cannot be written, it is a folder of that name inside it.
 */
public final class TakeoverFolder {
  private static final String SUFFIX = "-thriftstore";

  private TakeoverFolder() {}

  /** The folder that a finished takeover has left, unless the engine has data of its own. */
  public static Optional<Path> finished(Engine.Embedded engine) {
    return candidates(engine).filter(DataDirectories::holdsStore).findFirst();
  }

  /** The engine on that folder, with its log inside, or else the same engine. */
  public static Engine.Embedded inPlaceOf(Engine.Embedded engine) {
    return finished(engine)
        .map(
            folder ->
                new Engine.Embedded(
                    List.of(folder),
                    null,
                    engine.syncPeriod(),
                    engine.memtableBytes(),
                    engine.autoSnapshot(),
                    engine.snapshotLifetime()))
        .orElse(engine);
  }

  /** What a backup of a data directory must hold besides the store, if a takeover made it. */
  public static List<Path> receiptsIn(Path folder) {
    return Stream.of(folder.resolve(Receipt.NAME)).filter(Files::exists).toList();
  }

  /** Where a server with this engine will look for that state, if it is of such a folder. */
  public static Optional<Path> placeFor(BackupState state, Engine engine) throws IOException {
    return engine instanceof Engine.Embedded embedded
            && mayApply(embedded)
            && state.hasFile(Receipt.NAME)
        ? Optional.of(choose(embedded))
        : Optional.empty();
  }

  /** The folder of a takeover that was cut short. */
  static Optional<Path> unfinished(Engine.Embedded engine) {
    return candidates(engine).filter(Files::isDirectory).findFirst();
  }

  /**
   * Whether the directories could be Cassandra's. With {@code --data-dir} there is no commit log
   * directory, so it is not known whether the SSTables are all that a node had.
   */
  static boolean mayApply(Engine.Embedded engine) {
    return engine.commitLogDirectory() != null
        && engine.dataDirectories().stream().noneMatch(DataDirectories::holdsStore);
  }

  static Path choose(Engine.Embedded engine) throws IOException {
    Optional<Path> begun = unfinished(engine);
    if (begun.isPresent()) {
      return begun.get();
    }
    Path data = absolute(engine.dataDirectories().get(0));
    Path parent = data.resolveSibling("");
    boolean fitsBeside =
        !Files.isWritable(data)
            || (Files.isWritable(parent)
                && Files.getFileStore(parent).equals(Files.getFileStore(data)));
    return fitsBeside ? beside(data) : inside(data);
  }

  private static Stream<Path> candidates(Engine.Embedded engine) {
    return mayApply(engine)
        ? engine.dataDirectories().stream()
            .map(TakeoverFolder::absolute)
            .flatMap(data -> Stream.of(beside(data), inside(data)))
        : Stream.empty();
  }

  private static Path beside(Path data) {
    return data.resolveSibling(data.getFileName() + SUFFIX);
  }

  private static Path inside(Path data) {
    return data.resolve(data.getFileName() + SUFFIX);
  }

  private static Path absolute(Path directory) {
    return directory.toAbsolutePath().normalize();
  }
}
