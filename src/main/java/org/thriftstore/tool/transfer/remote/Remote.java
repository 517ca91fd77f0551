package org.thriftstore.tool.transfer.remote;

import com.google.common.util.concurrent.Uninterruptibles;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.client.ConnectionException;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.client.schema.RemoteTable;

/** A server of either generation, for one thread. It keeps one connection, and renews it. */
public final class Remote implements AutoCloseable {
  private static final int ATTEMPTS = 3;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);

  private final ThriftEndpoint endpoint;
  private final ConsistencyLevel level;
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

  /** The call for that many rows from a key on, in the server's order. */
  Call<?> rangeCall(RemoteTable table, Bytes startKey, int rows, SlicePredicate columns) {
    ColumnParent parent = new ColumnParent(table.name());
    return isClassic()
        ? new ClassicCall.GetRangeSlice(
            table.keyspace(), parent, columns, startKey, Bytes.EMPTY, rows, level)
        : new ModernCall.GetRangeSlices(
            parent, columns, KeyRange.keys(startKey, Bytes.EMPTY, rows), level);
  }

  /** The call for a slice of each of these rows, or of one super column in each. */
  Call<?> slicesCall(
      RemoteTable table, List<Bytes> keys, @Nullable Bytes superName, SlicePredicate columns) {
    ColumnParent parent = new ColumnParent(table.name(), superName);
    return isClassic()
        ? new ClassicCall.MultigetSlice(table.keyspace(), keys, parent, columns, level)
        : new ModernCall.MultigetSlice(keys, parent, columns, level);
  }

  Call<?> mutateCall(RemoteTable table, Map<Bytes, Map<String, List<Mutation>>> mutations) {
    return isClassic()
        ? new ClassicCall.BatchMutate(table.keyspace(), mutations, level)
        : new ModernCall.BatchMutate(mutations, level);
  }

  void runCql(String keyspace, String statement) {
    once(
        keyspace,
        it ->
            it.call(
                new ModernCall.ExecuteCql3Query(Bytes.utf8(statement), Compression.NONE, level)));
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
    }
  }

  @Override
  public String toString() {
    return endpoint.address().toString();
  }
}
