package org.thriftstore.store.cluster.driver;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.DefaultConsistencyLevel;
import com.datastax.oss.driver.api.core.DefaultProtocolVersion;
import com.datastax.oss.driver.api.core.Version;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchStatementBuilder;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.cql.StatementBuilder;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestException;
import org.thriftstore.store.cluster.ClusterOptions;

/** The gateway's one driver session. Failures come out of it as {@link RequestException}s. */
public final class ClusterConnection implements AutoCloseable {
  private static final int MAX_BATCH_STATEMENTS = 0xFFFF;
  private static final int MAX_SIZED_TABLES = 10_000;

  private final FollowingSession session;
  private final Clock clock;
  private final LoadingCache<String, PageSizes> pageSizes =
      CacheBuilder.newBuilder()
          .maximumSize(MAX_SIZED_TABLES)
          .build(CacheLoader.from(PageSizes::new));

  /**
   * Connects.
   *
   * @throws org.thriftstore.model.OperatorException if the cluster cannot be reached
   */
  public ClusterConnection(ClusterOptions options, Clock clock) {
    this(new FollowingSession(options, () -> DriverSessions.lookUp(options)), clock);
  }

  ClusterConnection(FollowingSession session, Clock clock) {
    this.session = session;
    this.clock = clock;
  }

  public static ConsistencyLevel level(Consistency consistency) {
    return DefaultConsistencyLevel.valueOf(consistency.name());
  }

  /** The level that asks as many replicas as a serial one does. Any other stays as it is. */
  public static Consistency withoutPaxos(Consistency consistency) {
    return switch (consistency) {
      case SERIAL -> Consistency.QUORUM;
      case LOCAL_SERIAL -> Consistency.LOCAL_QUORUM;
      default -> consistency;
    };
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
    return session.link().connectedNodes();
  }

  public Node firstNode() {
    List<Node> nodes = connectedNodes();
    if (nodes.isEmpty()) {
      throw new RequestException(
          RequestException.Kind.UNAVAILABLE, "No node of the cluster can be reached");
    }
    return nodes.get(0);
  }

  /** The first number of the cluster's release. */
  public int majorVersion() {
    Version version = firstNode().getCassandraVersion();
    return version == null ? 0 : version.getMajor();
  }

  /**
   * Whether the protocol is that of Cassandra 4, in which a request can say what time it is, and a
   * prepared statement's result tells when its columns have changed.
   */
  public boolean speaksVersion5() {
    return session.link().session().getContext().getProtocolVersion().getCode()
        >= DefaultProtocolVersion.V5.getCode();
  }

  /** What is known of the rows of the table that has this quoted and qualified name. */
  public PageSizes pageSizesOf(String cqlName) {
    return pageSizes.getUnchecked(cqlName);
  }

  public PreparedStatement prepare(String cql) {
    FollowingSession.Link link = session.link();
    PreparedStatement statement = link.prepared().getIfPresent(cql);
    if (statement == null) {
      statement = await(link.session().prepareAsync(cql));
      link.prepared().put(cql, statement);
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
    StatementBuilder<?, ?> spelt = SpeltBatch.of(queries, type, this::prepare);
    if (spelt != null) {
      return spelt;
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
    if (speaksVersion5() && nowSeconds <= Integer.MAX_VALUE) {
      request.setNowInSeconds((int) nowSeconds);
    }
    return request.build();
  }

  public CompletionStage<AsyncResultSet> send(Statement<?> statement) {
    return session.link().session().executeAsync(statement);
  }

  public AsyncResultSet execute(Statement<?> statement) {
    return await(send(statement));
  }

  /** Runs statements on one partition, if all their conditions hold. It is never repeated. */
  public boolean applyIf(
      List<Query> queries, Consistency serial, Consistency commit, long nowSeconds) {
    StatementBuilder<?, ?> request = combine(queries, BatchType.UNLOGGED);
    request.setSerialConsistencyLevel(level(serial));
    return conditionally(() -> execute(finish(request, commit, nowSeconds)).wasApplied());
  }

  /** Awaits a conditional write, whose failures mean more than those of others. */
  public static <T> T conditionally(Supplier<T> write) {
    try {
      return write.get();
    } catch (RequestException e) {
      throw DriverErrors.ofConditionalWrite(e);
    }
  }

  /** Starts a read at once; its first page is awaited when it is first needed. */
  public PagedRows read(Query query, PageSizes sizes, int expectedRows, Consistency consistency) {
    long now = nowSeconds();
    Statement<?> statement = finish(bind(query).setIdempotence(true), consistency, now);
    return new PagedRows(this, statement, sizes, sizes.firstPageRows(expectedRows), now);
  }

  @Override
  public void close() {
    session.close();
  }
}
