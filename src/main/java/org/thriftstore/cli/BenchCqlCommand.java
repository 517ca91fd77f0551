package org.thriftstore.cli;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.thriftstore.tool.bench.BenchPlan;
import org.thriftstore.tool.bench.Contender;
import org.thriftstore.tool.bench.CqlComparison;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Compares prepared CQL statements with those of a real Cassandra release. */
@Command(
    name = "cql",
    header = "Compare prepared single-row reads and writes with real Cassandra's.",
    description =
        "It uses the native protocol, takes about three minutes, and needs JDK 17 and Maven, which fetches the release.",
    footerHeading = "%nExamples:%n",
    footer = {"  thriftstore bench cql", "  thriftstore bench cql --connections 1 --batch-sync"})
final class BenchCqlCommand extends PrintingCommand {
  private static final String HEAP = "2G";
  private static final int VALUE_BYTES = 50;
  private static final int UNUSED_COLUMNS = 100;

  @Option(
      names = "--peer",
      paramLabel = "VERSION",
      description = "A release from 2.2 to 3.11. Default: ${DEFAULT-VALUE}.")
  private String peer = "2.2.19";

  @Option(names = "--no-peer", description = "Measure Thriftstore alone.")
  private boolean alone;

  @Option(names = "--batch-sync", description = "Sync each write before its reply.")
  private boolean batchSync;

  @Option(names = "--connections", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private int connections = 8;

  @Option(names = "--rows", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private int rows = 100_000;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "For each workload. Default: ${DEFAULT-VALUE}.")
  private int warmUpSeconds = 12;

  @Option(
      names = "--seconds",
      paramLabel = "SECONDS",
      description = "How long each workload is measured. Default: ${DEFAULT-VALUE}.")
  private int seconds = 5;

  @Override
  public Integer call() throws IOException {
    BenchPlan plan =
        new BenchPlan(
            Set.of(),
            connections,
            rows,
            UNUSED_COLUMNS,
            VALUE_BYTES,
            /* records= */ rows,
            Duration.ofSeconds(warmUpSeconds),
            Duration.ofSeconds(seconds));
    List<Contender> peers = alone ? List.of() : List.of(Contender.cassandra(peer, HEAP));
    Path directory = Files.createTempDirectory("thriftstore-bench-").toAbsolutePath();
    CqlComparison comparison = new CqlComparison(plan, directory, err());
    BenchCommand.print(
        out(),
        comparison.run(
            Contender.thriftstore(Main.class.getName(), HEAP, List.of()), peers, batchSync));
    MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    return 0;
  }
}
