package org.thriftstore.store.cluster.catalog;

import com.google.common.math.LongMath;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * What a gateway knows of a node's clock, which stamps every conditional write. Times are in
 * microseconds.
 */
public final class NodeClock {
  /** The longest that a conditional write waits for the node's clock to pass a timestamp. */
  public static final long MAX_WAIT_MICROS = 2_000_000;

  /** A node tells its time to the millisecond. */
  private static final long RESOLUTION_MICROS = 1000;

  /** The least and the most by which the node's time exceeds the ticker's. */
  private record Offset(long least, long most) {}

  private final LongSupplier ticker;
  private final AtomicLong lastStamp = new AtomicLong();
  private volatile Offset offset = new Offset(0, 0);

  /** The {@code ticker} runs steadily from any origin. */
  NodeClock(LongSupplier ticker) {
    this.ticker = ticker;
  }

  /** Asks a node something, and notes the time that it tells. */
  <T> T observe(Supplier<T> question, ToLongFunction<T> timeOf) {
    long sent = ticker.getAsLong();
    T answer = question.get();
    long time = timeOf.applyAsLong(answer);
    offset = new Offset(time - ticker.getAsLong(), time + RESOLUTION_MICROS - sent);
    return answer;
  }

  /** A time that the node's clock has surely reached. */
  public long reached() {
    return ticker.getAsLong() + offset.least();
  }

  /**
   * A timestamp above the last one. It is the gateway's own time, unless that is plainly not the
   * node's, as writes and conditional writes would then hide each other.
   */
  public long stamp(long ownTime) {
    long latest = ticker.getAsLong() + offset.most();
    long time = ownTime < reached() || ownTime > latest ? latest : ownTime;
    return lastStamp.accumulateAndGet(time, (last, next) -> Math.max(last + 1, next));
  }

  /** Waits until a conditional write would come after every write that has been stamped here. */
  public void awaitStamps() {
    await(lastStamp.get());
  }

  /** Waits for the node's clock to pass a timestamp, but not for over {@link #MAX_WAIT_MICROS}. */
  public void await(long timestamp) {
    // A ballot may be no finer than the clock.
    long ahead = LongMath.saturatedSubtract(timestamp, reached() - RESOLUTION_MICROS);
    if (ahead > 0) {
      Uninterruptibles.sleepUninterruptibly(
          Math.min(ahead, MAX_WAIT_MICROS + RESOLUTION_MICROS), TimeUnit.MICROSECONDS);
    }
  }
}
