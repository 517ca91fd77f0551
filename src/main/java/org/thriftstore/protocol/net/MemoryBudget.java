package org.thriftstore.protocol.net;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestMemory;

/**
 * The memory for requests and replies, over all connections.
 *
 * <p>Requests grow as their bytes arrive, so several could each hold a part and wait for the rest
 * for ever. The budget is therefore split. All draw on a shared pool; one that finds it empty waits
 * for the reserve, which serves one request at a time and lets that one finish. A third part pays
 * for the buffers that connections keep between requests.
 */
public final class MemoryBudget {
  /** Bytes that a request brings are held three times: decoded, encoded, and logged or stored. */
  public static final int COPIES_OF_DECODED_BYTES = 3;

  /** Below this, a request is paid for by the limit on connections. */
  private static final int FREE_BYTES = 4096;

  /** Accounts draw in steps of this, to touch the shared counter seldom. */
  private static final int STEP_BYTES = 16_384;

  private final long totalBytes;
  private final long reserveBytes;
  private final Duration patience;
  private final AtomicLong sharedLeft;
  private final AtomicLong keptLeft;
  private final Semaphore reserve = new Semaphore(1, true);

  /** A request waits at most {@code patience} for its turn at the reserve. */
  public MemoryBudget(long totalBytes, Duration patience) {
    this.totalBytes = totalBytes;
    this.patience = patience;
    this.sharedLeft = new AtomicLong(totalBytes / 4);
    this.keptLeft = new AtomicLong(totalBytes / 16);
    this.reserveBytes = totalBytes - sharedLeft.get() - keptLeft.get();
  }

  public Account newAccount() {
    return new Account();
  }

  /** The bytes that are spoken for. The reserve counts in full while a request has it. */
  public long usedBytes() {
    return totalBytes
        - sharedLeft.get()
        - keptLeft.get()
        - reserve.availablePermits() * reserveBytes;
  }

  private static boolean tryTake(AtomicLong left, long bytes) {
    return left.getAndUpdate(now -> now >= bytes ? now - bytes : now) >= bytes;
  }

  /** What one thread holds of the budget. */
  public final class Account implements RequestMemory, AutoCloseable {
    private long usedBytes;
    private long sharedBytes;
    private long keptBytes;
    private boolean hasReserve;

    private Account() {}

    /**
     * Call this before taking that much memory for the current request. It may wait.
     *
     * @throws RequestException if the request could never fit, or if others hold the memory too
     *     long
     */
    @Override
    public void take(long bytes) {
      long wanted = usedBytes + bytes;
      if (wanted > FREE_BYTES + sharedBytes) {
        cover(wanted);
      }
      usedBytes = wanted;
    }

    /** How much more the current request could take, with no other in its way. */
    @Override
    public long headroomBytes() {
      return reserveBytes - usedBytes;
    }

    private void cover(long wanted) {
      if (wanted > reserveBytes) {
        throw RequestException.overLimit(
            ("The request and its reply need at least %d bytes of memory, over the limit of %d for one"
                    + " request; send or ask for less at a time, or give the server more memory")
                .formatted(wanted, reserveBytes));
      }
      if (hasReserve) {
        return;
      }
      long step = Math.max(STEP_BYTES, wanted - sharedBytes);
      if (tryTake(sharedLeft, step)) {
        sharedBytes += step;
        return;
      }
      hasReserve = Uninterruptibles.tryAcquireUninterruptibly(reserve, patience);
      if (!hasReserve) {
        throw new RequestException(
            RequestException.Kind.UNAVAILABLE,
            "Other requests hold the server's " + totalBytes + " bytes of request memory");
      }
      returnShared();
    }

    /** The current request is over, and all that was taken for it is free. */
    public void release() {
      usedBytes = 0;
      returnShared();
      if (hasReserve) {
        hasReserve = false;
        reserve.release();
      }
    }

    /** Asks to hold that many bytes in all between requests. If refused, it then holds none. */
    public boolean keep(long bytes) {
      if (bytes == keptBytes) {
        return true;
      }
      keptLeft.addAndGet(keptBytes);
      boolean granted = tryTake(keptLeft, bytes);
      keptBytes = granted ? bytes : 0;
      return granted;
    }

    private void returnShared() {
      if (sharedBytes > 0) {
        sharedLeft.addAndGet(sharedBytes);
        sharedBytes = 0;
      }
    }

    @Override
    public void close() {
      release();
      keep(0);
    }
  }
}
