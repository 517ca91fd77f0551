package org.thriftstore.protocol.net;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestMemory;

/**
 * The memory for requests and replies, over all connections.
 *
 * <p>Requests grow as their bytes arrive, so several could each hold a part and wait for the rest
 * for ever. The budget is therefore split. All draw on a shared pool; one that finds it empty waits
 * for the reserve, which serves one request at a time and lets that one finish. A third part pays
 * for the buffers that connections keep between requests.
 *
 * <p>A reply that is being sent grows no more. It keeps only its own bytes of the reserve, and
 * gives the turn to the next request.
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

  private final Lock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();
  private final Queue<Account> wantingTurn = new ArrayDeque<>();
  private final Map<Account, Long> waitingSinceNanos = new ConcurrentHashMap<>();
  private volatile boolean turnIsTaken;

  /** The part of the reserve that replies hold while they are sent. */
  private final AtomicLong leavingBytes = new AtomicLong();

  /** A request waits at most {@code patience} for others to free memory. */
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
    long reserveLeft = turnIsTaken ? 0 : reserveBytes - leavingBytes.get();
    return totalBytes - sharedLeft.get() - keptLeft.get() - reserveLeft;
  }

  /** Whether a request has been waiting this long for memory that others hold. */
  boolean hasKeptWaiting(Duration time) {
    long nowNanos = System.nanoTime();
    return waitingSinceNanos.values().stream().anyMatch(since -> nowNanos - since > time.toNanos());
  }

  private void signalChange() {
    if (!waitingSinceNanos.isEmpty()) {
      lock.lock();
      try {
        changed.signalAll();
      } finally {
        lock.unlock();
      }
    }
  }

  private static boolean tryTake(AtomicLong left, long bytes) {
    return left.getAndUpdate(now -> now >= bytes ? now - bytes : now) >= bytes;
  }

  /** What one thread holds of the budget. */
  public final class Account implements RequestMemory, AutoCloseable {
    private long usedBytes;
    private long sharedBytes;
    private long keptBytes;
    private long ownLeavingBytes;
    private boolean hasTurn;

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
      if (!tryCover(wanted)) {
        awaitCover(wanted);
      }
    }

    private boolean tryCover(long wanted) {
      if (hasTurn) {
        return wanted <= reserveBytes - leavingBytes.get();
      }
      long step = Math.max(STEP_BYTES, wanted - sharedBytes);
      boolean covered = tryTake(sharedLeft, step);
      sharedBytes += covered ? step : 0;
      return covered;
    }

    /** Takes whichever comes first: room in the pool, or the turn at the reserve and room there. */
    private void awaitCover(long wanted) {
      long deadline = System.nanoTime() + patience.toNanos();
      waitingSinceNanos.put(this, System.nanoTime());
      lock.lock();
      try {
        if (!hasTurn) {
          wantingTurn.add(this);
        }
        while (!tryCover(wanted)) {
          Duration left = Duration.ofNanos(deadline - System.nanoTime());
          if (!turnIsTaken && equals(wantingTurn.peek())) {
            turnIsTaken = true;
            hasTurn = true;
          } else if (!Uninterruptibles.awaitUninterruptibly(changed, left)) {
            throw new RequestException(
                RequestException.Kind.UNAVAILABLE,
                "Other requests hold the server's " + totalBytes + " bytes of request memory");
          }
        }
        if (hasTurn) {
          returnShared();
        }
      } finally {
        wantingTurn.remove(this);
        changed.signalAll();
        lock.unlock();
        waitingSinceNanos.remove(this);
      }
    }

    /** The reply is built, and nothing more will be taken before {@link #release}. */
    public void startSending() {
      if (hasTurn) {
        ownLeavingBytes += usedBytes;
        leavingBytes.addAndGet(usedBytes);
        endTurn();
      }
    }

    /** The current request is over, and all that was taken for it is free. */
    public void release() {
      usedBytes = 0;
      returnShared();
      if (ownLeavingBytes > 0) {
        leavingBytes.addAndGet(-ownLeavingBytes);
        ownLeavingBytes = 0;
        signalChange();
      }
      if (hasTurn) {
        endTurn();
      }
    }

    private void endTurn() {
      hasTurn = false;
      turnIsTaken = false;
      signalChange();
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
        signalChange();
      }
    }

    @Override
    public void close() {
      release();
      keep(0);
    }
  }
}
