package org.thriftstore.protocol.nativeproto;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.db.Database;
import org.thriftstore.db.Session;
import org.thriftstore.protocol.Tracer;
import org.thriftstore.protocol.net.Connection;
import org.thriftstore.protocol.net.ConnectionHandler;
import org.thriftstore.protocol.net.MemoryBudget;

/** Serves the connections of one port. Close it after the listener. */
public final class NativeProtocol implements ConnectionHandler, AutoCloseable {
  private final Database database;
  private final CqlEngine engine;
  private final MemoryBudget memory;
  private final NativeObserver observer;
  private final Workers workers = new Workers();
  private final Set<Subscription> subscriptions = ConcurrentHashMap.newKeySet();
  private final MessageCodecs codecs = new MessageCodecs();
  private final Tracer tracer;

  /** The memory budget is that of the listener's {@link org.thriftstore.protocol.net.Network}. */
  public NativeProtocol(
      Database database, CqlEngine engine, MemoryBudget memory, NativeObserver observer) {
    this.database = database;
    this.engine = engine;
    this.memory = memory;
    this.observer = observer;
    this.tracer = new Tracer(database);
    database.addSchemaListener(change -> subscriptions.forEach(client -> client.offer(change)));
  }

  @Override
  public void serve(Connection connection) throws IOException {
    Session session =
        database.newSession(
            connection.peer().local().getAddress(), connection.peer().remote().getAddress());
    NativeFrames frames = new NativeFrames(codecs, connection.limits());
    FrameWriter out = new FrameWriter(connection);
    Subscription subscription = new Subscription(session, connection, frames, out, workers);
    Handshake handshake =
        new Handshake(
            session,
            frames,
            version -> {
              subscription.setVersion(version);
              subscriptions.add(subscription);
            });
    Responder responder = new Responder(connection, frames, out, observer);
    try {
      new NativeConversation(
              connection,
              new FrameReader(connection, memory, out),
              out,
              responder,
              handshake,
              new Statements(engine, session, tracer, connection.peer().remote().getAddress()),
              workers)
          .run();
    } finally {
      subscriptions.remove(subscription);
    }
  }

  @Override
  public void close() {
    workers.close();
  }
}
