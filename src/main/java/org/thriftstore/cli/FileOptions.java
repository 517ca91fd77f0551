package org.thriftstore.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.EmbeddedBackend;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.ConfigurationFile;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.server.control.ControlClient;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.manifest.DataDirectories;
import picocli.CommandLine.Option;

/** The flags that say where a server's configuration and data are. */
final class FileOptions {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "The application's storage-conf.xml or cassandra.yaml (by default conf/storage-conf.xml).")
  @Nullable Path config;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description = "Where the data is kept, in place of all of the file's directories.")
  @Nullable Path dataDirectory;

  /** For commands that work on an embedded server's files. */
  MapDbOptions storeOptions() {
    return EmbeddedBackend.options(read(new Overrides().standalone(true)));
  }

  /** The same, for commands that need the data to be there. */
  MapDbOptions existingStore() {
    MapDbOptions store = storeOptions();
    if (!DataDirectories.holdsStore(store.dataDirectory())) {
      throw new OperatorException(
          store.dataDirectory()
              + " holds no Thriftstore data that this user can read. Give the server's own --config or --data-dir.");
    }
    return store;
  }

  /** To the server that runs on that data. */
  ControlClient connect() throws IOException {
    return ControlClient.connect(existingStore().dataDirectory());
  }

  Configuration read(Overrides others) {
    // An unset shell variable would otherwise put the data in the working directory.
    if (dataDirectory != null && dataDirectory.toString().isEmpty()) {
      throw new OperatorException("--data-dir is empty. Give a directory.");
    }
    ConfigurationFile file =
        config == null ? ConfigurationFile.sample() : ConfigurationFile.at(config);
    return file.read(others.dataDirectory(dataDirectory));
  }
}
