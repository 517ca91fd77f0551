package org.thriftstore.cli;

import java.io.IOException;
import java.util.List;
import org.thriftstore.server.control.ControlClient;
import org.thriftstore.server.control.StoreCommands;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
    name = "flush",
    header = "Have a running server write its memory to data files.",
    description = "That frees the commit log. Acknowledged writes are safe without it.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = "  thriftstore flush --data-dir var/data")
final class FlushCommand extends PrintingCommand {
  @Mixin FileOptions files = new FileOptions();

  @Override
  public Integer call() throws IOException {
    try (ControlClient server = files.connect()) {
      out().println(server.ask(String.class, StoreCommands.FLUSH, List.of()));
    }
    return ExitCode.OK;
  }
}
