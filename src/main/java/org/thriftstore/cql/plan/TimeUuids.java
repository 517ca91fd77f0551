package org.thriftstore.cql.plan;

import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

/** Makes version 1 UUIDs, whose time is counted in ticks of 100 ns from 1582. */
public final class TimeUuids {
  private static final long TICKS_PER_MICROSECOND = 10;
  private static final long TICKS_PER_MILLISECOND = 10_000;
  private static final long TICKS_BEFORE_1970 = 0x01B21DD213814000L;
  private static final long MAX_TICKS = (1L << 60) - 1;

  /** Cassandra names prepended list items by times that run backwards from the start of 2010. */
  private static final long PREPEND_MIRROR_TICKS = ticksAt(1_262_304_000_000L);

  // TimeUUIDType orders the second half as signed bytes.
  private static final long LEAST_NODE = 0x8080808080808080L;
  private static final long GREATEST_NODE = 0x7F7F7F7F7F7F7F7FL;

  private static final long VARIANT_AND_RANDOM_NODE_BITS = 0x8000_0100_0000_0000L;

  private final Clock clock;
  private final long node = new SecureRandom().nextLong() >>> 2 | VARIANT_AND_RANDOM_NODE_BITS;
  private final AtomicLong lastTicks = new AtomicLong();

  public TimeUuids(Clock clock) {
    this.clock = clock;
  }

  /** A UUID of the present that sorts after every one made before. */
  public Bytes next() {
    return uuid(nextTicks(), node);
  }

  /** A UUID that sorts before every one made before. */
  public Bytes nextForPrepend() {
    return uuid(2 * PREPEND_MIRROR_TICKS - nextTicks(), node);
  }

  public static Bytes firstAt(long epochMillis) {
    return uuid(ticksAt(epochMillis), LEAST_NODE);
  }

  static Bytes lastAt(long epochMillis) {
    return uuid(
        LongMath.saturatedAdd(ticksAt(epochMillis), TICKS_PER_MILLISECOND - 1), GREATEST_NODE);
  }

  static long epochMillisOf(Bytes timeUuid) {
    long ticks = new UUID(timeUuid.longAt(0), 0).timestamp();
    return Math.floorDiv(ticks - TICKS_BEFORE_1970, TICKS_PER_MILLISECOND);
  }

  private long nextTicks() {
    long micros = ChronoUnit.MICROS.between(Instant.EPOCH, clock.instant());
    return lastTicks.accumulateAndGet(
        TICKS_BEFORE_1970 + micros * TICKS_PER_MICROSECOND, (last, now) -> Math.max(last + 1, now));
  }

  private static long ticksAt(long epochMillis) {
    return LongMath.saturatedAdd(
        TICKS_BEFORE_1970, LongMath.saturatedMultiply(epochMillis, TICKS_PER_MILLISECOND));
  }

  private static Bytes uuid(long ticks, long node) {
    long time = Longs.constrainToRange(ticks, 0, MAX_TICKS);
    long high = time << 32 | (time >>> 16 & 0xFFFF0000L) | 0x1000 | time >>> 48;
    return new BytesBuilder(16).addLong(high).addLong(node).build();
  }
}
