package org.thriftstore.cli;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.Credentials;
import org.thriftstore.tool.transfer.remote.Remote;
import picocli.CommandLine.Option;

/** The two servers of a copy. The common flags for a login and TLS hold where these are absent. */
final class ServerPairOptions {
  @Option(names = "--from", paramLabel = "HOST:PORT", required = true, description = "The source.")
  private String from = "";

  @Option(names = "--to", paramLabel = "HOST:PORT", required = true, description = "The target.")
  private String to = "";

  @Option(names = "--from-user", paramLabel = "NAME", description = "The user on the source.")
  private @Nullable String fromUser;

  @Option(names = "--to-user", paramLabel = "NAME", description = "The user on the target.")
  private @Nullable String toUser;

  @Option(
      names = "--from-password",
      paramLabel = "PASSWORD",
      arity = "0..1",
      interactive = true,
      description = "Default: the variable THRIFTSTORE_FROM_PASSWORD.")
  private @Nullable String fromPassword;

  @Option(
      names = "--to-password",
      paramLabel = "PASSWORD",
      arity = "0..1",
      interactive = true,
      description = "Default: the variable THRIFTSTORE_TO_PASSWORD.")
  private @Nullable String toPassword;

  @Option(names = "--from-plain", description = "No TLS to the source, though the target has it.")
  private boolean fromPlain;

  @Option(names = "--to-plain", description = "No TLS to the target, though the source has it.")
  private boolean toPlain;

  Remote source(TransferOptions common) {
    return common.connect(from, adjust(common, "from", fromUser, fromPassword, fromPlain));
  }

  Remote target(TransferOptions common) {
    return common.connect(to, adjust(common, "to", toUser, toPassword, toPlain));
  }

  /** A file name that is the same for every run between these two. */
  Path defaultCheckpoint() {
    return Path.of(("copy-" + from + "-to-" + to + ".checkpoint").replaceAll("[^\\w.-]", "-"));
  }

  private static ClientOptions adjust(
      TransferOptions common,
      String side,
      @Nullable String user,
      @Nullable String password,
      boolean plain) {
    ClientOptions options = common.clientOptions();
    if (user != null) {
      String variable = "THRIFTSTORE_" + side.toUpperCase(Locale.ROOT) + "_PASSWORD";
      String secret = password != null ? password : System.getenv(variable);
      if (secret == null) {
        throw new OperatorException(
            "--%s-user needs --%1$s-password, or the variable %2$s".formatted(side, variable));
      }
      options = options.withCredentials(new Credentials(user, secret));
    } else if (password != null) {
      throw new OperatorException("--%s-password needs --%1$s-user".formatted(side));
    }
    return plain ? options.withTls(null, true) : options;
  }
}
