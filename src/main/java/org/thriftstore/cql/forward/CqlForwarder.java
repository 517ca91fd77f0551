package org.thriftstore.cql.forward;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.Batch;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.cql.Prepared;
import org.thriftstore.cql.QueryOptions;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.UnpreparedException;
import org.thriftstore.db.Session;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.collection.CollectionFormat;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.store.cluster.ClusterCql;
import org.thriftstore.store.cluster.driver.CqlText;

/**
 * Forwards the CQL that comes over Thrift, under the permissions of its session. Results come
 * whole, as Thrift has no paging; clients of the native protocol connect to the cluster itself.
 */
public final class CqlForwarder implements CqlEngine {
  private static final int BYTES_PER_VALUE = 8;
  private static final int BYTES_PER_PREPARED_STATEMENT = 512;

  private final ClusterCql cluster;
  private final CqlEngine systemEngine;
  private final CqlLimits limits;
  private final Cache<Bytes, Route> prepared;

  /** The {@code systemEngine} answers reads of {@code system}, which describe the gateways. */
  public CqlForwarder(ClusterCql cluster, CqlEngine systemEngine, CqlLimits limits) {
    this.cluster = cluster;
    this.systemEngine = systemEngine;
    this.limits = limits;
    this.prepared =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(limits.preparedCacheBytes())
            .<Bytes, Route>weigher(
                (id, route) ->
                    Ints.saturatedCast(BYTES_PER_PREPARED_STATEMENT + 2L * route.cql().length()))
            .build();
  }

  @Override
  public Result execute(Session session, String statement, QueryOptions options) {
    return run(session, route(session, statement), options, !options.values().isEmpty());
  }

  @Override
  public Prepared prepare(Session session, String statement) {
    Route route = route(session, statement);
    checkAccess(session, route);
    Bytes id = Bytes.wrap(DigestUtils.md5(route.cql()));
    List<ColumnSpec> markers = List.of();
    List<ColumnSpec> columns = List.of();
    if (readsSystem(session, route)) {
      Prepared local = systemEngine.prepare(session, route.cql());
      markers = local.markers();
      columns = local.resultColumns();
    } else if (route.kind() == Route.Kind.SELECT || route.kind() == Route.Kind.WRITE) {
      ClusterCql.Signature signature = cluster.prepare(textOf(route));
      markers = specsOf(route, signature.markers());
      columns = specsOf(route, signature.columns());
    }
    prepared.put(id, route);
    return new Prepared(id, markers, List.of(), columns);
  }

  @Override
  public Result executePrepared(Session session, Bytes id, QueryOptions options) {
    Route route = prepared.getIfPresent(id);
    if (route == null) {
      throw new UnpreparedException(id);
    }
    return run(session, route, options, true);
  }

  @Override
  public Result batch(Session session, Batch batch, QueryOptions options) {
    throw RequestException.invalid("A gateway forwards a batch only as a BEGIN BATCH statement");
  }

  private Route route(Session session, String statement) {
    session.requireLogin();
    if (statement.length() > limits.maxStatementBytes()) {
      throw RequestException.invalid(
          "A statement is longer than the limit of " + limits.maxStatementBytes() + " bytes");
    }
    return Router.route(statement, session.keyspace());
  }

  private Result run(Session session, Route route, QueryOptions options, boolean bound) {
    checkAccess(session, route);
    return switch (route.kind()) {
      case USE -> {
        session.use(route.keyspace());
        yield new Result.KeyspaceSet(route.keyspace());
      }
      case DEFINE_IN_KEYSPACE, DEFINE_KEYSPACE -> {
        cluster.changeSchema(route.cql());
        yield Result.DONE;
      }
      case DROP_COMPACT_STORAGE -> {
        cluster.markBeforeDrop(route.keyspace(), route.table());
        cluster.changeSchema(route.cql());
        yield Result.DONE;
      }
      case ALTER_NOTHING -> {
        cluster.prepare(route.cql());
        yield Result.DONE;
      }
      case SELECT, WRITE ->
          readsSystem(session, route)
              ? systemEngine.execute(session, route.cql(), options)
              : forward(session, route, options, bound);
    };
  }

