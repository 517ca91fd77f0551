package org.thriftstore.cli;

import com.google.common.net.HostAndPort;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.server.config.Ports;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags of serve, which check takes too. */
final class ServerOptions {
  @Mixin FileOptions files = new FileOptions();

  @Option(
      names = "--listen",
      paramLabel = "ADDRESS",
      description = "Where Thrift and native clients connect; 0.0.0.0 is every interface.")
  @Nullable String listenAddress;

  @Option(
      names = "--port",
      paramLabel = "N",
      converter = Port.class,
      description = "The Thrift port (9160); 0 is any free one.")
  @Nullable Integer thriftPort;

  @Option(
      names = "--native-port",
      paramLabel = "N",
      converter = OptionalPort.class,
      description = "Serve CQL drivers on this port; 'off' keeps the file's closed.")
  @Nullable Integer nativePort;

  @Option(
      names = "--http-port",
      paramLabel = "N",
      converter = OptionalPort.class,
      description = "Serve the status page, /health and /metrics on this port; or 'off'.")
  @Nullable Integer httpPort;

  @Option(
      names = "--http-listen",
      paramLabel = "ADDRESS",
      description = "Where the HTTP port listens (127.0.0.1).")
  @Nullable String httpAddress;

  @Option(
      names = "--standalone",
      description = "Serve a file whose seeds name other nodes as one server.")
  boolean standalone;

  @Option(
      names = "--cluster",
      paramLabel = "HOST:PORT",
      split = ",",
      converter = ContactPoint.class,
      description = "Keep the data in the Cassandra 4 or 5 cluster at these addresses.")
  List<HostAndPort> cluster = new ArrayList<>();

  Configuration read() {
    return files.read(
        new Overrides()
            .listenAddress(listenAddress)
            .thriftPort(thriftPort)
            .nativePort(nativePort)
            .httpAddress(httpAddress)
            .httpPort(httpPort)
            .standalone(standalone)
            .cluster(cluster));
  }

  static class Port implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > Ports.MAX_PORT) {
        throw new TypeConversionException("'" + text + "' is no port from 0 to " + Ports.MAX_PORT);
      }
      return Integer.valueOf(text);
    }
  }

  static final class OptionalPort extends Port {
    @Override
    public Integer convert(String text) {
      return text.equals("off") ? Integer.valueOf(Overrides.NO_PORT) : super.convert(text);
    }
  }

  static final class ContactPoint implements ITypeConverter<HostAndPort> {
    @Override
    public HostAndPort convert(String text) {
      try {
        return HostAndPort.fromString(text.strip());
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException("'" + text + "' is not HOST or HOST:PORT");
      }
    }
  }
}
