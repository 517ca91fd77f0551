package org.thriftstore.tool.bench;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.thriftstore.model.OperatorException;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;

/**
 * Makes a number of calls, shared among all connections, and makes each again until it succeeds.
 */
record Loader(ThriftEndpoint server, int connectionCount, PrintWriter log) {
  /** Makes the call with a number. */
  interface Batches {
    void send(ThriftClient client, long number);
  }

  Measurement load(String title, long count, Batches batches) {
    AtomicLong next = new AtomicLong();
    try (Connections connections = new Connections(server, connectionCount, log)) {
      long startNanos = System.nanoTime();
      List<TimedCalls> parts = new ArrayList<>();
      for (ThriftClient client : connections.clients()) {
        parts.add(new TimedCalls(new Share(client, next, count, batches)));
      }
      connections.repeater().repeat(parts, title, () -> (double) next.get() / count);
      return TimedCalls.total(parts, Duration.ofNanos(System.nanoTime() - startNanos));
    }
  }

  /** One connection's part. */
  private static final class Share implements TimedCalls.Steps {
    /** A server that refuses a call so often is not just busy. */
    private static final int MAX_TRIES = 20;

    private final ThriftClient client;
    private final AtomicLong next;
    private final long count;
    private final Batches batches;
    private long number;
    private int tries;

    Share(ThriftClient client, AtomicLong next, long count, Batches batches) {
      this.client = client;
      this.next = next;
      this.count = count;
      this.batches = batches;
      number = next.getAndIncrement();
    }

    @Override
    public boolean goesOn(long nowNanos) {
      return number < count;
    }

    @Override
    public void call() {
      if (++tries > MAX_TRIES) {
        throw new OperatorException(
            "The server timed out or was unavailable " + MAX_TRIES + " times for one write");
      }
      batches.send(client, number);
      tries = 0;
      number = next.getAndIncrement();
    }
  }
}
