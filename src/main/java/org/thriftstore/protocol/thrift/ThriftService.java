package org.thriftstore.protocol.thrift;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.Database;
import org.thriftstore.db.Session;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.Tracer;
import org.thriftstore.protocol.net.Peer;
import org.thriftstore.protocol.thrift.classic.ClassicCalls;
import org.thriftstore.protocol.thrift.modern.ModernCalls;
import org.thriftstore.protocol.thrift.transport.DecodedCall;
import org.thriftstore.protocol.thrift.transport.Handler;
import org.thriftstore.protocol.thrift.transport.Reply;
import org.thriftstore.protocol.thrift.transport.Routes;
import org.thriftstore.protocol.thrift.transport.Service;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Compression;

/** Answers every Thrift call from one database, with a session for each connection. */
public final class ThriftService implements Service {

  private final Database database;
  private final Tracer tracer;

  private final Routes<Session> routes = new Routes<>();

  /**
   * Sets up the calls.
   *
   * @param apiVersion what describe_version answers, or null for the version of the client's API
   * @param cqlCalls adds the routes of the calls that carry CQL
   */
  public ThriftService(
      Database database, @Nullable String apiVersion, Consumer<Routes<Session>> cqlCalls) {
    this.database = database;
    this.tracer = new Tracer(database);

    ClassicCalls.addTo(routes, apiVersion == null ? ClassicCalls.API_VERSION : apiVersion);
    ModernCalls.addTo(routes, apiVersion == null ? ModernCalls.API_VERSION : apiVersion);
    routes.returning(ModernCall.TraceNextQuery.class, (session, call) -> traceNextCall(session));
    cqlCalls.accept(routes);
  }

  private Bytes traceNextCall(Session session) {
    Bytes id = tracer.newId();
    session.client().traceNextCall(id);
    return id;
  }

  @Override
  public Handler connect(Peer peer) {
    Session session = database.newSession(peer.local().getAddress(), peer.remote().getAddress());

    return (request, reply) -> {
      Bytes traceId = session.client().takeTraceId();
      if (traceId == null || !session.isLoggedIn()) {
        answer(session, request, reply);
      } else {
        Call<?> call = request.call();
        tracer.trace(
            traceId,
            session,
            peer.remote().getAddress(),
            call.type().name(),
            statementOf(call),
            () -> {
              answer(session, request, reply);
              return reply;
            });
      }
    };
  }

  private void answer(Session session, DecodedCall request, Reply reply) {
    if (request.settled()) {
      routes.dispatch(session, request.call(), reply);
    } else {
      answerEitherGeneration(session, request, reply);
    }
  }

  private static @Nullable String statementOf(Call<?> call) {
    if (call instanceof ModernCall.ExecuteCql3Query cql && cql.compression() == Compression.NONE) {
      return cql.query().toUtf8();
    }
    return call instanceof ModernCall.ExecuteCqlQuery cql && cql.compression() == Compression.NONE
        ? cql.query().toUtf8()
        : null;
  }

  /**
   * Where the generations differ in a result's type, both results are written, and a client skips
   * the one that it does not expect.
   */
  private void answerEitherGeneration(Session session, DecodedCall request, Reply reply) {
    Call<?> call = request.call();
    if (call instanceof ModernCall.DescribeVersion && !request.framed()) {
      routes.dispatch(session, new ClassicCall.DescribeVersion(), reply);
      return;
    }
    routes.dispatch(session, call, reply);
    if (call instanceof ModernCall.DescribeKeyspaces) {
      routes.dispatch(session, new ClassicCall.DescribeKeyspaces(), reply);
    } else if (call instanceof ModernCall.DescribeKeyspace describe) {
      routes.dispatch(session, new ClassicCall.DescribeKeyspace(describe.keyspace()), reply);
    }
  }
}
