package org.thriftstore.cli;

import java.time.Clock;
import org.thriftstore.model.OperatorException;
import org.thriftstore.tool.transfer.Expiry;
import picocli.CommandLine.Option;

/** How a command that reads expiring columns works out what remains of their time. */
final class ExpiryOptions {
  @Option(
      names = "--full-ttl",
      description = "Do not ask what is left of any TTL: every column keeps all of it.")
  private boolean fullTtl;

  @Option(
      names = "--ttl-from-timestamps",
      description =
          "Where the source cannot say what is left of a TTL, take the timestamp for the time of the write.")
  private boolean fromTimestamps;

  Expiry expiry() {
    if (fullTtl && fromTimestamps) {
      throw new OperatorException("Give --full-ttl or --ttl-from-timestamps, not both");
    }
    return new Expiry(
        Clock.systemUTC(),
        fullTtl
            ? Expiry.Method.NONE
            : fromTimestamps ? Expiry.Method.ASK_OR_GUESS : Expiry.Method.ASK);
  }
}
