package org.thriftstore.cli;

import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.control.ControlClient;
import org.thriftstore.server.control.StoreCommands;
import org.thriftstore.server.mirror.MirrorStart;
import org.thriftstore.server.takeover.TakeoverFolder;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.backup.Backup;
import org.thriftstore.store.mapdb.backup.BackupDirectory;
import org.thriftstore.store.mapdb.backup.BackupState;
import org.thriftstore.store.mapdb.disk.DirectoryLock;
import org.thriftstore.store.mapdb.snapshot.Snapshots;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    header = "Copy a running or stopped server's data to another disk.",
    description =
        "Each run adds a state with every write acknowledged before it, copies only the files that are new, and checks them all. Run it on the server's machine, as a user who may write the data directory.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore backup --data-dir var/data --to /mnt/backups/shop",
      "  thriftstore backup list --to /mnt/backups/shop",
      "  thriftstore backup verify --to /mnt/backups/shop",
      "  thriftstore backup prune --keep 7 --to /mnt/backups/shop"
    })
final class BackupCommand extends PrintingCommand {
  enum Action {
    TAKE,
    LIST,
    VERIFY,
    PRUNE
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "ACTION",
      description = "take (the default), list, verify or prune.")
  Action action = Action.TAKE;

  @Option(
      names = "--to",
      paramLabel = "DIR",
      required = true,
      description = "Where the backups are kept.")
  Path destination = Path.of("");

  @Option(
      names = "--keep",
      paramLabel = "N",
      description = "How many of the newest states prune keeps.")
  @Nullable Integer keep;

  @Mixin FileOptions files = new FileOptions();

  @Override
  public Integer call() throws IOException {
    if (action == Action.PRUNE ? (keep == null || keep < 1) : keep != null) {
      throw misuse("Write 'prune --keep N', with N at least 1");
    }
    if (destination.toString().isEmpty()) {
      throw new OperatorException("--to is empty. Give a directory.");
    }
    PrintWriter out = out();
    switch (action) {
      case TAKE -> report(take(files.existingStore()), out);
      case LIST -> list(BackupDirectory.existing(destination), out);
      case PRUNE ->
          BackupDirectory.existing(destination)
              .prune(Objects.requireNonNull(keep))
              .forEach(name -> out.println("Pruned " + name));
      case VERIFY -> {
        BackupDirectory backups = BackupDirectory.existing(destination);
        List<String> faults = backups.faultsOf(backups.names());
        faults.forEach(out::println);
        out.printf(
            "Checked %d states: %s%n",
            backups.names().size(),
            faults.isEmpty() ? "every file is whole." : "some are damaged.");
        return faults.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
      }
    }
    return ExitCode.OK;
  }

  private Backup.Outcome take(MapDbOptions store) throws IOException {
    Path directory = store.dataDirectory();
    if (destination.toAbsolutePath().normalize().startsWith(directory.normalize())) {
      throw new OperatorException(
          destination + " is inside the data directory, and would share its fate.");
    }
    BackupDirectory backups = BackupDirectory.createIfAbsent(destination);
    List<Path> receipts = TakeoverFolder.receiptsIn(directory);
    try (ControlClient server = ControlClient.connectIfRunning(directory)) {
      if (server != null) {
        Path snapshot =
            new Snapshots(directory)
                .directory(server.ask(String.class, StoreCommands.LEND_SNAPSHOT, List.of()));
        try {
          return Backup.take(
              MapDbOptions.of(snapshot, store.partitioner()), directory, receipts, backups);
        } catch (IOException | RuntimeException e) {
          if (Files.exists(snapshot)) {
            throw e;
          }
          throw new OperatorException(
              "No backup was made, as the server stopped, or its snapshots were cleared. Run it again.",
              e);
        }
      }
    }
    try (Closeable unused = DirectoryLock.take(store.disk(), List.of(directory))) {
      MirrorStart.requireFinished(directory);
      return Backup.take(store, directory, receipts, backups);
    }
  }

  private static void report(Backup.Outcome outcome, PrintWriter out) {
    outcome
        .mended()
        .forEach(fault -> out.println(fault + " The new backup does not depend on that copy."));
    BackupState state = outcome.state();
    out.printf(
        "Backup %s has %,d files of %,d bytes, all checked. Copied: %,d files of %,d bytes.%n",
        state.name(),
        state.files().size(),
        state.bytes(),
        outcome.copiedFiles(),
        outcome.copiedBytes());
  }

  private static void list(BackupDirectory backups, PrintWriter out) throws IOException {
    for (String name : backups.names()) {
      try {
        BackupState state = backups.read(name);
        out.printf("%s %,15d bytes  from %s%n", name, state.bytes(), state.source());
      } catch (OperatorException e) {
        out.println(name + "  " + e.getMessage());
      }
    }
  }
}
