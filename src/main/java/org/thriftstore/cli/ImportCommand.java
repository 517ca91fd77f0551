package org.thriftstore.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.Surplus;
import org.thriftstore.tool.transfer.TableSelection;
import org.thriftstore.tool.transfer.dataset.UnitDataset;
import org.thriftstore.tool.transfer.dump.DumpImporter;
import org.thriftstore.tool.transfer.dump.DumpStyle;
import org.thriftstore.tool.transfer.export.Importer;
import org.thriftstore.tool.transfer.remote.Remote;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    header = "Load an export, a cassandra-unit dataset or sstable2json output.",
    description =
        "A file is checked before any of it is written, and importing it again is safe. For"
            + " sstable2json output, the column family must exist with the types that it had.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore import --to 127.0.0.1:9160 all.jsonl",
      "  gunzip < shop.jsonl.gz | thriftstore import --to new-db -",
      "  thriftstore import --to new-db --column-family Shop.Users Users-*.json"
    })
final class ImportCommand implements Callable<Integer> {
  @Option(names = "--to", paramLabel = "HOST:PORT", required = true, description = "The target.")
  private String to = "";

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "A file, or - for standard input.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--column-family",
      paramLabel = "KEYSPACE.FAMILY",
      description = "The files are sstable2json output of this column family.")
  private @Nullable String family;

  @Option(
      names = "--release",
      paramLabel = "VERSION",
      description = "The Cassandra whose sstable2json wrote them, where that cannot be told: 0.6.")
  private @Nullable String release;

  @Option(
      names = "--round-dates",
      description = "Take the dates of sstable2json output, which lack their milliseconds.")
  private boolean roundsDates;

  @Option(
      names = "--set-counters",
      description = "Give counters that have other totals the export's.")
  private boolean setsCounters;

  @Option(names = "--merge", description = "Accept the counters that have other totals.")
  private boolean merges;

  @Option(
      names = "--ttl-from-timestamps",
      description =
          "Trust the times of expiry that release 0.1.0 guessed from timestamps for its exports.")
  private boolean trustsGuesses;

  @Mixin private final TransferOptions options = new TransferOptions();

  @Override
  public Integer call() throws IOException {
    Expiry expiry =
        new Expiry(
            Clock.systemUTC(), trustsGuesses ? Expiry.Method.ASK_OR_GUESS : Expiry.Method.ASK);
    Surplus otherTotals = Surplus.of(merges, setsCounters, "--set-counters");
    Set<DumpStyle> styles = DumpStyle.ofRelease(release);
    TableSelection selection = options.selection();
    if (family == null && release != null) {
      throw new OperatorException("--release is for sstable2json output: add --column-family");
    }
    try (Remote target = options.connect(to)) {
      if (family != null) {
        boolean isQualified = family.contains(".") || selection.only().size() != 1;
        new DumpImporter(target, expiry.clock(), roundsDates, options.report())
            .load(isQualified ? family : selection.only().get(0) + "." + family, files, styles);
      } else {
        for (Path file : files) {
          Importer importer = new Importer(target, expiry, otherTotals, options.report());
          if (UnitDataset.isIn(file)) {
            UnitDataset.read(file, Clock.system(ZoneId.systemDefault()))
                .loadWith(importer, selection);
          } else {
            importer.load(selection, file);
          }
        }
      }
    }
    return ExitCode.OK;
  }
}
