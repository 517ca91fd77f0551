package org.thriftstore.protocol.nativeproto;

import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.request.Batch;
import com.datastax.oss.protocol.internal.request.Execute;
import com.datastax.oss.protocol.internal.request.Prepare;
import com.datastax.oss.protocol.internal.request.Query;
import com.datastax.oss.protocol.internal.request.query.QueryOptions;
import com.google.common.collect.ImmutableList;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.Batch.Entry;
import org.thriftstore.cql.Batch.Kind;
import org.thriftstore.cql.Batch.PreparedEntry;
import org.thriftstore.cql.Batch.TextEntry;
import org.thriftstore.cql.BoundValue;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.cql.Result;
import org.thriftstore.db.Session;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.types.collection.CollectionFormat;
import org.thriftstore.protocol.Tracer;

/** Runs QUERY, PREPARE, EXECUTE and BATCH on the CQL engine. Any thread may call. */
final class Statements {
  /** By their numbers in the protocol. */
  private static final ImmutableList<Consistency> LEVELS =
      ImmutableList.of(
          Consistency.ANY,
          Consistency.ONE,
          Consistency.TWO,
          Consistency.THREE,
          Consistency.QUORUM,
          Consistency.ALL,
          Consistency.LOCAL_QUORUM,
          Consistency.EACH_QUORUM,
          Consistency.SERIAL,
          Consistency.LOCAL_SERIAL,
          Consistency.LOCAL_ONE);

  private final CqlEngine engine;
  private final Session session;
  private final Tracer tracer;
  private final InetAddress client;

  Statements(CqlEngine engine, Session session, Tracer tracer, InetAddress client) {
    this.engine = engine;
    this.session = session;
    this.tracer = tracer;
    this.client = client;
  }

  /** A new id, if the request asks to be traced. */
  @Nullable Bytes traceIdFor(Header header) {
    return header.has(ProtocolConstants.FrameFlag.TRACING) ? tracer.newId() : null;
  }

  Message answer(Message request, RequestFrame frame, @Nullable Bytes traceId) {
    if (traceId == null) {
      return answer(request, frame);
    }
    String what;
    String statement = null;
    if (request instanceof Query query) {
      what = "Execute CQL3 query";
      statement = query.query;
    } else if (request instanceof Prepare prepare) {
      what = "Preparing CQL3 query";
      statement = prepare.cqlQuery;
    } else {
      what =
          request instanceof Execute
              ? "Execute CQL3 prepared query"
              : "Execute batch of CQL3 queries";
    }
    return tracer.trace(traceId, session, client, what, statement, () -> answer(request, frame));
  }

  private Message answer(Message request, RequestFrame frame) {
    int version = frame.header().version();
    if (request instanceof Prepare prepare) {
      return Results.of(engine.prepare(session, prepare.cqlQuery), version);
    }
    Result result;
    if (request instanceof Execute execute) {
      result =
          engine.executePrepared(
              session, Bytes.wrap(execute.queryId), options(execute.options, frame));
    } else if (request instanceof Query query) {
      result = engine.execute(session, query.query, options(query.options, frame));
    } else {
      result = run((Batch) request, frame);
    }
    return Results.of(result, version);
  }

  private Result run(Batch batch, RequestFrame frame) {
    Kind kind =
        switch (batch.type) {
          case ProtocolConstants.BatchType.LOGGED -> Kind.LOGGED;
          case ProtocolConstants.BatchType.UNLOGGED -> Kind.UNLOGGED;
          case ProtocolConstants.BatchType.COUNTER -> Kind.COUNTER;
          default -> throw new ProtocolViolation("Unknown batch type " + batch.type);
        };
    List<Entry> entries = new ArrayList<>();
    for (Object statement : batch.queriesOrIds) {
      List<BoundValue> values = values(batch.values.get(entries.size()));
      entries.add(
          statement instanceof String text
              ? new TextEntry(text, values)
              : new PreparedEntry(Bytes.wrap((byte[]) statement), values));
    }
    QueryOptions options =
        new QueryOptions(
            batch.consistency,
            List.of(),
            Map.of(),
            false,
            0,
            null,
            batch.serialConsistency,
            batch.defaultTimestamp,
            null,
            QueryOptions.NO_NOW_IN_SECONDS);
    return engine.batch(
        session, new org.thriftstore.cql.Batch(kind, entries), options(options, frame));
  }

  private static org.thriftstore.cql.QueryOptions options(
      QueryOptions options, RequestFrame frame) {
    List<BoundValue> values = values(options.positionalValues);
    options.namedValues.forEach((name, value) -> values.add(value(value).named(name)));
    return new org.thriftstore.cql.QueryOptions(
        values,
        level(options.consistency),
        level(options.serialConsistency),
        options.pageSize,
        options.pagingState == null ? null : view(options.pagingState),
        options.defaultTimestamp == QueryOptions.NO_DEFAULT_TIMESTAMP
            ? null
            : options.defaultTimestamp,
        Header.isEarly(frame.header().version())
            ? CollectionFormat.THRIFT
            : CollectionFormat.NATIVE,
        frame.memory());
  }

  private static List<BoundValue> values(List<@Nullable ByteBuffer> buffers) {
    List<BoundValue> values = new ArrayList<>(buffers.size());
    for (ByteBuffer buffer : buffers) {
      values.add(value(buffer));
    }
    return values;
  }

  @SuppressWarnings("ReferenceEquality") // The codec's unset value equals any empty one.
  private static BoundValue value(@Nullable ByteBuffer buffer) {
    if (buffer == ProtocolConstants.UNSET_VALUE) {
      return BoundValue.UNSET;
    }
    return BoundValue.of(buffer == null ? null : view(buffer));
  }

  private static Bytes view(ByteBuffer buffer) {
    return Bytes.wrap(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
  }

  private static Consistency level(int number) {
    if (number >= LEVELS.size()) {
      throw new ProtocolViolation("Unknown code " + number + " for a consistency level");
    }
    return LEVELS.get(number);
  }
}
