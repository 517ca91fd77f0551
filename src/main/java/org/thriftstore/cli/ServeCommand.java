package org.thriftstore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.server.Server;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.UnusedSetting;
import org.thriftstore.server.mirror.MirrorStart;
import org.thriftstore.server.mirror.state.MirrorSettings;
import org.thriftstore.server.takeover.Takeover;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
    name = "serve",
    header = "Run the server.",
    description =
        "Serves every generation of the Thrift API on one port, until SIGTERM or Ctrl-C. Flags beat the file. If the file's directories hold a stopped Cassandra's data, the first start takes it over.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore serve",
      "  thriftstore serve --config /etc/cassandra/cassandra.yaml",
      "  thriftstore serve --config app/storage-conf.xml --data-dir var/app",
      "  thriftstore serve --native-port 9042 --http-port 9180",
      "  thriftstore serve --config app/storage-conf.xml --cluster db1:9042,db2:9042",
      "  thriftstore serve --mirror old1:9160,old2:9160 --data-dir var/app"
    })
final class ServeCommand implements Callable<Integer> {
  @Mixin ServerOptions options = new ServerOptions();
  @Mixin ExclusionOptions exclusions = new ExclusionOptions();
  @Mixin MirrorOptions mirroring = new MirrorOptions();

  @Override
  public Integer call() throws IOException {
    Logger log = LoggerFactory.getLogger(ServeCommand.class);
    Configuration configuration = options.read();
    Path directory = options.files.dataDirectory;
    MirrorSettings mirror = mirroring.read(directory, exclusions.excluded);
    if (mirror == null) {
      if (directory != null) {
        MirrorStart.requireFinished(directory);
      }
      // Before the hook is set, so that a signal ends a long takeover at once. It leaves nothing
      // served.
      new Takeover(
              configuration,
              exclusions.excluded,
              Clock.systemUTC(),
              log::info,
              new PrintWriter(System.err, true, UTF_8))
          .run();
    }
    Server server = start(configuration, mirror, log);
    for (UnusedSetting unused : configuration.unused()) {
      if (unused.reason() != UnusedSetting.Reason.NO_EFFECT) {
        log.warn("{}, {}", configuration.source(), unused.describe());
      }
    }
    if (configuration.logins() == null
        && !server.thriftAddress().getAddress().isLoopbackAddress()) {
      log.warn("No login is required: whoever reaches the port can read and change everything");
    }
    Uninterruptibles.awaitUninterruptibly(new CountDownLatch(1));
    return ExitCode.OK;
  }

  /** The hook comes first, as a signal may follow the moment that the port opens. */
  private static Server start(
      Configuration configuration, @Nullable MirrorSettings mirror, Logger log) {
    CompletableFuture<Optional<Server>> started = new CompletableFuture<>();
    Runnable hook = () -> started.join().ifPresent(server -> stop(server, log));
    Runtime.getRuntime().addShutdownHook(new Thread(hook, "thriftstore-stop"));
    try {
      Server server = Server.start(configuration, mirror, Clock.systemUTC());
      started.complete(Optional.of(server));
      return server;
    } finally {
      started.complete(Optional.empty());
    }
  }

  private static void stop(Server server, Logger log) {
    int status = ExitCode.OK;
    try {
      server.close();
      log.info("Stopped");
    } catch (RuntimeException e) {
      log.error("The stop was not clean, so the next start will replay the commit log", e);
      status = ExitCode.SOFTWARE;
    }
    // Left alone, the JVM would report a stop that was asked for as a failure.
    Runtime.getRuntime().halt(status);
  }
}
