package org.thriftstore.protocol.nativeproto;

import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.response.event.SchemaChangeEvent;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.db.SchemaChange;
import org.thriftstore.db.Session;
import org.thriftstore.protocol.net.Connection;

/** Sends schema events to one client, without ever making a schema change wait for it. */
final class Subscription {
  private static final Logger LOG = LoggerFactory.getLogger(Subscription.class);

  static final int MAX_WAITING_EVENTS = 1024;
  private static final int EVENT_STREAM = -1;

  private final Session session;
  private final Connection connection;
  private final NativeFrames frames;
  private final FrameWriter out;
  private final Workers workers;
  private final Queue<SchemaChange> waiting = new ConcurrentLinkedQueue<>();

  /** Whoever raises this from zero starts the sender, which ends when it brings it back. */
  private final AtomicInteger unsent = new AtomicInteger();

  private volatile int version;

  Subscription(
      Session session,
      Connection connection,
      NativeFrames frames,
      FrameWriter out,
      Workers workers) {
    this.session = session;
    this.connection = connection;
    this.frames = frames;
    this.out = out;
    this.workers = workers;
  }

  void setVersion(int protocolVersion) {
    version = protocolVersion;
  }

  void offer(SchemaChange change) {
    if (!session.maySee(change.keyspace())) {
      return;
    }
    if (unsent.get() >= MAX_WAITING_EVENTS) {
      // A driver reads the whole schema again when it reconnects, so it misses nothing.
      LOG.warn(
          "Closed the native connection from {}: it does not read its events", connection.peer());
      connection.abort();
      return;
    }
    waiting.add(change);
    if (unsent.getAndIncrement() == 0) {
      workers.runInBackground(this::sendWaiting);
    }
  }

  private void sendWaiting() {
    try {
      do {
        SchemaChange change = waiting.remove();
        Message event =
            new SchemaChangeEvent(
                change.kind().name(),
                Results.target(change),
                change.keyspace(),
                change.table(),
                List.of());
        out.add(frames.encode(version, EVENT_STREAM, event));
        out.flush();
      } while (unsent.decrementAndGet() > 0);
    } catch (IOException e) {
      connection.abort();
    }
  }
}
