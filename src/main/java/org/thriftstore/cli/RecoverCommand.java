package org.thriftstore.cli;

import java.io.IOException;
import java.io.PrintWriter;
import org.thriftstore.model.OperatorException;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.recovery.Repair;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "recover",
    header = "Keep what is readable in a damaged data directory.",
    description =
        "Checks every file of a stopped server, rewrites the damaged ones without their unreadable parts, and says what was lost. The originals are kept in a directory named damaged.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore recover --config app/storage-conf.xml --dry-run",
      "  thriftstore recover --data-dir var/app"
    })
final class RecoverCommand extends PrintingCommand {
  @Mixin FileOptions files = new FileOptions();

  @Option(names = "--dry-run", description = "Only check, and exit non-zero if there is damage.")
  boolean dryRun;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = out();
    MapDbOptions options = files.storeOptions();
    int findings = Repair.run(options, dryRun, out::println);
    if (findings > 0 && dryRun) {
      throw new OperatorException(
          options.dataDirectory()
              + " is damaged. Run this again without --dry-run to keep what is readable.");
    }
    out.println(
        options.dataDirectory() + (findings == 0 ? " has no damage." : " can be served again."));
    return ExitCode.OK;
  }
}
