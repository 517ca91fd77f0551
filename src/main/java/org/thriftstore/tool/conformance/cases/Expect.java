package org.thriftstore.tool.conformance.cases;

import com.google.common.base.Ascii;
import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.tool.conformance.Verdict;

/** The assertions of the checks. */
public final class Expect {
  private static final int MAX_SHOWN_CHARACTERS = 300;
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

  private Expect() {}

  static void expect(@Nullable Object expected, @Nullable Object actual) {
    if (!Objects.equals(expected, actual)) {
      throw Verdict.failed("expected " + shown(expected) + " but got " + shown(actual));
    }
  }

  /** Like {@link #expect}, but one other answer is a documented difference. */
  static void expectOrKnown(Object expected, Object actual, Object known, String difference) {
    if (actual.equals(known)) {
      throw Verdict.knownDifference(difference);
    }
    expect(expected, actual);
  }

  /** Runs a check, whose refusal in those words is a documented difference. */
  static void knownIfRefused(String words, String difference, Runnable check) {
    try {
      check.run();
    } catch (ThriftException e) {
      throw e.why().contains(words) ? Verdict.knownDifference(difference) : e;
    }
  }

  static void expectTrue(boolean condition, String otherwise) {
    if (!condition) {
      throw Verdict.failed(otherwise);
    }
  }

  /** Waits for what a server does in its own time: expiry, index builds and schema agreement. */
  public static void expectSoon(Object expected, Supplier<Object> actual) {
    Stopwatch waited = Stopwatch.createStarted();
    Object last = attempt(actual);
    while (!expected.equals(last) && waited.elapsed().compareTo(PATIENCE) < 0) {
      Uninterruptibles.sleepUninterruptibly(POLL_INTERVAL);
      last = attempt(actual);
    }
    expect(expected, last);
  }

  /** Cassandra 2.2 lets a read time out while the index that it needs is being built. */
  private static Object attempt(Supplier<Object> read) {
    try {
      return read.get();
    } catch (ThriftException e) {
      if (e.fault() != Fault.TIMED_OUT) {
        throw e;
      }
      return e.getMessage();
    }
  }

  static void expectRefusal(Runnable call) {
    expectRefusal("", call);
  }

  /** An InvalidRequestException that holds the words for which clients look. */
  static void expectRefusal(String words, Runnable call) {
    String why = expectFault(Fault.INVALID_REQUEST, call);
    expectTrue(
        why.contains(words), "expected a message with " + shown(words) + " but got " + shown(why));
  }

  /** Returns the exception's message. */
  static String expectFault(Fault fault, Runnable call) {
    try {
      call.run();
    } catch (ThriftException e) {
      expectTrue(
          e.fault() == fault, "expected " + fault.exceptionName() + " but got " + e.getMessage());
      return e.why();
    }
    throw Verdict.failed("expected " + fault.exceptionName() + " but the call succeeded");
  }

  private static String shown(@Nullable Object value) {
    return "<" + Ascii.truncate(String.valueOf(value), MAX_SHOWN_CHARACTERS, "...") + ">";
  }
}
