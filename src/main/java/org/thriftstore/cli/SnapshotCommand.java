package org.thriftstore.cli;

import com.google.common.base.Strings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.server.control.ControlClient;
import org.thriftstore.server.control.StoreCommands;
import org.thriftstore.store.mapdb.snapshot.Snapshot;
import org.thriftstore.store.mapdb.snapshot.Snapshots;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "snapshot",
    header = "Take, list and clear snapshots of an embedded server.",
    description =
        "Run it on the server's machine, as a user who may write the data directory. A snapshot has every write acknowledged before it, and is a directory that 'serve --data-dir' opens.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore snapshot --data-dir var/data",
      "  thriftstore snapshot take before-upgrade --config app/storage-conf.xml",
      "  thriftstore snapshot list",
      "  thriftstore snapshot clear before-upgrade"
    })
final class SnapshotCommand extends PrintingCommand {
  enum Action {
    TAKE,
    LIST,
    CLEAR
  }

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "ACTION",
      description = "take (the default), list or clear.")
  Action action = Action.TAKE;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NAME",
      description = "The snapshot to take (by default the time, in UTC) or to clear.")
  @Nullable String name;

  @Option(names = "--all", description = "Clear every snapshot.")
  boolean all;

  @Mixin FileOptions files = new FileOptions();

  @Override
  public Integer call() throws IOException {
    if (action == Action.CLEAR ? all == (name != null) : all) {
      throw misuse("Write 'clear NAME' or 'clear --all'");
    }
    Path directory = files.existingStore().dataDirectory();
    Snapshots snapshots = new Snapshots(directory);
    PrintWriter out = out();
    switch (action) {
      case TAKE -> out.println(take());
      case LIST -> list(snapshots.list(), out);
      case CLEAR -> clear(snapshots, out);
    }
    return ExitCode.OK;
  }

  private String take() throws IOException {
    try (ControlClient server = files.connect()) {
      return server.ask(
          String.class,
          StoreCommands.SNAPSHOT,
          List.of(name == null ? Snapshots.TIME.format(Instant.now()) : name));
    }
  }

  private static void list(List<Snapshot> snapshots, PrintWriter out) {
    int width = snapshots.stream().mapToInt(snapshot -> snapshot.name().length()).max().orElse(0);
    for (Snapshot snapshot : snapshots) {
      out.printf(
          "%s %,15d bytes  %s%n",
          Strings.padEnd(snapshot.name(), width, ' '), snapshot.bytes(), snapshot.directory());
    }
  }

  private void clear(Snapshots snapshots, PrintWriter out) throws IOException {
    for (String doomed :
        name == null ? snapshots.list().stream().map(Snapshot::name).toList() : List.of(name)) {
      snapshots.clear(doomed);
      out.println("Cleared " + doomed);
    }
  }
}
