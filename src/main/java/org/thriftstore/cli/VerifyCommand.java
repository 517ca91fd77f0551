package org.thriftstore.cli;

import org.thriftstore.model.OperatorException;
import org.thriftstore.tool.transfer.copy.Verifier;
import org.thriftstore.tool.transfer.remote.Remote;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    header = "Compare two Thrift servers, and list the differences.",
    description =
        "Compares the schema, and every column's value, timestamp and expiry, in each keyspace of the"
            + " source. Exits with 1 if anything differs.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore verify --from old-db:9160 --to 127.0.0.1:9160",
      "  thriftstore verify --from old-db --to new-db -k Shop.Users --list 1000"
    })
final class VerifyCommand implements Runnable {
  @Mixin private final ServerPairOptions servers = new ServerPairOptions();
  @Mixin private final TransferOptions options = new TransferOptions();
  @Mixin private final ExpiryOptions ttl = new ExpiryOptions();

  @Option(
      names = "--list",
      paramLabel = "N",
      description = "List this many differences, and count the rest. Default: ${DEFAULT-VALUE}.")
  private long maxListed = 100;

  @Override
  public void run() {
    if (maxListed < 0) {
      throw new OperatorException("--list must be 0 or more");
    }
    try (Remote source = servers.source(options);
        Remote target = servers.target(options)) {
      new Verifier(source, target, ttl.expiry(), options.report(), maxListed)
          .verify(options.selection());
    }
  }
}
