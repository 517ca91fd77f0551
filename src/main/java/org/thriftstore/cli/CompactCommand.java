package org.thriftstore.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.thriftstore.server.control.ControlClient;
import org.thriftstore.server.control.StoreCommands;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "compact",
    header = "Have a running server merge its files, to free space now.",
    description =
        "It returns when the work is done. Overwritten and expired columns go, and so do deletions past their gc grace. A snapshot keeps the old files' space until it is cleared.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore compact --data-dir var/data",
      "  thriftstore compact Shop.Orders Logs --data-dir var/data"
    })
final class CompactCommand extends PrintingCommand {
  @Parameters(paramLabel = "KEYSPACE[.FAMILY]", description = "By default, everything.")
  List<String> names = new ArrayList<>();

  @Mixin FileOptions files = new FileOptions();

  @Override
  public Integer call() throws IOException {
    try (ControlClient server = files.connect()) {
      out().println(server.ask(String.class, StoreCommands.COMPACT, names));
    }
    return ExitCode.OK;
  }
}
