package org.thriftstore.tool.transfer.remote;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.Uninterruptibles;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.tool.client.ConnectionException;
import org.thriftstore.tool.client.Credentials;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;

/** A server of either generation, for one thread. It keeps one connection, and renews it. */
public final class Remote implements AutoCloseable {
  private static final int ATTEMPTS = 3;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);

  private final ThriftEndpoint endpoint;
  private final ConsistencyLevel level;
  private final Map<String, Integer> preparedIds = new HashMap<>();
  private final Supplier<Boolean> hasCql = Suppliers.memoize(() -> answers("system.local"));
  private final Supplier<Boolean> isCassandra3 =
      Suppliers.memoize(() -> answers("system_schema.keyspaces"));
  private @Nullable ThriftClient client;
  private @Nullable String clientKeyspace;

  public Remote(ThriftEndpoint endpoint, ConsistencyLevel level) {
    // Replies are decoded as they arrive, so their size costs no memory here.
    this.endpoint = endpoint.withOptions(endpoint.options().withMaxReplyBytes(Integer.MAX_VALUE));
    this.level = level;
  }

  public boolean isClassic() {
    return endpoint.generation() == Generation.CLASSIC;
  }

  /** A server that is compared with itself would pass for a faithful copy. */
  public void requireOtherThan(Remote other) {
    if (socketAddress().equals(other.socketAddress())) {
      throw new OperatorException("--from and --to name the same server");
    }
  }

  private InetSocketAddress socketAddress() {
    return new InetSocketAddress(endpoint.address().getHost(), endpoint.address().getPort());
  }

  ConsistencyLevel level() {
    return level;
  }

  Optional<String> user() {
    return Optional.ofNullable(endpoint.options().credentials()).map(Credentials::user);
  }

  /** Null if the server does not say, as the earliest releases do not, or has one of its own. */
  public @Nullable Partitioner partitioner() {
    Call<String> call =
        isClassic() ? new ClassicCall.DescribePartitioner() : new ModernCall.DescribePartitioner();
    try {
      return Partitioners.forName(retrying(null, it -> it.call(call)));
    } catch (ThriftException | RequestException e) {
      return null;
    }
  }

  /** Whether it has the CQL of 1.2 or later. */
  boolean hasCql() {
    return hasCql.get();
  }

  /** Whether it has the engine of 3.0, which keeps CQL rows and only imitates cells. */
  boolean isCassandra3() {
    return isCassandra3.get();
  }

  private boolean answers(String table) {
    return !isClassic() && canPrepare(null, "SELECT * FROM " + table);
  }

  boolean canPrepare(@Nullable String keyspace, String statement) {
    try {
      retrying(keyspace, it -> prepare(it, statement));
      return true;
    } catch (ThriftException e) {
      if (e.fault() != Fault.INVALID_REQUEST && e.fault() != Fault.APPLICATION) {
        throw e;
      }
      return false;
    }
  }

  /** Runs a query with markers, which stays prepared. */
  List<CqlRow> select(String keyspace, String query, List<Bytes> values) {
    return retrying(
        keyspace,
        it -> {
          Integer id = preparedIds.get(query);
          try {
            return execute(it, id == null ? prepare(it, query) : id, values);
          } catch (ThriftException e) {
            if (id == null || e.fault() != Fault.INVALID_REQUEST) {
              throw e;
            }
            // The server may have forgotten it.
            return execute(it, prepare(it, query), values);
          }
        });
  }

  private int prepare(ThriftClient connection, String statement) {
    int id =
        connection
            .call(new ModernCall.PrepareCql3Query(Bytes.utf8(statement), Compression.NONE))
            .itemId();
    preparedIds.put(statement, id);
    return id;
  }

  private List<CqlRow> execute(ThriftClient connection, int id, List<Bytes> values) {
    return rowsOf(connection.call(new ModernCall.ExecutePreparedCql3Query(id, values, level)));
  }

  List<CqlRow> runCql(@Nullable String keyspace, String statement) {
    return rowsOf(
        once(
            keyspace,
            it ->
                it.call(
                    new ModernCall.ExecuteCql3Query(
                        Bytes.utf8(statement), Compression.NONE, level))));
  }

  private static List<CqlRow> rowsOf(CqlResult result) {
    return requireNonNullElse(result.rows(), List.of());
  }

  /** For work that may be done twice: tries again after a timeout or a lost connection. */
  <T> T retrying(@Nullable String keyspace, Function<ThriftClient, T> work) {
    for (int attempt = 1; ; attempt++) {
      try {
        return once(keyspace, work);
      } catch (ConnectionException | ThriftException e) {
        if (attempt == ATTEMPTS
            || (e instanceof ThriftException refusal && refusal.fault() != Fault.TIMED_OUT)) {
          throw e;
        }
        Uninterruptibles.sleepUninterruptibly(FIRST_PAUSE.multipliedBy(1L << attempt));
      }
    }
  }

  /** Does the work on a connection that is logged in to the keyspace, or to any if it is null. */
  <T> T once(@Nullable String keyspace, Function<ThriftClient, T> work) {
    if (client == null || (keyspace != null && !keyspace.equals(clientKeyspace))) {
      close();
      client = endpoint.connect(endpoint.generation(), keyspace);
      clientKeyspace = keyspace;
    }
    try {
      return work.apply(client);
    } catch (ConnectionException e) {
      close();
      throw e;
    } catch (ThriftException e) {
      throw e.isOverLimit() ? e : new ThriftException(e.fault(), explain(e));
    }
  }

  /** Says which of the two servers refused. */
  private String explain(ThriftException refusal) {
    String cause =
        refusal.fault() == Fault.UNAVAILABLE
            ? "too few replicas are up for " + level + "; start them, or lower --consistency"
            : refusal.why();
    return cause.isEmpty() ? toString() : this + ": " + cause;
  }

  @Override
  public void close() {
    if (client != null) {
      client.close();
      client = null;
      preparedIds.clear();
    }
  }

  @Override
  public String toString() {
    return endpoint.address().toString();
  }
}
