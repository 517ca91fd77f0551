package org.thriftstore.protocol.thrift.modern;

import static java.util.Objects.requireNonNullElse;
import static org.thriftstore.model.RequestException.invalid;

import com.google.common.collect.Lists;
import java.time.Clock;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.BoundValue;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.cql.Prepared;
import org.thriftstore.cql.QueryOptions;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.UnpreparedException;
import org.thriftstore.cql.version2.Cql2Engine;
import org.thriftstore.cql.version2.Cql2Statement;
import org.thriftstore.cql.version2.EarlyCql3;
import org.thriftstore.db.Session;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestMemory;
import org.thriftstore.model.types.collection.CollectionFormat;
import org.thriftstore.protocol.thrift.transport.Routes;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CqlPreparedResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;

/** The Thrift calls that carry CQL. */
public final class CqlCalls {
  private static final Pattern VERSION = Pattern.compile("\\d+\\.\\d+\\.\\d+([-+][.\\w-]+)?");
  private static final Pattern SERVED_VERSION =
      Pattern.compile("(2\\.0\\.0|3\\.[012]\\.\\d+|3\\.3\\.[01])([-+].*)?");

  private final CqlEngine cql3;
  private final Cql2Engine cql2;
  private final QueryText queryText;

  /** The engine's id of each statement of prepare_cql3_query. */
  private final PreparedNumbers<Bytes> cql3Ids;

  private final PreparedNumbers<OldStatement> oldStatements;

  /** What prepare_cql_query keeps. */
  private sealed interface OldStatement {}

  private record InCql2(Cql2Statement statement) implements OldStatement {}

  private record InEarlyCql3(Bytes id, Consistency consistency, @Nullable String keyColumn)
      implements OldStatement {}

  public CqlCalls(CqlEngine cql3, Clock clock, CqlLimits limits) {
    this.cql3 = cql3;
    this.cql2 = new Cql2Engine(clock, limits);
    this.queryText = new QueryText(limits.maxStatementBytes());
    this.cql3Ids = new PreparedNumbers<>(limits.preparedCacheBytes());
    this.oldStatements = new PreparedNumbers<>(limits.preparedCacheBytes());
  }

  public void addTo(Routes<Session> routes) {
    add(routes, ModernCall.ExecuteCql3Query.class, this::execute);
    add(routes, ModernCall.PrepareCql3Query.class, this::prepare);
    add(routes, ModernCall.ExecutePreparedCql3Query.class, this::executePrepared);
    add(routes, ModernCall.ExecuteCqlQuery.class, this::executeOld);
    add(routes, ModernCall.PrepareCqlQuery.class, this::prepareOld);
    add(routes, ModernCall.ExecutePreparedCqlQuery.class, this::executePreparedOld);
    routes.running(ModernCall.SetCqlVersion.class, CqlCalls::setVersion);
  }

  private interface CqlAction<C, R> {
    R run(Session session, C call, RequestMemory memory);
  }

  /** Nothing is inflated or parsed for a client that has not logged in. */
  private static <R, C extends Call<R>> void add(
      Routes<Session> routes, Class<C> type, CqlAction<C, R> action) {
    routes.streaming(
        type,
        (session, call, reply) -> {
          session.requireLogin();
          reply.value(call, action.run(session, call, reply.memory()));
        });
  }

  private static void setVersion(Session session, ModernCall.SetCqlVersion call) {
    String version = call.version();
    if (!VERSION.matcher(version).matches()) {
      throw invalid("Invalid version value: " + version + " (it has the form 3.0.0)");
    }
    if (!SERVED_VERSION.matcher(version).matches()) {
      throw invalid(
          "Provided version %s is not supported by this server (supported: 2.0.0, and 3.0.0 to %s)"
              .formatted(version, CqlEngine.CQL_VERSION));
    }
    session.client().setChoseCql3(version.startsWith("3."));
    // CQL 3.1 came with Cassandra 2.0, as TimestampType did.
    session.client().setBuiltBefore20(version.matches("(2|3\\.0)\\..*"));
  }

  private CqlResult execute(
      Session session, ModernCall.ExecuteCql3Query call, RequestMemory memory) {
    String statement = queryText.of(call.query(), call.compression(), memory);
    QueryOptions options = options(session, List.of(), call.consistency().consistency(), memory);
    return CqlResults.ofCql3(cql3.execute(session, statement, options), session.client()::nameOf);
  }

