package org.thriftstore.cli;

import com.google.common.net.HostAndPort;
import java.nio.file.Path;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.net.Tls;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.Credentials;
import org.thriftstore.tool.client.ThriftEndpoint;
import picocli.CommandLine.Option;

/** The flags for credentials and TLS that every command with a Thrift connection takes. */
final class ConnectionOptions {
  @Option(names = "--user", paramLabel = "NAME", description = "Log in as this user.")
  private @Nullable String user;

  @Option(
      names = "--password",
      paramLabel = "PASSWORD",
      arity = "0..1",
      interactive = true,
      description =
          "The user's password; with no value, it is asked for. Default: the variable THRIFTSTORE_PASSWORD.")
  private @Nullable String password;

  @Option(names = "--tls", description = "Connect with TLS.")
  private boolean tls;

  @Option(
      names = "--truststore",
      paramLabel = "FILE",
      description = "Trust the certificates in this PKCS12 or JKS file. Implies --tls.")
  private @Nullable Path truststore;

  @Option(
      names = "--truststore-password",
      paramLabel = "PASSWORD",
      description = "Default: the variable THRIFTSTORE_TRUSTSTORE_PASSWORD.")
  private @Nullable String truststorePassword;

  @Option(
      names = "--keystore",
      paramLabel = "FILE",
      description =
          "Show a server that asks the certificate in this PKCS12 or JKS file. Implies --tls.")
  private @Nullable Path keystore;

  @Option(
      names = "--keystore-password",
      paramLabel = "PASSWORD",
      description = "Default: the variable THRIFTSTORE_KEYSTORE_PASSWORD.")
  private @Nullable String keystorePassword;

  @Option(
      names = "--no-verify-host",
      description = "Accept a trusted certificate that names another host.")
  private boolean anyHost;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long to wait for an answer; 0 waits for ever. Default: ${DEFAULT-VALUE}.")
  private int timeoutSeconds = (int) ClientOptions.DEFAULT.timeout().toSeconds();

  ClientOptions toClientOptions() {
    if (timeoutSeconds < 0 || timeoutSeconds > Integer.MAX_VALUE / 1000) {
      throw new OperatorException(
          "--timeout must be from 0 to " + Integer.MAX_VALUE / 1000 + " seconds");
    }
    ClientOptions options =
        ClientOptions.DEFAULT
            .withTimeout(Duration.ofSeconds(timeoutSeconds))
            .withCredentials(credentials());
    return tls || truststore != null || keystore != null
        ? options.withTls(tlsContext(), !anyHost)
        : options;
  }

  private SSLContext tlsContext() {
    String trustPassword = orVariable(truststorePassword, "THRIFTSTORE_TRUSTSTORE_PASSWORD");
    if (keystore == null) {
      return Tls.client(truststore, trustPassword);
    }
    String secret = orVariable(keystorePassword, "THRIFTSTORE_KEYSTORE_PASSWORD");
    if (secret == null) {
      throw new OperatorException(
          "--keystore needs --keystore-password, or the variable THRIFTSTORE_KEYSTORE_PASSWORD");
    }
    return Tls.server(keystore, secret, truststore, trustPassword).context();
  }

  /** Finds out what the server at that address speaks. */
  ThriftEndpoint detect(String host, int port) {
    return ThriftEndpoint.detect(address(host, port), toClientOptions());
  }

  static HostAndPort address(String host, int port) {
    try {
      return HostAndPort.fromParts(host, port);
    } catch (IllegalArgumentException e) {
      throw new OperatorException("Not a host and a port: " + e.getMessage(), e);
    }
  }

  private @Nullable Credentials credentials() {
    if (user == null) {
      if (password != null) {
        throw new OperatorException("--password needs --user");
      }
      return null;
    }
    String secret = orVariable(password, "THRIFTSTORE_PASSWORD");
    if (secret == null) {
      throw new OperatorException("--user needs --password, or the variable THRIFTSTORE_PASSWORD");
    }
    return new Credentials(user, secret);
  }

  private static @Nullable String orVariable(@Nullable String flag, String variable) {
    return flag != null ? flag : System.getenv(variable);
  }
}
