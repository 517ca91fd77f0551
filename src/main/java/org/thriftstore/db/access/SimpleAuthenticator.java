package org.thriftstore.db.access;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.OperatorException;

/**
 * Users from passwd.properties and their rights from access.properties. As in Cassandra, an edit to
 * either file needs no restart.
 */
public final class SimpleAuthenticator implements AccessPolicy {
  private static final Logger LOG = LoggerFactory.getLogger(SimpleAuthenticator.class);
  private static final Duration REREAD_INTERVAL = Duration.ofSeconds(2);

  private record Rules(Passwords passwords, @Nullable Grants grants) {}

  private final Supplier<Rules> reader;
  private final Supplier<Rules> rules;
  private Rules lastGood;
  private String lastFailure = "";

  /**
   * Reads both files.
   *
   * @param accessFile null to let every user do everything
   * @throws OperatorException if either is missing or wrong
   */
  public SimpleAuthenticator(Path passwordFile, @Nullable Path accessFile, PasswordMode mode) {
    this(passwordFile, accessFile, mode, REREAD_INTERVAL);
  }

  SimpleAuthenticator(
      Path passwordFile, @Nullable Path accessFile, PasswordMode mode, Duration rereadInterval) {
    reader =
        () ->
            new Rules(
                new Passwords(passwordFile, mode),
                accessFile == null ? null : new Grants(accessFile));
    lastGood = reader.get();
    rules = Suppliers.memoizeWithExpiration(this::reread, rereadInterval);
  }

  @Override
  public boolean requiresLogin() {
    return true;
  }

  @Override
  public User login(Map<String, String> credentials) {
    String name = AccessPolicy.required(credentials, USERNAME);
    if (!rules.get().passwords().matches(name, AccessPolicy.required(credentials, PASSWORD))) {
      throw AccessPolicy.wrongPassword();
    }
    return new User(name);
  }

  @Override
  public boolean mayUse(User user, String keyspace) {
    return grants(user, it -> it.mayUse(user.name(), keyspace));
  }

  /** Whoever may write a keyspace as a whole may define what is in it. */
  @Override
  public boolean allows(User user, Permission permission, String keyspace, @Nullable String table) {
    boolean onRows =
        table != null && (permission == Permission.READ || permission == Permission.WRITE);
    return grants(
        user,
        it ->
            onRows
                ? it.allows(user.name(), permission, keyspace, requireNonNull(table))
                : it.allows(user.name(), Permission.WRITE, keyspace));
  }

  @Override
  public boolean allowsOnKeyspace(User user, Permission permission, String keyspace) {
    return grants(user, it -> it.mayModifyKeyspaces(user.name()));
  }

  /** Pooled connections live for months, so a user who is taken out loses access on them too. */
  private boolean grants(User user, Predicate<Grants> test) {
    Rules now = rules.get();
    return now.passwords().hasUser(user.name())
        && (now.grants() == null || test.test(now.grants()));
  }

  private synchronized Rules reread() {
    try {
      lastGood = reader.get();
      lastFailure = "";
    } catch (OperatorException e) {
      if (!e.getMessage().equals(lastFailure)) {
        LOG.warn("Keeping the users and rights that were last read. {}", e.getMessage());
      }
      lastFailure = e.getMessage();
    }
    return lastGood;
  }
}
