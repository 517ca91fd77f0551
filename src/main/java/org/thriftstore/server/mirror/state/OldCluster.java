package org.thriftstore.server.mirror.state;

import static java.util.Objects.requireNonNull;

import com.google.common.net.HostAndPort;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.transfer.remote.Remote;

/** The old cluster's nodes, which are used in turn. */
public final class OldCluster {
  private final MirrorSettings settings;
  private final @Nullable String name;
  private final Map<HostAndPort, ThriftEndpoint> known = new ConcurrentHashMap<>();
  private final AtomicInteger turn = new AtomicInteger();
  private volatile boolean isUp = true;
  private volatile long lostAtNanos;

  /** The name is the one that each node must give, or null for any. */
  public OldCluster(MirrorSettings settings, @Nullable String name) {
    this.settings = settings;
    this.name = name;
  }

  /** A connection for one client, on which nothing has been sent. */
  public ThriftClient connect(Duration timeout) {
    return onAnyNode(
        node ->
            ThriftClient.open(node.address(), node.framed(), node.options().withTimeout(timeout)));
  }

  /** A node that answers, with the mirror's own credentials. */
  public Remote remote() {
    ThriftEndpoint node =
        onAnyNode(
            it -> {
              nameOf(it);
              return it;
            });
    return new Remote(node, settings.level());
  }

  public String askName() {
    return onAnyNode(OldCluster::nameOf);
  }

  /** Empty before 1.2, which had no CQL to ask in. */
  public String askRelease() {
    Bytes query = Bytes.utf8("SELECT release_version FROM system.local WHERE key = 'local'");
    try (ThriftClient client = onAnyNode(ThriftEndpoint::connect)) {
      CqlResult result =
          client.call(
              new ModernCall.ExecuteCql3Query(query, Compression.NONE, ConsistencyLevel.ONE));
      return requireNonNull(requireNonNull(result.rows()).get(0).columns().get(0).value()).toUtf8();
    } catch (ThriftException e) {
      if (e.fault() != Fault.APPLICATION) {
        throw e;
      }
      return "";
    }
  }

  /** Whether it is known to be a 0.6. */
  public boolean isClassic() {
    for (ThriftEndpoint node : known.values()) {
      if (node.generation() == Generation.CLASSIC) {
        return true;
      }
    }
    return false;
  }

  /** False from a lost connection until {@link #cameBack}. */
  public boolean isUp() {
    return isUp;
  }

  public void lostConnection() {
    if (isUp) {
      lostAtNanos = System.nanoTime();
      isUp = false;
    }
  }

  /** Notes that it answers again, and returns for how long it did not. */
  public Duration cameBack() {
    Duration away = Duration.ofNanos(System.nanoTime() - lostAtNanos);
    isUp = true;
    return away;
  }

  private <T> T onAnyNode(Function<ThriftEndpoint, T> work) {
    List<HostAndPort> nodes = settings.nodes();
    int first = turn.getAndIncrement();
    for (int tried = 1; ; tried++) {
      try {
        return work.apply(endpointOf(nodes.get(Math.floorMod(first + tried, nodes.size()))));
      } catch (OperatorException e) {
        if (tried == nodes.size()) {
          lostConnection();
          throw e;
        }
      }
    }
  }

  private ThriftEndpoint endpointOf(HostAndPort address) {
    ThriftEndpoint node = known.get(address);
    if (node == null) {
      node = ThriftEndpoint.detect(address, settings.options()).preferringFrames();
      String actual = nameOf(node);
      if (name != null && !name.equals(actual)) {
        throw new OperatorException(
            "%s belongs to the cluster '%s', but this directory mirrors '%s'"
                .formatted(address, actual, name));
      }
      known.put(address, node);
    }
    return node;
  }

  /** The call is the same in both generations, and needs no login. */
  private static String nameOf(ThriftEndpoint node) {
    try (ThriftClient client = ThriftClient.open(node.address(), node.framed(), node.options())) {
      return client.call(new ModernCall.DescribeClusterName());
    }
  }
}
