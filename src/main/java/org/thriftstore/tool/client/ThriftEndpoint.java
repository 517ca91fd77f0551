package org.thriftstore.tool.client;

import com.google.common.base.Throwables;
import com.google.common.collect.Sets;
import com.google.common.net.HostAndPort;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;

/** A server, with what it speaks and how to log in to it. It makes any number of connections. */
public record ThriftEndpoint(
    HostAndPort address, ClientOptions options, Set<Generation> generations, boolean framed) {

  /** An unframed server takes a frame's length for a name's, and then waits for more for ever. */
  private static final Duration FRAMING_TIMEOUT = Duration.ofSeconds(3);

  private static final Call<?> CLASSIC_PROBE = new ClassicCall.GetStringProperty("version");

  public ThriftEndpoint {
    address = address.withDefaultPort(ThriftClient.DEFAULT_PORT);
    generations = Set.copyOf(generations);
  }

  /**
   * Asks the server what it speaks, with calls that change nothing and need no login. One that
   * speaks the modern API is asked no further, or it would list this client as an old one.
   *
   * @throws ConnectionException if it cannot be reached, or is no Thrift Cassandra
   */
  public static ThriftEndpoint detect(HostAndPort address, ClientOptions options) {
    // Unframed goes first, since a framed server hangs up on it at once.
    boolean framed = false;
    Set<Generation> generations;
    ThriftClient unframed = ThriftClient.open(address, false, options);
    try (unframed) {
      generations = newestOf(unframed);
    } catch (ConnectionException e) {
      if (Throwables.getRootCause(e) instanceof SocketTimeoutException) {
        throw notCassandra(address, options, e);
      }
      framed = true;
      try (ThriftClient client = ThriftClient.open(address, true, options)) {
        generations = newestOf(client);
      } catch (ConnectionException again) {
        throw notCassandra(address, options, again);
      }
    }
    if (generations.isEmpty()) {
      throw new ConnectionException(address + " speaks Thrift, but not Cassandra's API");
    }
    return new ThriftEndpoint(address, options, generations, framed);
  }

  private static ConnectionException notCassandra(
      HostAndPort address, ClientOptions options, ConnectionException cause) {
    return new ConnectionException(
        "%s does not answer as a Thrift Cassandra; check the port%s (%s)"
            .formatted(
                address,
                options.tls() == null ? ", and whether it needs TLS" : "",
                cause.getMessage()),
        cause);
  }

  private static Set<Generation> newestOf(ThriftClient client) {
    if (knows(client, new ModernCall.DescribeSnitch())) {
      return Set.of(Generation.MODERN);
    }
    return knows(client, CLASSIC_PROBE) ? Set.of(Generation.CLASSIC) : Set.of();
  }

  private static boolean knows(ThriftClient client, Call<?> probe) {
    try {
      client.call(probe);
      return true;
    } catch (ThriftException e) {
      // Any other complaint, such as one about a login, shows that the call exists.
      return !e.why().startsWith("Invalid method name");
    }
  }

  /** Also finds out whether a modern server speaks the classic API besides. */
  public ThriftEndpoint withEveryGeneration() {
    try (ThriftClient client = ThriftClient.open(address, framed, options)) {
      return knows(client, CLASSIC_PROBE)
          ? new ThriftEndpoint(
              address, options, Sets.union(generations, Set.of(Generation.CLASSIC)), framed)
          : this;
    }
  }

  public boolean speaks(Generation generation) {
    return generations.contains(generation);
  }

  /** The newest generation that it speaks. */
  public Generation generation() {
    return Collections.max(generations);
  }

  /** Tries that framing. It takes a few seconds to learn that an unframed server is not framed. */
  public boolean accepts(boolean framing) {
    try (ThriftClient client =
        ThriftClient.open(address, framing, options.withTimeout(FRAMING_TIMEOUT))) {
      return !newestOf(client).isEmpty();
    } catch (ConnectionException e) {
      return false;
    }
  }

  /** Framed, as modern clients are, if the server is modern and takes both framings. */
  public ThriftEndpoint preferringFrames() {
    return !framed && speaks(Generation.MODERN) ? withFramed(accepts(true)) : this;
  }

  public ThriftEndpoint withFramed(boolean framing) {
    return new ThriftEndpoint(address, options, generations, framing);
  }

  public ThriftEndpoint withOptions(ClientOptions newOptions) {
    return new ThriftEndpoint(address, newOptions, generations, framed);
  }

  /** Connects, and logs in if there are credentials and the server is modern. */
  public ThriftClient connect() {
    return connect(generation(), null);
  }

  /** Connects in the newest generation, ready for calls on that keyspace. */
  public ThriftClient connect(String keyspace) {
    return connect(generation(), keyspace);
  }

  /**
   * Connects, logs in and chooses the keyspace. A classic login needs a keyspace, so none is made
   * without.
   */
  public ThriftClient connect(Generation generation, @Nullable String keyspace) {
    ThriftClient client = ThriftClient.open(address, framed, options);
    try {
      Credentials credentials = options.credentials();
      if (credentials != null) {
        AuthenticationRequest request =
            AuthenticationRequest.of(credentials.user(), credentials.password());
        if (generation == Generation.MODERN) {
          client.call(new ModernCall.Login(request));
        } else if (keyspace != null) {
          client.call(new ClassicCall.Login(keyspace, request));
        }
      }
      if (generation == Generation.MODERN && keyspace != null) {
        client.call(new ModernCall.SetKeyspace(keyspace));
      }
      return client;
    } catch (ThriftException e) {
      client.close();
      throw e;
    }
  }
}
