package org.thriftstore.server.takeover;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.node.FolderWalk;
import org.thriftstore.legacy.node.NodeFiles;
import org.thriftstore.legacy.node.Wishes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.rows.FoundSchema;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.Logins;
import org.thriftstore.store.mapdb.manifest.DataDirectories;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Surplus;
import org.thriftstore.tool.transfer.remote.Remote;

/**
 * Brings the files of any number of nodes, or snapshots, backups or loose SSTables, into one place.
 */
public final class Adoption {
  private final List<NodeFiles> nodes;
  private final List<Keyspace> configured;
  private final Conversion conversion;

  private final Clock clock;
  private final Report report;

  /**
   * What to adopt.
   *
   * @param nodes each node's directories
   * @param snapshot the name of one to read in place of the live files, or null
   * @param backups whether to read the incremental backups in place of the live files
   * @param configuration the nodes', or null
   * @param scripts make the schema, if neither the files nor the configuration have it
   * @param acceptsPart whether the nodes may hold only part of a ring's data
   */
  public record Request(
      List<List<Path>> nodes,
      @Nullable String snapshot,
      boolean backups,
      @Nullable Configuration configuration,
      List<Path> scripts,
      List<String> excluded,
      boolean acceptsPart) {}

  /**
   * Finds the files, and says what they hold.
   *
   * @throws OperatorException if they cannot be adopted as they are
   */
  public Adoption(Request request, Clock clock, Report report) throws IOException {

    this.clock = clock;
    this.report = report;
    nodes = NodeFiles.search(request.nodes(), request.snapshot(), request.backups());
    RunningCassandra.refuse(liveFiles());
    Configuration file = request.configuration();
    configured = file == null ? List.of() : file.keyspaces();
    Wishes wishes =
        new Wishes(
            file == null ? null : file.partitioner(),
            named -> declaredSchema(request.scripts(), named),
            request.excluded(),
            file != null && file.logins() instanceof Logins.InTables,
            request.acceptsPart());
    conversion = new Conversion(nodes, wishes, clock, report::line, report.progress());
    conversion.describe();
    if (!request.scripts().isEmpty() && conversion.holdings().hasStoredSchema()) {
      report.line("The schema is the one that the files store, so --schema is not used");
    }
    conversion.holdings().remarks().requireNoObstacle();
  }

  private List<Keyspace> declaredSchema(List<Path> scripts, Set<String> keyspacesOfFiles) {
    if (scripts.isEmpty()) {
      return configured;
    }
    report.line("Learning the schema by running --schema on a passing, empty server");
    return SchemaScripts.read(scripts, keyspacesOfFiles, clock);
  }

  private List<Path> liveFiles() {
    return nodes.stream().flatMap(node -> node.liveFiles().stream()).toList();
  }

  /** Makes a new data directory. */
  public void into(Path directory) throws IOException {
    if (DataDirectories.holdsStore(directory)) {
      throw new OperatorException(
          directory
              + " holds Thriftstore's data already. Give a new directory, or serve that one and load it with --to.");
    }
    if (!FolderWalk.liveFiles(List.of(directory), directory).isEmpty()) {
      throw new OperatorException(
          directory + " holds Cassandra's files, which are only read. Give a new directory.");
    }
    conversion.requireRoom(directory);
    conversion.writeStore(directory, configured, () -> RunningCassandra.refuse(liveFiles()));
    report.line(
        "Adopted. To serve it: thriftstore serve --data-dir "
            + directory
            + ", with your --config.");
  }

  /**
   * Loads a running server, which keeps its own users.
   *
   * @param otherTotals what to do with a counter that has another total there
   */
  public void to(Remote target, Surplus otherTotals) throws IOException {
    Map<String, Keyspace> all = conversion.holdings().keyspaces();
    Map<String, Keyspace> keyspaces = Maps.filterKeys(all, name -> !FoundSchema.isSystem(name));
    if (keyspaces.size() < all.size()) {
      report.line("Left out: the users in system_auth, with their passwords and permissions");
    }
    ServerLoad load = new ServerLoad(target, otherTotals, clock, report);
    load.writeSchema(keyspaces.values());
    try (Scratch scratch = Scratch.temporary()) {
      conversion.writeTables(new Catalog(keyspaces).storedTables(), scratch, load);
    }
    load.requireEqualCounters();
    report.line("Adopted into " + target + ".");
  }
}
