package org.thriftstore.db.access;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.Uninterruptibles;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.BoundedLog;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;

/**
 * Checks logins, logs the failures, and slows down the address that they come from. A right
 * password waits like a wrong one, or else its speed would tell.
 */
public final class LoginThrottle {
  /** How long a login may be kept waiting before it is refused unchecked. */
  public static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

  private static final int FREE_FAILURES = 10;
  private static final int MAX_ENTRIES = 10_000;
  private static final int IPV6_NETWORK_BYTES = 8;

  /**
   * Whose attempts wait for each other.
   *
   * @param user one who has logged in from there before, and so is not held up by the rest
   */
  private record Origin(Bytes network, @Nullable String user) {}

  private static final class Line {
    final ReentrantLock turn = new ReentrantLock(true);
    volatile long nextAttemptNanos = System.nanoTime() - TimeUnit.DAYS.toNanos(1);
  }

  private final AccessPolicy access;
  private final long penaltyNanos;
  private final BoundedLog log = new BoundedLog(LoggerFactory.getLogger(LoginThrottle.class), 1);
  private final LoadingCache<Origin, Line> lines =
      CacheBuilder.newBuilder().maximumSize(MAX_ENTRIES).build(CacheLoader.from(Line::new));

  public LoginThrottle(AccessPolicy access) {
    this(access, Duration.ofSeconds(1));
  }

  /** After the first few, an address gets one wrong password in each penalty. */
  LoginThrottle(AccessPolicy access, Duration penalty) {
    this.access = access;
    this.penaltyNanos = penalty.toNanos();
  }

  /**
   * As {@link AccessPolicy#login}.
   *
   * @param patience how long the caller's thread can be spared for a penalty
   */
  public User login(Map<String, String> credentials, InetAddress from, Duration patience) {
    if (!access.requiresLogin()) {
      return access.login(credentials);
    }
    Origin own = new Origin(networkOf(from), credentials.get(AccessPolicy.USERNAME));
    Line line =
        Objects.requireNonNullElseGet(
            lines.getIfPresent(own), () -> lines.getUnchecked(new Origin(own.network(), null)));
    long deadline = System.nanoTime() + patience.toNanos();
    if (line.nextAttemptNanos - deadline > 0
        || !Uninterruptibles.tryLockUninterruptibly(line.turn, LONGEST_WAIT)) {
      throw tooMany(from);
    }
    try {
      if (line.nextAttemptNanos - deadline > 0) {
        throw tooMany(from);
      }
      Uninterruptibles.sleepUninterruptibly(
          Duration.ofNanos(line.nextAttemptNanos - System.nanoTime()));
      User user = check(credentials, from, line);
      lines.asMap().putIfAbsent(own, new Line());
      return user;
    } finally {
      line.turn.unlock();
    }
  }

  private User check(Map<String, String> credentials, InetAddress from, Line line) {
    try {
      return access.login(credentials);
    } catch (RequestException e) {
      long rested = System.nanoTime() - FREE_FAILURES * penaltyNanos;
      line.nextAttemptNanos =
          (line.nextAttemptNanos - rested > 0 ? line.nextAttemptNanos : rested) + penaltyNanos;
      // The name is left out, as people type their passwords there too.
      log.warn("A login from " + InetAddresses.toAddrString(from) + " failed");
      throw e;
    }
  }

  private RequestException tooMany(InetAddress from) {
    log.warn(
        "A login from "
            + InetAddresses.toAddrString(from)
            + " was refused after too many failures");
    return new RequestException(
        RequestException.Kind.BAD_CREDENTIALS,
        "Too many logins from this address have failed; try again in a few seconds");
  }

  /** One machine can have all the IPv6 addresses of its network. */
  private static Bytes networkOf(InetAddress address) {
    byte[] bytes = address.getAddress();
    return Bytes.wrap(bytes, 0, Math.min(bytes.length, IPV6_NETWORK_BYTES));
  }
}
