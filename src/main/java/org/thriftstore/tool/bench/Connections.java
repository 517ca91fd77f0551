package org.thriftstore.tool.bench;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;

/** The benchmark's connections, each with a thread of its own. */
final class Connections implements AutoCloseable {

  private final List<ThriftClient> clients = new ArrayList<>();
  private final Repeater repeater;

  Connections(ThriftEndpoint server, int count, PrintWriter log) {
    repeater = new Repeater(server.options().timeout(), log);
    // A socket timeout would add a poll to every read, so the waiting thread keeps the time
    // instead.
    ThriftEndpoint untimed = server.withOptions(server.options().withTimeout(Duration.ZERO));
    try {
      while (clients.size() < count) {
        clients.add(untimed.connect(Calls.KEYSPACE));
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  List<ThriftClient> clients() {
    return clients;
  }

  Repeater repeater() {
    return repeater;
  }

  @Override
  public void close() {
    clients.forEach(ThriftClient::close);
    repeater.close();
  }
}
