package org.thriftstore.server.config;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;

/**
 * Where the server listens. A port of 0 is any free one, and a null port stays closed.
 *
 * @param address of the Thrift and native ports
 * @param nativePortIsOptional whether only the sample file asked for it, so that a Cassandra that
 *     has the port already need not stop the start
 */
public record Ports(
    String address,
    int thriftPort,
    @Nullable Integer nativePort,
    boolean nativePortIsOptional,
    String httpAddress,
    @Nullable Integer httpPort) {

  public static final int MAX_PORT = 65_535;

  private static final String LOOPBACK = "127.0.0.1";
  private static final int DEFAULT_THRIFT_PORT = 9160;

  static Ports read(Element storage, Overrides overrides, boolean isSample, Engine engine) {
    // The betas of 0.7 wrote RPCAddress and RPCPort.
    String address =
        text(storage, overrides.listenAddress, "ThriftAddress", "RPCAddress")
            .or(() -> storage.setting("ListenAddress").map(Element::text))
            .orElse(LOOPBACK);
    storage.skip("ListenAddress");
    return new Ports(
        address,
        port(storage, overrides.thriftPort, "ThriftPort", "RPCPort").orElse(DEFAULT_THRIFT_PORT),
        nativePort(storage, overrides.nativePort, engine),
        isSample && overrides.nativePort == null,
        text(storage, overrides.httpAddress, "HttpAddress").orElse(LOOPBACK),
        port(storage, overrides.httpPort, "HttpPort").orElse(null));
  }

  /** A gateway has none, as CQL drivers connect to the cluster itself. */
  private static @Nullable Integer nativePort(
      Element storage, @Nullable Integer flag, Engine engine) {
    if (engine instanceof Engine.Embedded) {
      return port(storage, flag, "NativePort", "NativeTransportPort").orElse(null);
    }
    if (flag != null && flag != Overrides.NO_PORT) {
      throw new OperatorException(
          "A gateway does not serve the native protocol. Leave --native-port out, and point CQL drivers at the cluster itself.");
    }
    return null;
  }

  private static Optional<String> text(Element storage, @Nullable String flag, String... names) {
    return storage.overridable(flag, Element::text, names);
  }

  private static Optional<Integer> port(Element storage, @Nullable Integer flag, String... names) {
    return storage
        .overridable(flag, setting -> setting.integer(0, MAX_PORT), names)
        .filter(port -> port != Overrides.NO_PORT);
  }
}