  private CqlPreparedResult prepare(
      Session session, ModernCall.PrepareCql3Query call, RequestMemory memory) {
    String statement = queryText.of(call.query(), call.compression(), memory);
    Prepared prepared = cql3.prepare(session, statement);
    return describe(cql3Ids.add(scoped(session, statement), prepared.id(), 0), prepared, session);
  }

  private CqlResult executePrepared(
      Session session, ModernCall.ExecutePreparedCql3Query call, RequestMemory memory) {
    QueryOptions options =
        options(session, call.values(), call.consistency().consistency(), memory);
    Result result = run(session, call.itemId(), cql3Ids.get(call.itemId()), options);
    return CqlResults.ofCql3(result, session.client()::nameOf);
  }

  private CqlResult executeOld(
      Session session, ModernCall.ExecuteCqlQuery call, RequestMemory memory) {
    String text = queryText.of(call.query(), call.compression(), memory);
    if (!session.client().choseCql3()) {
      return CqlResults.ofCql2(cql2.execute(session, cql2.parse(text, memory), List.of(), memory));
    }
    EarlyCql3.Translated early = cql2.translate(session, text, memory);
    QueryOptions options = options(session, List.of(), early.consistency(), memory);
    return CqlResults.ofEarlyCql3(
        cql3.execute(session, early.statement(), options), early.keyColumn());
  }

  private CqlPreparedResult prepareOld(
      Session session, ModernCall.PrepareCqlQuery call, RequestMemory memory) {
    String text = queryText.of(call.query(), call.compression(), memory);
    if (!session.client().choseCql3()) {
      Cql2Statement statement = cql2.parse(text, memory);
      int number = oldStatements.add(text, new InCql2(statement), statement.heapBytes());
      return new CqlPreparedResult(number, statement.markerCount(), null, null);
    }
    EarlyCql3.Translated early = cql2.translate(session, text, memory);
    Prepared prepared = cql3.prepare(session, early.statement());
    OldStatement kept = new InEarlyCql3(prepared.id(), early.consistency(), early.keyColumn());
    int number = oldStatements.add(scoped(session, text), kept, 0);
    return new CqlPreparedResult(
        number,
        prepared.markers().size(),
        Lists.transform(
            prepared.markers(), marker -> CqlResults.earlyName(marker.type().unreversed())),
        Lists.transform(prepared.markers(), ColumnSpec::name));
  }

  private CqlResult executePreparedOld(
      Session session, ModernCall.ExecutePreparedCqlQuery call, RequestMemory memory) {
    OldStatement kept = oldStatements.get(call.itemId());
    if (kept instanceof InEarlyCql3 early) {
      QueryOptions options = options(session, call.values(), early.consistency(), memory);
      return CqlResults.ofEarlyCql3(
          run(session, call.itemId(), early.id(), options), early.keyColumn());
    }
    return CqlResults.ofCql2(
        cql2.execute(session, ((InCql2) kept).statement(), call.values(), memory));
  }

  private Result run(Session session, int number, Bytes id, QueryOptions options) {
    try {
      return cql3.executePrepared(session, id, options);
    } catch (UnpreparedException e) {
      throw PreparedNumbers.notFound(number);
    }
  }

  private static String scoped(Session session, String statement) {
    return requireNonNullElse(session.keyspace(), "") + statement;
  }

  private static CqlPreparedResult describe(int number, Prepared prepared, Session session) {
    List<ColumnSpec> markers = prepared.markers();
    return new CqlPreparedResult(
        number,
        markers.size(),
        Lists.transform(markers, marker -> session.client().nameOf(marker.type())),
        Lists.transform(markers, marker -> MarkerText.name(marker, session.client())));
  }

  private static QueryOptions options(
      Session session, List<Bytes> values, Consistency level, RequestMemory memory) {
    // Cassandra 3 gave Thrift the collections of native protocol 3, and its clients expect them.
    boolean wasCassandra3 = session.database().catalog().takenOverFrom().startsWith("3");
    return QueryOptions.unpaged(
            values.stream().map(BoundValue::of).toList(),
            level,
            wasCassandra3 ? CollectionFormat.NATIVE : CollectionFormat.THRIFT)
        .paidFrom(memory);
  }
}
