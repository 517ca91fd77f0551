package org.thriftstore.server.control;

import com.google.common.io.Closer;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.Channel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.server.control.ControlMessages.Answer;
import org.thriftstore.server.control.ControlMessages.Ask;

/** The server's end: it runs the commands of whoever may write the data directory. */
public final class ControlSocket implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ControlSocket.class);
  private static final Duration LONGEST_STOP = Duration.ofSeconds(2);

  private final Path file;
  private final ServerSocketChannel listener;
  private final Map<String, ControlCommand> commands;
  private final Set<Channel> open = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder()
              .setNameFormat("thriftstore-control-%d")
              .setDaemon(true)
              .build());

  private ControlSocket(
      Path file, ServerSocketChannel listener, Map<String, ControlCommand> commands) {
    this.file = file;
    this.listener = listener;
    this.commands = Map.copyOf(commands);
  }

  /** The caller holds the directory's lock, so a socket that is there is a dead server's. */
  public static ControlSocket open(Path directory, Map<String, ControlCommand> commands)
      throws IOException {
    Path file = ControlAddress.fileIn(directory);
    Files.deleteIfExists(file);
    ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      ControlAddress.use(directory, listener::bind);
      Files.setPosixFilePermissions(file, Files.getPosixFilePermissions(directory));
    } catch (IOException | RuntimeException e) {
      listener.close();
      throw e;
    }
    ControlSocket socket = new ControlSocket(file, listener, commands);
    socket.threads.execute(socket::accept);
    return socket;
  }

  private void accept() {
    while (listener.isOpen()) {
      try {
        SocketChannel channel = listener.accept();
        open.add(channel);
        threads.execute(() -> serve(channel));
      } catch (IOException | RejectedExecutionException e) {
        if (listener.isOpen()) {
          LOG.warn("Cannot accept an operator's command: {}", e.toString());
          Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
        }
      }
    }
  }

  private void serve(SocketChannel channel) {
    ControlMessages messages = new ControlMessages(channel);
    try (channel;
        Closer whileAsking = Closer.create()) {
      for (Ask ask; (ask = messages.receive(Ask.class)) != null; ) {
        messages.send(answer(ask, whileAsking));
      }
    } catch (IOException | JsonParseException e) {
      LOG.debug("An operator's command ended early", e);
    } finally {
      open.remove(channel);
    }
  }

  private Answer answer(Ask ask, Closer whileAsking) {
    try {
      ControlCommand command = commands.get(ask.command());
      return command == null
          ? new Answer(null, "This server has no command '" + ask.command() + "'.")
          : new Answer(new Gson().toJsonTree(command.run(ask.arguments(), whileAsking)), null);
    } catch (OperatorException | RequestException e) {
      return new Answer(null, e.getMessage());
    } catch (IOException e) {
      String failure =
          "The server could not finish the %s, and has lost nothing: %s"
              .formatted(ask.command(), e);
      LOG.warn("{}", failure);
      return new Answer(null, failure);
    } catch (RuntimeException e) {
      LOG.error("The command {} failed", ask.command(), e);
      return new Answer(null, "The command " + ask.command() + " failed in the server: " + e);
    }
  }

  /** A command that is still running ends when the engine closes. */
  @Override
  public void close() {
    try (Closer all = Closer.create()) {
      all.register(() -> Files.deleteIfExists(file));
      listener.close();
      open.forEach(all::register);
    } catch (IOException e) {
      LOG.warn("Cannot remove {}: {}", file, e.toString());
    }
    threads.shutdown();
    if (!Uninterruptibles.awaitTerminationUninterruptibly(threads, LONGEST_STOP)) {
      LOG.warn("An operator's command is cut short by the stop");
    }
  }
}
