package org.thriftstore.cql.roles;

import static java.util.Objects.requireNonNull;
import static org.thriftstore.model.RequestException.invalid;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.db.Database;
import org.thriftstore.db.access.AccessPolicy;
import org.thriftstore.db.access.Permission;
import org.thriftstore.db.access.User;
import org.thriftstore.model.RequestException;

/**
 * Cassandra's PasswordAuthenticator, with or without its CassandraAuthorizer. Nobody has access
 * until it has been opened.
 */
public final class PasswordAuthenticator implements AccessPolicy {
  private static final Logger LOG = LoggerFactory.getLogger(PasswordAuthenticator.class);

  /** For changes that others make to the tables. Our own statements apply at once. */
  private static final Duration REREAD_INTERVAL = Duration.ofSeconds(2);

  private final boolean checksGrants;
  private final PasswordHashes hashes = new PasswordHashes();
  private final ReentrantLock lock = new ReentrantLock();
  private volatile Roles known = new Roles(Map.of(), Set.of());
  private volatile long readAtNanos;
  private volatile @Nullable RoleTables tables;
  private volatile boolean ownsTables;
  private boolean rereadFailed;

  /** Unless it checks grants, every user may use every table. */
  public PasswordAuthenticator(boolean checksGrants) {
    this.checksGrants = checksGrants;
  }

  /** On this database's own tables, which it first makes or converts if need be. */
  public void open(Database database, CqlEngine engine) {
    RoleTables own = new RoleTables(RoleQueries.of(engine, database.uncheckedSession()));
    own.createIfAbsent();
    own.convertOldTables(
        requireNonNull(database.findKeyspace(RoleTables.KEYSPACE)).tables().keySet());
    ownsTables = true;
    open(own);
  }

  /** On a cluster's tables, which it only reads. */
  public void openReadOnly(RoleQueries cluster) {
    open(new RoleTables(cluster));
  }

  private void open(RoleTables opened) {
    known = opened.read();
    readAtNanos = System.nanoTime();
    tables = opened;
  }

  /** Whether anyone at all can log in. */
  public boolean hasUsers() {
    return known.byName().values().stream()
        .anyMatch(it -> it.canLogin() && it.passwordHash() != null);
  }

  /** Makes the user, or gives one that exists this password and a superuser's rights. */
  public void setSuperuser(String name, String password) {
    String hash = PasswordHashes.hash(password);
    change(
        roles -> {
          Role old = roles.byName().get(name);
          return roles.with(
              new Role(name, true, true, hash, old == null ? Set.of() : old.memberOf()));
        });
  }

  @Override
  public boolean requiresLogin() {
    return true;
  }

  @Override
  public User login(Map<String, String> credentials) {
    String password = AccessPolicy.required(credentials, PASSWORD);
    Role role = roles().byName().get(AccessPolicy.required(credentials, USERNAME));
    if (!hashes.matches(password, role == null ? null : role.passwordHash()) || role == null) {
      throw AccessPolicy.wrongPassword();
    }
    if (!role.canLogin()) {
      throw new RequestException(
          RequestException.Kind.BAD_CREDENTIALS, role.name() + " is not permitted to log in");
    }
    return new User(role.name());
  }

  @Override
  public boolean mayUse(User user, String keyspace) {
    Resource whole = Resource.ofData(keyspace, null);
    return hasGrant(
        user, keyspace, it -> it.resource().covers(whole) || it.resource().isWithin(whole));
  }

  @Override
  public boolean allows(User user, Permission permission, String keyspace, @Nullable String table) {
    boolean changesSchema = permission != Permission.READ && permission != Permission.WRITE;
    if (changesSchema && keyspace.equals(RoleTables.KEYSPACE)) {
      return false;
    }
    // As in Cassandra, the right to make tables is granted on their keyspace.
    return holds(
        user,
        permission,
        keyspace,
        Resource.ofData(keyspace, permission == Permission.CREATE ? null : table));
  }

  @Override
  public boolean allowsOnKeyspace(User user, Permission permission, String keyspace) {
    if (permission != Permission.ALTER && keyspace.equalsIgnoreCase(RoleTables.KEYSPACE)) {
      return false;
    }
    return holds(
        user,
        permission,
        keyspace,
        permission == Permission.CREATE ? Resource.ALL_KEYSPACES : Resource.ofData(keyspace, null));
  }

  private boolean holds(User user, Permission permission, String keyspace, Resource resource) {
    return hasGrant(
        user, keyspace, it -> it.permission() == permission && it.resource().covers(resource));
  }

  /** Whoever can write system_auth is a superuser, so only a grant that names it opens it. */
  private boolean hasGrant(User user, String keyspace, Predicate<Grant> test) {
    Roles roles = roles();
    boolean isGuarded = keyspace.equals(RoleTables.KEYSPACE);
    if (!canLogin(roles, user)) {
      return false;
    }
    if (roles.isSuperuser(user.name())) {
      return true;
    }
    if (!checksGrants) {
      return !isGuarded;
    }
    return roles.anyGrant(
        user.name(),
        it -> test.test(it) && !(isGuarded && it.resource().equals(Resource.ALL_KEYSPACES)));
  }

  /** Pooled connections live for months, so a user who is taken out loses access on them too. */
  static boolean canLogin(Roles roles, User user) {
    Role role = roles.byName().get(user.name());
    return role != null && role.canLogin();
  }

  @Override
  public Optional<String> keyspaceOfUsers() {
    return Optional.of(RoleTables.KEYSPACE);
  }

  @Override
  public void created(User creator, String keyspace, @Nullable String table) {
    Resource resource = Resource.ofData(keyspace, table);
    if (checksGrants && ownsTables) {
      change(roles -> roles.granting(Grant.ofEach(creator.name(), resource, resource.grantable())));
    }
  }

  @Override
  public void dropped(String keyspace, @Nullable String table) {
    if (ownsTables) {
      change(
          roles -> roles.revoking(it -> it.resource().isWithin(Resource.ofData(keyspace, table))));
    }
  }

  @Override
  public void rowsReplaced() {
    change(stored -> stored);
  }

  boolean checksGrants() {
    return checksGrants;
  }

  /** One caller reads the tables again when it is time, while the others go on. */
  Roles roles() {
    RoleTables open = tables;
    if (open != null
        && System.nanoTime() - readAtNanos > REREAD_INTERVAL.toNanos()
        && lock.tryLock()) {
      try {
        known = open.read();
        rereadFailed = false;
      } catch (RequestException e) {
        if (!rereadFailed) {
          LOG.warn("Keeping the users and grants that were last read. {}", e.getMessage());
        }
        rereadFailed = true;
      } finally {
        readAtNanos = System.nanoTime();
        lock.unlock();
      }
    }
    return known;
  }

  /** The change gets the roles as they are stored, and may throw to refuse. */
  void change(UnaryOperator<Roles> change) {
    if (!ownsTables) {
      throw invalid(
          "A gateway's users are the cluster's roles. Change them on the cluster, with cqlsh");
    }
    RoleTables open = requireNonNull(tables);
    lock.lock();
    try {
      Roles before = open.read();
      Roles after = change.apply(before);
      open.write(before, after);
      known = after;
    } finally {
      lock.unlock();
    }
  }
}