  private void checkAccess(Session session, Route route) {
    session.requireLogin();
    for (Route.Target target : route.targets()) {
      for (Permission permission : route.permissions()) {
        if (route.kind() == Route.Kind.DEFINE_KEYSPACE) {
          session.checkOnKeyspace(permission, target.keyspace());
        } else {
          session.check(permission, target.keyspace(), target.table());
        }
      }
      if (route.kind() != Route.Kind.USE && !readsSystem(session, route)) {
        cluster.checkAllowed(target.use(), target.keyspace(), target.table());
      }
    }
  }

  private static boolean readsSystem(Session session, Route route) {
    return route.kind() == Route.Kind.SELECT && session.database().isVirtual(route.keyspace());
  }

  private String textOf(Route route) {
    List<String> columns =
        route.kind() == Route.Kind.SELECT
            ? cluster.clientColumns(route.keyspace(), route.table())
            : null;
    String cql = callsRemovedFunction(route) ? RemovedFunctions.rewrite(route.cql()) : route.cql();
    return columns == null ? cql : ClientCellsOnly.rewrite(cql, columns);
  }

  private boolean callsRemovedFunction(Route route) {
    return RemovedFunctions.mayBeIn(route.cql())
        && cluster.majorVersion() >= RemovedFunctions.FIRST_RELEASE_WITHOUT;
  }

  private Result forward(Session session, Route route, QueryOptions options, boolean bound) {
    String cql = textOf(route);
    ClusterCql.Rows result =
        cluster.execute(
            new ClusterCql.Request(
                cql,
                route.form(),
                CqlText.name(route.keyspace(), route.table()),
                bound ? valuesOf(cql, options) : null,
                Objects.requireNonNullElseGet(
                    options.defaultTimestamp(), session.database()::nextTimestampMicros),
                options.consistency(),
                options.serialConsistency()));
    if (result.columns().isEmpty()) {
      return Result.DONE;
    }
    List<List<@Nullable Bytes>> rows = new ArrayList<>();
    long bytes = 0;
    for (List<@Nullable Bytes> row; (row = result.values().next()) != null; rows.add(row)) {
      for (int i = 0; i < row.size(); i++) {
        DataType type = result.columns().get(i).type();
        Bytes value = repack(row.get(i), type, CollectionFormat.NATIVE, options.collectionFormat());
        row.set(i, value);
        bytes += BYTES_PER_VALUE + (value == null ? 0 : value.length());
      }
      if (bytes > limits.maxResultBytes()) {
        throw RequestException.invalid(
            "The result is over the limit of %s bytes; ask for less with LIMIT"
                .formatted(limits.maxResultBytes()));
      }
    }
    return new Result.Rows(specsOf(route, result.columns()), rows, null);
  }

  private List<@Nullable Bytes> valuesOf(String cql, QueryOptions options) {
    List<ClusterCql.Field> markers = cluster.prepare(cql).markers();
    if (markers.size() != options.values().size()) {
      throw RequestException.invalid(
          "there were %s markers(?) in CQL but %s bound variables"
              .formatted(markers.size(), options.values().size()));
    }
    List<@Nullable Bytes> values = new ArrayList<>();
    for (ClusterCql.Field marker : markers) {
      Bytes value = options.values().get(values.size()).bytes();
      values.add(repack(value, marker.type(), options.collectionFormat(), CollectionFormat.NATIVE));
    }
    return values;
  }

  private static @Nullable Bytes repack(
      @Nullable Bytes value, DataType type, CollectionFormat from, CollectionFormat to) {
    return value != null
            && !value.isEmpty()
            && type instanceof CollectionType collection
            && type.isMultiCell()
        ? to.pack(from.unpack(value, collection), collection)
        : value;
  }

  private List<ColumnSpec> specsOf(Route route, List<ClusterCql.Field> fields) {
    UnaryOperator<String> naming =
        callsRemovedFunction(route) ? RemovedFunctions::oldName : name -> name;
    return fields.stream()
        .map(
            field ->
                new ColumnSpec(
                    field.keyspace(), field.table(), naming.apply(field.name()), field.type()))
        .toList();
  }
}
