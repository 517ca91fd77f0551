package org.thriftstore.db.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.db.access.Permission.READ;
import static org.thriftstore.db.access.Permission.WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;

class SimpleAuthenticatorTest {
  private static final String MD5_OF_SECRET = "5ebe2294ecd0e0f08eab7690d2a6ee69";
  private static final User ANN = new User("ann");
  private static final User BOB = new User("Bob Lee");

  private Path passwords;
  private Path access;

  @BeforeEach
  void writeFiles(@TempDir Path directory) throws IOException {
    passwords = directory.resolve("passwd.properties");
    access = directory.resolve("access.properties");
    Files.writeString(passwords, "ann=secret\nBob\\ Lee=other\n");
    Files.writeString(access, "Shop=ann\n");
  }

  @Test
  void onlyTheRightPasswordLogsIn() {
    AccessPolicy policy = open(PasswordMode.PLAIN);
    assertEquals(ANN, login(policy, "ann", "secret"));
    assertEquals(BOB, login(policy, "Bob Lee", "other"));
    assertEquals(refusal(policy, "ann", "other"), refusal(policy, "nobody", "other"));
    refusal(policy, "ann", "");
    assertThrows(RequestException.class, () -> policy.login(Map.of("username", "ann")));
  }

  @Test
  void md5ModeTakesThePasswordAndNotItsDigest() throws IOException {
    Files.writeString(passwords, "ann=" + MD5_OF_SECRET);
    AccessPolicy policy = open(PasswordMode.MD5);
    assertEquals(ANN, login(policy, "ann", "secret"));
    refusal(policy, "ann", MD5_OF_SECRET);
  }

  @Test
  void aModeInTheFileIsTheModeAndNotAUser() throws IOException {
    Files.writeString(passwords, "passwd.mode=md5\nann=" + MD5_OF_SECRET);
    AccessPolicy policy = open(PasswordMode.PLAIN);
    assertEquals(ANN, login(policy, "ann", "secret"));
    refusal(policy, "passwd.mode", "md5");
  }

  @Test
  void aPlainPasswordInMd5ModeStopsTheStartWithoutBeingShown() {
    String message = startFailure(PasswordMode.MD5);
    assertTrue(message.contains("32 hexadecimal digits"), message);
    assertFalse(message.contains("secret") || message.contains("other"), message);
  }

  @Test
  void theOlderFormGivesWholeKeyspaces() throws IOException {
    Files.writeString(access, "Shop=ann, Bob Lee\nBlog=Bob Lee\n");
    AccessPolicy policy = open(PasswordMode.PLAIN);
    assertTrue(policy.allows(BOB, WRITE, "Shop", "Orders"));
    assertTrue(policy.allows(ANN, Permission.CREATE, "Shop", "New"));
    assertFalse(policy.mayUse(ANN, "Blog"));
    assertFalse(policy.allows(ANN, READ, "Blog", "Posts"));
    assertFalse(policy.allowsOnKeyspace(ANN, Permission.CREATE, "New"));
  }

  @Test
  void theMostSpecificEntryThatNamesAUserDecides() throws IOException {
    Files.writeString(
        access,
        """
        <modify-keyspaces>=ann
        Shop.<rw>=ann
        Shop.<ro>=ann
        Shop.Audit.<ro>=ann
        Shop.Orders.<rw>=Bob Lee
        """);
    AccessPolicy policy = open(PasswordMode.PLAIN);
    assertTrue(policy.allowsOnKeyspace(ANN, Permission.CREATE, "New"));
    assertTrue(policy.allows(ANN, WRITE, "Shop", "Orders"));
    assertTrue(policy.allows(ANN, READ, "Shop", "Audit"));
    assertFalse(policy.allows(ANN, WRITE, "Shop", "Audit"));
    assertTrue(policy.mayUse(BOB, "Shop"));
    assertTrue(policy.allows(BOB, READ, "Shop", "Orders"));
    assertFalse(policy.allows(BOB, READ, "Shop", "Audit"));
    assertFalse(policy.allows(BOB, Permission.CREATE, "Shop", "New"));
    assertFalse(policy.allowsOnKeyspace(BOB, Permission.CREATE, "New"));
  }

  @Test
  void aFileSavedOnWindowsReadsLikeACleanOne() throws IOException {
    Files.writeString(passwords, "\uFEFF# users\r\nann = sécret \r\n");
    AccessPolicy policy = open(PasswordMode.PLAIN);
    assertEquals(ANN, login(policy, "ann", "sécret"));
    assertEquals(ANN, login(policy, "ann", Normalizer.normalize("sécret", Normalizer.Form.NFD)));
    refusal(policy, "\uFEFF#", "users");
  }

  @Test
  void latin1IsReadAndUtf16IsRefused() throws IOException {
    Files.writeString(passwords, "ann=sécret\n", ISO_8859_1);
    assertEquals(ANN, login(open(PasswordMode.PLAIN), "ann", "sécret"));
    Files.writeString(passwords, "ann=secret\n", UTF_16);
    assertTrue(startFailure(PasswordMode.PLAIN).contains("UTF-16"));
  }

  @Test
  void aMissingFileOrAnUnknownRightStopsTheStart() throws IOException {
    Files.writeString(access, "Shop.<wr>=ann\n");
    assertTrue(startFailure(PasswordMode.PLAIN).contains("Shop.<wr>"));
    Files.delete(access);
    assertTrue(startFailure(PasswordMode.PLAIN).startsWith(access + " does not exist"));
  }

  @Test
  void editsApplyWithoutARestartButABrokenFileChangesNothing() throws IOException {
    AccessPolicy policy = open(PasswordMode.PLAIN);
    Files.writeString(access, "Shop.<ro>=ann\n");
    assertFalse(policy.allows(ANN, WRITE, "Shop", "Orders"));
    Files.writeString(access, "Shop.<oops>=ann\n");
    assertTrue(policy.allows(ANN, READ, "Shop", "Orders"));
    Files.writeString(access, "Shop=ann\n");
    Files.writeString(passwords, "");
    assertFalse(policy.allows(ANN, READ, "Shop", "Orders"));
  }

  private AccessPolicy open(PasswordMode mode) {
    return new SimpleAuthenticator(passwords, access, mode, Duration.ofNanos(1));
  }

  private String startFailure(PasswordMode mode) {
    return assertThrows(OperatorException.class, () -> open(mode)).getMessage();
  }

  private static User login(AccessPolicy policy, String user, String password) {
    return policy.login(Map.of("username", user, "password", password));
  }

  private static String refusal(AccessPolicy policy, String user, String password) {
    RequestException refusal =
        assertThrows(RequestException.class, () -> login(policy, user, password));
    assertEquals(RequestException.Kind.BAD_CREDENTIALS, refusal.kind());
    return refusal.getMessage();
  }
}
