package org.thriftstore.server.config;

import java.time.Duration;
import java.util.Optional;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.protocol.net.Limits;

/** The bounds on everything that a client controls. */
public record ClientLimits(Limits network, CqlLimits cql, int maxTypeDepth) {
  private static final int MAX_MESSAGE_MEGABYTES = 2000;
  private static final int MAX_MEMORY_MEGABYTES = 1 << 20;

  static ClientLimits read(Element storage) {
    Limits usual = Limits.DEFAULT;
    Limits network =
        new Limits(
            messageSize(storage, "MaxRequestSizeInMB").orElse(usual.maxRequestBytes()),
            messageSize(storage, "MaxReplySizeInMB").orElse(usual.maxReplyBytes()),
            count(storage, "MaxRequestNesting", 16, 1000).orElse(usual.maxNesting()),
            count(storage, "MaxConnections", 1, 1_000_000).orElse(usual.maxConnections()),
            duration(storage, "StallTimeoutInMS").orElse(usual.stallTimeout()),
            memory(storage, "RequestMemoryInMB").orElse(usual.memoryBytes()));
    CqlLimits usualCql = CqlLimits.DEFAULT;
    CqlLimits cql =
        new CqlLimits(
            messageSize(storage, "MaxCqlStatementSizeInMB").orElse(usualCql.maxStatementBytes()),
            count(storage, "MaxCqlStatementTokens", 100, Integer.MAX_VALUE)
                .orElse(usualCql.maxStatementTokens()),
            count(storage, "MaxCqlNesting", 4, 256).orElse(usualCql.maxNesting()),
            memory(storage, "MaxCqlResultSizeInMB").orElse(usualCql.maxResultBytes()),
            memory(storage, "PreparedStatementCacheInMB").orElse(usualCql.preparedCacheBytes()));
    return new ClientLimits(
        network, cql, count(storage, "MaxTypeDepth", 4, 256).orElse(TypeParser.DEFAULT_MAX_DEPTH));
  }

  private static Optional<Integer> messageSize(Element storage, String name) {
    return storage.setting(name).map(size -> (int) size.megabytes(MAX_MESSAGE_MEGABYTES));
  }

  private static Optional<Long> memory(Element storage, String name) {
    return storage.setting(name).map(size -> size.megabytes(MAX_MEMORY_MEGABYTES));
  }

  private static Optional<Integer> count(Element storage, String name, int least, int most) {
    return storage.setting(name).map(count -> count.integer(least, most));
  }

  private static Optional<Duration> duration(Element storage, String name) {
    return storage.setting(name).map(time -> time.milliseconds(1));
  }
}
