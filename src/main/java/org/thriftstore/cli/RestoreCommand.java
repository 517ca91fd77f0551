package org.thriftstore.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.server.takeover.TakeoverFolder;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.backup.BackupDirectory;
import org.thriftstore.store.mapdb.backup.BackupState;
import org.thriftstore.store.mapdb.backup.Restore;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    header = "Bring a backup back into a new data directory.",
    description = "It checks every file, and overwrites nothing. Then serve that directory.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore restore --from /mnt/backups/shop --data-dir var/data",
      "  thriftstore restore 20260301T020000.000Z --from /mnt/backups/shop --data-dir var/old"
    })
final class RestoreCommand extends PrintingCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "STATE",
      description = "As 'backup list' names it; by default the latest.")
  @Nullable String name;

  @Option(
      names = "--from",
      paramLabel = "DIR",
      required = true,
      description = "Where the backups are kept.")
  Path source = Path.of("");

  @Mixin FileOptions files = new FileOptions();

  @Override
  public Integer call() throws IOException {
    BackupDirectory backups = BackupDirectory.existing(source);
    List<String> names = backups.names();
    if (names.isEmpty()) {
      throw new OperatorException(source + " holds no finished backup.");
    }
    BackupState state = backups.read(name == null ? names.get(names.size() - 1) : name);
    TakeoverFolder.placeFor(state, files.read(new Overrides().standalone(true)).engine())
        .ifPresent(folder -> files.dataDirectory = folder);
    MapDbOptions target = files.storeOptions();
    new Restore(backups, target).bringBack(state);
    out()
        .printf(
            "Restored %s into %s: %,d files of %,d bytes, all checked.%n",
            state.name(), target.dataDirectory(), state.files().size(), state.bytes());
    return ExitCode.OK;
  }
}
