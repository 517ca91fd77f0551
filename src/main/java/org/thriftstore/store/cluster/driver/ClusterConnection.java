package org.thriftstore.store.cluster.driver;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DefaultConsistencyLevel;
import com.datastax.oss.driver.api.core.DefaultProtocolVersion;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchStatementBuilder;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.cql.StatementBuilder;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestException;

/** The gateway's one driver session. Failures come out of it as {@link RequestException}s. */
public final class ClusterConnection implements AutoCloseable {
  private static final int MAX_PREPARED_STATEMENTS = 10_000;
  private static final int MAX_BATCH_STATEMENTS = 0xFFFF;

  private final CqlSession session;
  private final Clock clock;
  private final Cache<String, PreparedStatement> prepared =
      CacheBuilder.newBuilder().maximumSize(MAX_PREPARED_STATEMENTS).build();

  public ClusterConnection(CqlSession session, Clock clock) {
    this.session = session;
    this.clock = clock;
  }

  public static ConsistencyLevel level(Consistency consistency) {
    return DefaultConsistencyLevel.valueOf(consistency.name());
  }

  public static <T> T await(CompletionStage<T> pending) {
    try {
      return pending.toCompletableFuture().join();
    } catch (CompletionException e) {
      throw DriverErrors.translate(e.getCause() == null ? e : e.getCause());
    }
  }

  public long nowSeconds() {
    return clock.millis() / 1000;
  }

  /** The nodes that can be asked now, in an order that every gateway agrees on. */
  public List<Node> connectedNodes() {
    return session.getMetadata().getNodes().values().stream()
        .filter(node -> node.getDistance() == NodeDistance.LOCAL && node.getOpenConnections() > 0)
        .sorted(Comparator.comparing(Node::getHostId))
        .toList();
  }

  public Node firstNode() {
    List<Node> nodes = connectedNodes();
    if (nodes.isEmpty()) {
      throw new RequestException(
          RequestException.Kind.UNAVAILABLE, "No node of the cluster can be reached");
    }
    return nodes.get(0);
  }

  public PreparedStatement prepare(String cql) {
    PreparedStatement statement = prepared.getIfPresent(cql);
    if (statement == null) {
      statement = await(session.prepareAsync(cql));
      prepared.put(cql, statement);
    }
    return statement;
  }

  /** Values are bound as the bytes that they are, so the columns' types play no part here. */
  public BoundStatementBuilder bind(Query query) {
    BoundStatementBuilder statement = prepare(query.text()).boundStatementBuilder();
    for (int i = 0; i < query.values().size(); i++) {
      Bytes value = query.values().get(i);
      if (value != null) {
        statement = statement.setBytesUnsafe(i, value.asBuffer());
      }
    }
    return statement;
  }

  /** Binds a client's own values, among which a null is CQL's null. */
  public BoundStatementBuilder bindWithNulls(String cql, List<@Nullable Bytes> values) {
    BoundStatementBuilder statement = prepare(cql).boundStatementBuilder();
    for (int i = 0; i < values.size(); i++) {
      Bytes value = values.get(i);
      statement = statement.setBytesUnsafe(i, value == null ? null : value.asBuffer());
    }
    return statement;
  }

  /** The queries as one request, which is a batch unless there is only one. */
  public StatementBuilder<?, ?> combine(List<Query> queries, BatchType type) {
    if (queries.size() == 1) {
      return bind(queries.get(0));
    }
    if (queries.size() > MAX_BATCH_STATEMENTS) {
      throw RequestException.invalid(
          "%d changes must be applied together, and the cluster takes at most %d"
              .formatted(queries.size(), MAX_BATCH_STATEMENTS));
    }
    BatchStatementBuilder batch = BatchStatement.builder(type);
    queries.forEach(query -> batch.addStatement(bind(query).build()));
    return batch;
  }

  /**
   * Finishes a request that reads or writes cells. Where the protocol allows, expiry is counted
   * from the given second, so that the time that a cell has left tells exactly when it goes.
   */
  public Statement<?> finish(
      StatementBuilder<?, ?> request, Consistency consistency, long nowSeconds) {
    request.setConsistencyLevel(level(consistency));
    if (session.getContext().getProtocolVersion().getCode() >= DefaultProtocolVersion.V5.getCode()
        && nowSeconds <= Integer.MAX_VALUE) {
      request.setNowInSeconds((int) nowSeconds);
    }
    return request.build();
  }

  public CompletionStage<AsyncResultSet> send(Statement<?> statement) {
    return session.executeAsync(statement);
  }

  public AsyncResultSet execute(Statement<?> statement) {
    return await(send(statement));
  }

  /** Runs statements on one partition, if all their conditions hold. It is never repeated. */
  public boolean applyIf(List<Query> queries, Consistency serial, Consistency commit) {
    StatementBuilder<?, ?> request = combine(queries, BatchType.UNLOGGED);
    request.setSerialConsistencyLevel(level(serial));
    return execute(finish(request, commit, nowSeconds())).wasApplied();
  }

  /** Starts a read at once; its first page is awaited when it is first needed. */
  public PagedRows read(Query query, int expectedRows, Consistency consistency) {
    long now = nowSeconds();
    Statement<?> statement = finish(bind(query).setIdempotence(true), consistency, now);
    return new PagedRows(this, statement, PagedRows.firstPageRows(expectedRows), now);
  }

  @Override
  public void close() {
    session.close();
  }
}
