package org.thriftstore.cli;

import java.time.Clock;
import org.thriftstore.tool.transfer.Expiry;
import picocli.CommandLine.Option;

/** How a command that reads expiring columns works out what remains of their time. */
final class ExpiryOptions {
  @Option(
      names = "--full-ttl",
      description =
          "Take no age off any TTL. For a source Cassandra that was itself filled by a copy.")
  private boolean fullTtl;

  Expiry expiry() {
    return new Expiry(Clock.systemUTC(), !fullTtl);
  }
}
