package org.thriftstore.server.control;

import com.google.gson.Gson;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.control.ControlMessages.Answer;
import org.thriftstore.server.control.ControlMessages.Ask;

/** A command's connection to the server that runs on a data directory. */
public final class ControlClient implements Closeable {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Path directory;
  private final SocketChannel channel;
  private final ControlMessages messages;

  private ControlClient(Path directory, SocketChannel channel) {
    this.directory = directory;
    this.channel = channel;
    messages = new ControlMessages(channel);
  }

  /** Null if no server runs there. */
  public static @Nullable ControlClient connectIfRunning(Path directory) throws IOException {
    Path file = ControlAddress.fileIn(directory);
    if (!Files.exists(file)) {
      return null;
    }
    if (!Files.isWritable(file)) {
      throw new OperatorException(
          "Run this as a user who may write " + file + ", such as the server's own.");
    }
    try {
      return new ControlClient(directory, ControlAddress.use(directory, SocketChannel::open));
    } catch (ConnectException e) {
      return null;
    }
  }

  public static ControlClient connect(Path directory) throws IOException {
    ControlClient client = connectIfRunning(directory);
    if (client == null) {
      throw new OperatorException(
          "No server is running in "
              + directory
              + ". Start it, or give the server's own --config or --data-dir.");
    }
    return client;
  }

  /**
   * Waits for as long as the command takes.
   *
   * @throws OperatorException with the server's refusal
   */
  public <T> T ask(Class<T> result, String command, List<String> arguments) throws IOException {
    messages.send(new Ask(command, arguments));
    Answer answer = messages.receive(Answer.class);
    if (answer == null) {
      throw new OperatorException("The server stopped before it had finished. See its log.");
    }
    if (answer.refusal() != null) {
      throw new OperatorException(answer.refusal());
    }
    return new Gson().fromJson(answer.result(), result);
  }

  /** As {@link #ask}, for a command that takes no time unless the server is frozen. */
  public <T> T askBriefly(Class<T> result, String command) throws IOException {
    CompletableFuture.delayedExecutor(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .execute(this::close);
    try {
      return ask(result, command, List.of());
    } catch (ClosedChannelException e) {
      throw new OperatorException(
          "The server in " + directory + " gave no answer in " + PATIENCE.toSeconds() + " seconds.",
          e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
