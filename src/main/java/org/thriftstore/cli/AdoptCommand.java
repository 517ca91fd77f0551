package org.thriftstore.cli;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.ConfigurationFile;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.server.takeover.Adoption;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Surplus;
import org.thriftstore.tool.transfer.remote.Remote;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "adopt",
    header =
        "Take over the files of stopped Cassandra nodes, or snapshots, backups or loose SSTables.",
    description =
        "Reads any release from 0.6 to 3.11, reconciles the replicas, and writes a new data directory or loads a running server. The old files are only read.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore adopt --from node1 --from node2 --from node3 --data-dir var/app",
      "  thriftstore adopt --from /disk1/data,/ssd/commitlog --data-dir var/app",
      "  thriftstore adopt --from node1 --snapshot friday --backups --data-dir var/app",
      "  thriftstore adopt --from sstables --schema schema.cql --to gateway:9160"
    })
final class AdoptCommand extends PrintingCommand {
  @Option(
      names = "--from",
      paramLabel = "DIR",
      required = true,
      description =
          "One node's directory, or its directories between commas, or a folder of SSTables.")
  private List<String> from = new ArrayList<>();

  @Option(names = "--data-dir", paramLabel = "DIR", description = "The data directory to make.")
  private @Nullable Path dataDirectory;

  @Option(
      names = "--to",
      paramLabel = "HOST:PORT",
      converter = ServerOptions.ContactPoint.class,
      description = "The running server to load instead.")
  private @Nullable HostAndPort to;

  @Option(
      names = "--snapshot",
      paramLabel = "NAME",
      description = "Read this snapshot in place of the live files.")
  private @Nullable String snapshot;

  @Option(names = "--backups", description = "Read the incremental backups, after any --snapshot.")
  private boolean backups;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "The nodes' storage-conf.xml or cassandra.yaml, for the partitioner and 0.6's schema.")
  private @Nullable Path config;

  @Option(
      names = "--schema",
      paramLabel = "FILE",
      description =
          "A cassandra-cli or CQL script that makes the schema, for files that store none.")
  private List<Path> scripts = new ArrayList<>();

  @Option(
      names = "--partial",
      description = "Go on though the ring's other nodes hold part of the data.")
  private boolean partial;

  @Mixin private final ExclusionOptions exclusions = new ExclusionOptions();

  @Option(
      names = "--set-counters",
      description = "With --to: give counters that have other totals the files'.")
  private boolean setsCounters;

  @Option(names = "--merge", description = "With --to: accept the counters that have other totals.")
  private boolean merges;

  @Option(
      names = "--consistency",
      paramLabel = "LEVEL",
      description = "For the writes of --to. Default: ${DEFAULT-VALUE}.")
  private ConsistencyLevel consistency = ConsistencyLevel.QUORUM;

  @Mixin private final ConnectionOptions connection = new ConnectionOptions();

  @Override
  public Integer call() throws IOException {
    if (to == null && dataDirectory != null && !dataDirectory.toString().isEmpty()) {
      adoption().into(dataDirectory);
    } else if (to != null && dataDirectory == null) {
      Surplus otherTotals = Surplus.of(merges, setsCounters, "--set-counters");
      try (Remote target =
          new Remote(ThriftEndpoint.detect(to, connection.toClientOptions()), consistency)) {
        adoption().to(target, otherTotals);
      }
    } else {
      throw misuse("Give either --data-dir DIR or --to HOST:PORT");
    }
    return ExitCode.OK;
  }

  private Adoption adoption() throws IOException {
    List<List<Path>> nodes = from.stream().map(AdoptCommand::directories).toList();
    Report report = new Report(out(), err());
    return new Adoption(
        new Adoption.Request(
            nodes, snapshot, backups, configuration(nodes), scripts, exclusions.excluded, partial),
        Clock.systemUTC(),
        report);
  }

  private static List<Path> directories(String node) {
    return Files.isDirectory(Path.of(node))
        ? List.of(Path.of(node))
        : Splitter.on(',').splitToStream(node).map(Path::of).toList();
  }

  /** A node of 0.6 has its schema in that file alone, so it is looked for. */
  private @Nullable Configuration configuration(List<List<Path>> nodes) {
    Stream<Path> usual =
        Stream.of("storage-conf.xml", "conf/storage-conf.xml")
            .map(nodes.get(0).get(0)::resolve)
            .filter(Files::isRegularFile);
    return Stream.concat(Stream.ofNullable(config), usual)
        .findFirst()
        .map(
            file ->
                ConfigurationFile.at(file)
                    .read(new Overrides().standalone(true).listenAddress("127.0.0.1")))
        .orElse(null);
  }
}
