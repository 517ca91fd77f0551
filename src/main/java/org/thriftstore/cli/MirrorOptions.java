package org.thriftstore.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.net.HostAndPort;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.net.Tls;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.server.mirror.state.MirrorSettings;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.Credentials;
import org.thriftstore.tool.transfer.TableSelection;
import picocli.CommandLine.Option;

/** The flags with which serve stands in front of an old cluster. */
final class MirrorOptions {
  @Option(
      names = "--mirror",
      paramLabel = "HOST:PORT",
      split = ",",
      converter = ServerOptions.ContactPoint.class,
      description =
          "Stand in front of the old cluster at these Thrift addresses, and copy it. Needs --data-dir.")
  List<HostAndPort> nodes = new ArrayList<>();

  @Option(
      names = "--mirror-rate",
      paramLabel = "N",
      description = "Copy and compare at most this many columns a second (${DEFAULT-VALUE}).")
  int columnsPerSecond = 50_000;

  @Option(
      names = "--mirror-consistency",
      paramLabel = "LEVEL",
      description = "For copying, comparing and repairing (${DEFAULT-VALUE}).")
  ConsistencyLevel level = ConsistencyLevel.ALL;

  @Option(
      names = "--mirror-settle",
      paramLabel = "SECONDS",
      description = "How long a write that timed out may still take to land (${DEFAULT-VALUE}).")
  int settleSeconds = 15;

  @Option(
      names = "--mirror-user",
      paramLabel = "NAME",
      description = "Copy, compare and repair as this user. Clients keep their own logins.")
  @Nullable String user;

  @Option(
      names = "--mirror-password",
      paramLabel = "PASSWORD",
      arity = "0..1",
      interactive = true,
      description =
          "That user's password; with no value, it is asked for. Default: the variable THRIFTSTORE_PASSWORD.")
  @Nullable String password;

  @Option(names = "--mirror-tls", description = "Connect to the old cluster with TLS.")
  boolean tls;

  @Option(
      names = "--mirror-truststore",
      paramLabel = "FILE",
      description =
          "Trust the certificates in this file, whose password is in THRIFTSTORE_TRUSTSTORE_PASSWORD.")
  @Nullable Path truststore;

  @Option(
      names = "--mirror-keystore",
      paramLabel = "FILE",
      description =
          "Show the certificate in this file, whose password is in THRIFTSTORE_KEYSTORE_PASSWORD.")
  @Nullable Path keystore;

  @Option(
      names = "--mirror-no-verify-host",
      description = "Accept a trusted certificate that names another host.")
  boolean anyHost;

  /** Null without {@code --mirror}. */
  @Nullable MirrorSettings read(@Nullable Path directory, List<String> excluded) {
    if (nodes.isEmpty()) {
      if (user != null || tls || truststore != null || keystore != null) {
        throw new OperatorException("The --mirror-... flags need --mirror HOST:PORT.");
      }
      return null;
    }
    if (directory == null) {
      throw new OperatorException("--mirror needs --data-dir, where the mirror keeps its state.");
    }
    if (columnsPerSecond < 1 || settleSeconds < 0) {
      throw new OperatorException(
          "--mirror-rate must be positive, and --mirror-settle must not be negative.");
    }
    Consistency consistency = level.consistency();
    if (consistency == Consistency.ANY || consistency.isSerial()) {
      throw new OperatorException("--mirror-consistency must suit both reads and writes.");
    }
    return new MirrorSettings(
        nodes,
        clientOptions(),
        directory.toAbsolutePath(),
        new TableSelection(List.of(), excluded),
        level,
        columnsPerSecond,
        Duration.ofSeconds(settleSeconds));
  }

  private ClientOptions clientOptions() {
    String secret = password == null ? System.getenv("THRIFTSTORE_PASSWORD") : password;
    if (user == null ? password != null : secret == null) {
      throw new OperatorException(
          "--mirror-user goes with --mirror-password, or the variable THRIFTSTORE_PASSWORD.");
    }
    ClientOptions options =
        ClientOptions.DEFAULT.withCredentials(
            user == null ? null : new Credentials(user, requireNonNull(secret)));
    if (!tls && truststore == null && keystore == null) {
      return options;
    }
    String trustSecret = System.getenv("THRIFTSTORE_TRUSTSTORE_PASSWORD");
    String keySecret = Strings.nullToEmpty(System.getenv("THRIFTSTORE_KEYSTORE_PASSWORD"));
    return options.withTls(
        keystore == null
            ? Tls.client(truststore, trustSecret)
            : Tls.server(keystore, keySecret, truststore, trustSecret).context(),
        !anyHost);
  }
}
