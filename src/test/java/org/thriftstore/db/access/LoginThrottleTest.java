package org.thriftstore.db.access;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.thrift.transport.CapturedLog;

class LoginThrottleTest {
  private static final InetAddress HERE = InetAddresses.forString("192.0.2.1");
  private static final InetAddress ELSEWHERE = InetAddresses.forString("192.0.2.2");

  private AccessPolicy access;
  private LoginThrottle throttle;

  @BeforeEach
  void start(@TempDir Path directory) throws IOException {
    access =
        new SimpleAuthenticator(
            Files.writeString(directory.resolve("passwd"), "ann=a\nbob=b"),
            null,
            PasswordMode.PLAIN);
    throttle = new LoginThrottle(access, Duration.ofHours(1));
  }

  @Test
  void parallelGuessesAreCheckedOnlyAFewTimes() {
    long checked =
        IntStream.range(0, 500)
            .parallel()
            .filter(i -> attempt("user" + i, "guess", HERE).contains("incorrect"))
            .count();
    assertEquals(11, checked);
    assertTrue(attempt("ann", "a", HERE).contains("Too many"));
    assertEquals("ann", attempt("ann", "a", ELSEWHERE));
  }

  @Test
  void aUserWhoHasLoggedInFromThatAddressIsHeldUpOnlyByGuessesAtThatName() {
    assertEquals("ann", attempt("ann", "a", HERE));
    assertEquals("bob", attempt("bob", "b", HERE));
    for (int i = 0; i < 20; i++) {
      attempt("root", "guess", HERE);
      attempt("ann", "guess", HERE);
    }
    assertEquals("bob", attempt("bob", "b", HERE));
    assertTrue(attempt("ann", "a", HERE).contains("Too many"));
  }

  @Test
  void anIpv6NetworkIsOneAddress() {
    for (int i = 1; i < 20; i++) {
      attempt("ann", "guess", InetAddresses.forString("2001:db8::" + i));
    }
    assertTrue(attempt("ann", "a", InetAddresses.forString("2001:db8::99")).contains("Too many"));
    assertEquals("ann", attempt("ann", "a", InetAddresses.forString("2001:db8:1::1")));
  }

  @Test
  void theRightPasswordGetsInAfterThePenaltyAndFailuresAreLoggedWithoutIt() {
    throttle = new LoginThrottle(access, Duration.ofMillis(20));
    try (CapturedLog log = new CapturedLog()) {
      for (int i = 0; i < 15; i++) {
        assertTrue(attempt("hush", "hush", HERE).contains("incorrect"));
      }
      assertTrue(log.text().contains("A login from 192.0.2.1 failed"), log.text());
      assertFalse(log.text().contains("hush"));
    }
    assertEquals("ann", attempt("ann", "a", HERE));
  }

  private String attempt(String user, String password, InetAddress from) {
    try {
      return throttle
          .login(Map.of("username", user, "password", password), from, LoginThrottle.LONGEST_WAIT)
          .name();
    } catch (RequestException e) {
      return e.getMessage();
    }
  }
}
