package org.thriftstore.protocol.net;

import java.time.Duration;

/**
 * The bounds on what clients can make a server do, for both protocols.
 *
 * @param maxNesting how deep a request's structs and containers may go
 * @param maxConnections over all ports
 * @param stallTimeout how long a half-sent request, or a half-read reply, may stand still
 * @param memoryBytes what the requests and replies of all connections may hold at one time
 */
public record Limits(
    int maxRequestBytes,
    int maxReplyBytes,
    int maxNesting,
    int maxConnections,
    Duration stallTimeout,
    long memoryBytes) {

  private static final int MEBIBYTE = 1 << 20;
  private static final int LARGEST_MESSAGE_BYTES = 2000 * MEBIBYTE;

  public static final Limits DEFAULT =
      new Limits(
          256 * MEBIBYTE,
          512 * MEBIBYTE,
          64,
          10_000,
          Duration.ofSeconds(60),
          Runtime.getRuntime().maxMemory() / 3);

  /** Throws {@link IllegalArgumentException}, naming the limit, for one that could not work. */
  public Limits {
    requireWithin("request size in bytes", maxRequestBytes, 1024, LARGEST_MESSAGE_BYTES);
    requireWithin("reply size in bytes", maxReplyBytes, 1024, LARGEST_MESSAGE_BYTES);
    // A batch of super columns nests 9 deep, and each level is a call on the thread's stack.
    requireWithin("nesting", maxNesting, 16, 1000);
    requireWithin("connections", maxConnections, 1, Integer.MAX_VALUE);
    requireWithin("a stall in milliseconds", stallTimeout.toMillis(), 1, Integer.MAX_VALUE);
    requireWithin("request memory in bytes", memoryBytes, MEBIBYTE, Long.MAX_VALUE);
  }

  private static void requireWithin(String what, long value, long least, long most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          "The limit on %s must be %s, but is %d"
              .formatted(what, value < least ? "at least " + least : "at most " + most, value));
    }
  }

  public Limits withMaxRequestBytes(int bytes) {
    return new Limits(bytes, maxReplyBytes, maxNesting, maxConnections, stallTimeout, memoryBytes);
  }

  public Limits withMaxReplyBytes(int bytes) {
    return new Limits(
        maxRequestBytes, bytes, maxNesting, maxConnections, stallTimeout, memoryBytes);
  }

  public Limits withMaxNesting(int depth) {
    return new Limits(
        maxRequestBytes, maxReplyBytes, depth, maxConnections, stallTimeout, memoryBytes);
  }

  public Limits withMaxConnections(int count) {
    return new Limits(maxRequestBytes, maxReplyBytes, maxNesting, count, stallTimeout, memoryBytes);
  }

  public Limits withStallTimeout(Duration timeout) {
    return new Limits(
        maxRequestBytes, maxReplyBytes, maxNesting, maxConnections, timeout, memoryBytes);
  }

  public Limits withMemoryBytes(long bytes) {
    return new Limits(
        maxRequestBytes, maxReplyBytes, maxNesting, maxConnections, stallTimeout, bytes);
  }
}
