package org.thriftstore.server.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What crosses the socket: one line of JSON each way. */
final class ControlMessages {
  record Ask(String command, List<String> arguments) {}

  /** Has either the command's result, or why it was refused. */
  record Answer(@Nullable JsonElement result, @Nullable String refusal) {}

  private final Gson gson = new Gson();
  private final SocketChannel channel;
  private final BufferedReader in;

  ControlMessages(SocketChannel channel) {
    this.channel = channel;
    in = new BufferedReader(Channels.newReader(channel, UTF_8));
  }

  void send(Object message) throws IOException {
    channel.write(UTF_8.encode(gson.toJson(message) + "\n"));
  }

  /** Null if the other end has closed. */
  <T> @Nullable T receive(Class<T> type) throws IOException {
    return gson.fromJson(in.readLine(), type);
  }
}
