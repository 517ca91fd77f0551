package org.thriftstore.server.config;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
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
  private static final Integer DEFAULT_NATIVE_PORT = 9042;

  static Ports read(
      Element storage, Overrides overrides, boolean isSample, Engine engine, boolean usesTls) {
    // The betas of 0.7 wrote RPCAddress and RPCPort.
    String address =
        text(storage, overrides.listenAddress, "ThriftAddress", "RPCAddress")
            .or(() -> storage.setting("RpcInterface").map(it -> addressOf(it, storage)))
            .or(() -> storage.setting("ListenAddress").map(Element::text))
            .or(() -> storage.setting("ListenInterface").map(it -> addressOf(it, storage)))
            .orElse(LOOPBACK);
    storage.skip("ListenAddress");
    return new Ports(
        address,
        port(storage, overrides.thriftPort, "ThriftPort", "RPCPort").orElse(DEFAULT_THRIFT_PORT),
        nativePort(storage, overrides.nativePort, engine, usesTls),
        isSample && overrides.nativePort == null,
        text(storage, overrides.httpAddress, "HttpAddress").orElse(LOOPBACK),
        port(storage, overrides.httpPort, "HttpPort").orElse(null));
  }

  /** A gateway has none, as CQL drivers connect to the cluster itself. */
  private static @Nullable Integer nativePort(
      Element storage, @Nullable Integer flag, Engine engine, boolean usesTls) {
    if (engine instanceof Engine.Embedded) {
      Optional<Boolean> wanted =
          storage.overridable(flag == null ? null : true, Element::flag, "StartNativeTransport");
      if (wanted.equals(Optional.of(false))) {
        return null;
      }
      // With a port of its own for TLS, Cassandra's other one is plain, and stays closed here.
      Optional<Integer> secure =
          usesTls ? port(storage, flag, "NativeTransportPortSsl") : Optional.empty();
      return secure
          .or(() -> port(storage, flag, "NativePort", "NativeTransportPort"))
          .orElse(flag == null && wanted.isPresent() ? DEFAULT_NATIVE_PORT : null);
    }
    if (flag != null && flag != Overrides.NO_PORT) {
      throw new OperatorException(
          "A gateway does not serve the native protocol. Leave --native-port out, and point CQL drivers at the cluster itself.");
    }
    return null;
  }

  private static String addressOf(Element networkInterface, Element storage) {
    boolean prefersIpv6 =
        storage.setting(networkInterface.name() + "PreferIpv6").map(Element::flag).orElse(false);
    try {
      return Stream.ofNullable(NetworkInterface.getByName(networkInterface.text()))
          .flatMap(NetworkInterface::inetAddresses)
          .min(Comparator.comparing(address -> (address instanceof Inet6Address) != prefersIpv6))
          .map(InetAddress::getHostAddress)
          .orElseThrow(
              () ->
                  networkInterface.wrongValue(
                      "This machine has no such interface with an address. Correct it, or give --listen."));
    } catch (SocketException e) {
      throw networkInterface.wrongValue(e.getMessage() + ". Give --listen.");
    }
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
