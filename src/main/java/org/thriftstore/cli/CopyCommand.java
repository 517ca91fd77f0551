package org.thriftstore.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.thriftstore.tool.transfer.Surplus;
import org.thriftstore.tool.transfer.copy.Copier;
import org.thriftstore.tool.transfer.remote.Remote;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "copy",
    header = "Copy schema and data from one Thrift server to another.",
    description =
        "Either may be Thriftstore or a Cassandra from 0.6 to 3.11. Timestamps are kept. It deletes"
            + " nothing and changes no counter that the target has, and exits with 1 if the target is left"
            + " with more than the source.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore copy --from old-db:9160 --to 127.0.0.1:9160",
      "  thriftstore copy --from old-db:9160 --to 127.0.0.1:9160 --resume",
      "  thriftstore copy --from old-db:9160 --to 127.0.0.1:9160 --make-equal",
      "  thriftstore copy --from old-db --to new-db -k Shop --exclude Shop.Sessions",
      "  thriftstore copy --from old-db --from-plain --to new-db --tls \\",
      "      --to-user admin --to-password"
    })
final class CopyCommand implements Callable<Integer> {
  @Mixin private final ServerPairOptions servers = new ServerPairOptions();
  @Mixin private final TransferOptions options = new TransferOptions();
  @Mixin private final ExpiryOptions ttl = new ExpiryOptions();

  @Option(names = "--resume", description = "Go on from where a copy between these two stopped.")
  private boolean resume;

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description = "Where the copy keeps its place. Default: a file in the current directory.")
  private @Nullable Path checkpoint;

  @Option(
      names = "--make-equal",
      description =
          "Remove from the target what the source lacks, and set its counters. A family with newer writes or deletions there is truncated and filled again.")
  private boolean makesEqual;

  @Option(names = "--merge", description = "Accept what the target has besides.")
  private boolean merges;

  @Override
  public Integer call() throws IOException {
    Surplus surplus = Surplus.of(merges, makesEqual, "--make-equal");
    try (Remote source = servers.source(options);
        Remote target = servers.target(options)) {
      new Copier(source, target, ttl.expiry(), surplus, options.report())
          .copy(
              options.selection(),
              checkpoint != null ? checkpoint : servers.defaultCheckpoint(),
              resume);
    }
    return ExitCode.OK;
  }
}
