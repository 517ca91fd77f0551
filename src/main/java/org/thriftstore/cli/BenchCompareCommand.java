package org.thriftstore.cli;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.thriftstore.tool.bench.BenchPlan;
import org.thriftstore.tool.bench.Comparison;
import org.thriftstore.tool.bench.Contender;
import org.thriftstore.tool.bench.Phase;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Compares Thriftstore with real Cassandra releases. */
@Command(
    name = "compare",
    header = "Run Thriftstore and real Cassandra releases in turn, and print the ratios.",
    description = {
      "It takes about eight minutes, and needs JDK 17 and Maven, which fetches the releases."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore bench compare",
      "  thriftstore bench compare --peers 2.2.19 --phases files --workloads get,slice",
      "  thriftstore bench compare --no-peers --phases writes,synced"
    })
final class BenchCompareCommand extends PrintingCommand {
  @Option(
      names = "--peers",
      split = ",",
      paramLabel = "VERSION",
      description = "Releases from 1.2 to 3.11. Default: 1.2.19,2.2.19.")
  private List<String> peers = new ArrayList<>(List.of("1.2.19", "2.2.19"));

  @Option(names = "--no-peers", description = "Measure Thriftstore alone.")
  private boolean alone;

  @Option(
      names = "--phases",
      split = ",",
      paramLabel = "NAME",
      description =
          "Any of start (first answer and memory), memtable (reads of data just loaded), files (reads after a restart),"
              + " writes, records (many small rows), disk (bytes after a clean stop), synced (inserts with batch sync)"
              + " and schema (truncate and drop). Default: files,writes,records,disk.")
  private Set<Phase> phases = EnumSet.of(Phase.FILES, Phase.WRITES, Phase.RECORDS, Phase.DISK);

  @Option(
      names = "--heap",
      paramLabel = "SIZE",
      description = "Of every server. Default: ${DEFAULT-VALUE}.")
  private String heap = "2G";

  @Option(
      names = "--jvm-option",
      paramLabel = "OPTION",
      description = "For Thriftstore's JVM, such as a profiler's. May be repeated.")
  private List<String> jvmOptions = new ArrayList<>();

  @Option(
      names = "--work-dir",
      paramLabel = "DIR",
      description =
          "Where the servers' data goes, until the run has succeeded. Default: ${DEFAULT-VALUE}.")
  private Path workDirectory = Path.of(System.getProperty("java.io.tmpdir"));

  @Mixin private final PlanOptions planOptions = new PlanOptions(1_000_000, 1.5);

  @Override
  public Integer call() throws IOException {
    BenchPlan plan = planOptions.toPlan();
    List<Contender> contenders =
        alone
            ? List.of()
            : peers.stream().map(version -> Contender.cassandra(version, heap)).toList();
    Path directory =
        Files.createTempDirectory(workDirectory.toAbsolutePath(), "thriftstore-bench-");

    Comparison comparison = new Comparison(plan, phases, directory, err(), Clock.systemUTC());
    BenchCommand.print(
        out(),
        comparison.run(Contender.thriftstore(Main.class.getName(), heap, jvmOptions), contenders));
    MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    return 0;
  }
}
