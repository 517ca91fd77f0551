package org.thriftstore.server.takeover;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.thriftstore.cli.Main;
import org.thriftstore.legacy.OldData;
import org.thriftstore.server.Server;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.ConfigurationFile;
import org.thriftstore.server.config.Overrides;

/** What {@code serve --config} does, in this JVM and on a free port. */
public final class OldServer {
  private OldServer() {}

  static Server serve(OldData old, List<String> log, String... excluded) throws IOException {
    return serve(old.configuration(), old.clock(), log, excluded);
  }

  public static Server serve(Path file, Clock clock, List<String> log, String... excluded)
      throws IOException {
    Configuration configuration = ConfigurationFile.at(file).read(onFreePort());
    new Takeover(
            configuration, List.of(excluded), clock, log::add, new PrintWriter(Writer.nullWriter()))
        .run();
    return Server.start(configuration, clock);
  }

  /** What {@code serve --data-dir} does. */
  public static Server serveAdopted(Path directory, Clock clock) {
    return Server.start(
        ConfigurationFile.sample().read(onFreePort().dataDirectory(directory)), clock);
  }

  static Overrides onFreePort() {
    return new Overrides()
        .standalone(true)
        .listenAddress("127.0.0.1")
        .thriftPort(0)
        .nativePort(Overrides.NO_PORT)
        .httpPort(Overrides.NO_PORT);
  }

  /** What to give {@code java} to run the command line. */
  static List<String> command(Object... arguments) {
    return Stream.concat(
            Stream.of("-cp", System.getProperty("java.class.path"), Main.class.getName()),
            Stream.of(arguments).map(String::valueOf))
        .toList();
  }
}
