package org.thriftstore.db;

import static org.thriftstore.model.RequestException.plainlyInvalid;

import com.google.common.base.Ascii;
import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.access.AccessPolicy;
import org.thriftstore.db.access.LoginThrottle;
import org.thriftstore.db.access.Permission;
import org.thriftstore.db.access.User;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Store;

/**
 * One connection's user and keyspace, and its checked way to the database. Several threads may use
 * it at once. A refusal is a {@link RequestException}.
 */
public final class Session {
  private final Database database;
  private final AccessPolicy access;
  private final InetAddress reachedAt;
  private final InetAddress from;
  private final Map<String, User> usersByKeyspace = new ConcurrentHashMap<>();
  private final ClientTraits client = new ClientTraits();
  private volatile @Nullable User user;
  private volatile @Nullable String keyspace;

  Session(Database database, AccessPolicy access, InetAddress reachedAt, InetAddress from) {
    this.database = database;
    this.access = access;
    this.reachedAt = reachedAt;
    this.from = from;
    this.user = access.requiresLogin() ? null : User.ANONYMOUS;
  }

  public Database database() {
    return database;
  }

  public ClientTraits client() {
    return client;
  }

  /** The local address that the client connected to. */
  public InetAddress reachedAt() {
    return reachedAt;
  }

  /** Logs in for every keyspace, in place of all earlier logins. */
  public void login(Map<String, String> credentials) {
    user = database.logins().login(credentials, from, LoginThrottle.LONGEST_WAIT);
    usersByKeyspace.clear();
  }

  /**
   * Logs in only if the user also has some access to the keyspace. That keyspace keeps its user
   * through logins to others, as classic clients give each keyspace credentials of its own.
   */
  public void login(Map<String, String> credentials, String keyspaceName) {
    User proven = database.logins().login(credentials, from, LoginThrottle.LONGEST_WAIT);
    if (!maySee(proven, keyspaceName)) {
      throw denied(proven, "use keyspace " + keyspaceName);
    }
    user = proven;
    // Names that a client makes up must not fill the map.
    usersByKeyspace.compute(
        keyspaceName, (name, earlier) -> database.findKeyspace(name) == null ? null : proven);
  }

  public boolean isLoggedIn() {
    return user != null;
  }

  public User requireLogin() {
    User current = user;
    if (current == null) {
      throw new RequestException(RequestException.Kind.UNAUTHORIZED, "You have not logged in");
    }
    return current;
  }

  private User userOf(String keyspaceName) {
    return usersByKeyspace.getOrDefault(keyspaceName, requireLogin());
  }

  /** The keyspace in use, if any. */
  public @Nullable String keyspace() {
    return keyspace;
  }

  public String requireKeyspace() {
    String current = keyspace;
    if (current == null) {
      throw plainlyInvalid("No keyspace has been specified. Call set_keyspace or USE first");
    }
    return current;
  }

  /** Sets the keyspace, which grants nothing. Hector and pycassa do this before they log in. */
  public void use(String keyspaceName) {
    if (isLoggedIn() && database.findKeyspace(keyspaceName) == null) {
      throw plainlyInvalid("Keyspace '" + keyspaceName + "' does not exist");
    }
    keyspace = keyspaceName;
  }

  /** Whether the user may read the keyspace's definition. */
  public boolean maySee(String keyspaceName) {
    return isLoggedIn() && maySee(userOf(keyspaceName), keyspaceName);
  }

  private boolean maySee(User someone, String keyspaceName) {
    return database.isVirtual(keyspaceName)
        || access.mayUse(someone, keyspaceName)
        || access.allowsOnKeyspace(someone, Permission.CREATE, keyspaceName);
  }

  /** The keyspaces whose definitions the user may read, with the system keyspace last. */
  public List<Keyspace> visibleKeyspaces() {
    requireLogin();
    return database.keyspaces().stream().filter(candidate -> maySee(candidate.name())).toList();
  }

  /** A keyspace whose definition the user may read, or null if there is none of that name. */
  public @Nullable Keyspace describe(String keyspaceName) {
    User current = userOf(keyspaceName);
    if (!maySee(current, keyspaceName)) {
      throw denied(current, "use keyspace " + keyspaceName);
    }
    return database.findKeyspace(keyspaceName);
  }

  /** A table on whose rows the user has the permission. */
  public Table table(String keyspaceName, String tableName, Permission permission) {
    check(permission, keyspaceName, tableName);
    return uncheckedTable(keyspaceName, tableName);
  }

  /** A table, for a caller that has already checked what the user does with it. */
  public Table uncheckedTable(String keyspaceName, String tableName) {
    Keyspace found = database.findKeyspace(keyspaceName);
    if (found == null) {
      throw SchemaRules.noSuchKeyspace(keyspaceName);
    }
    return SchemaRules.servedTable(found, tableName);
  }

  /** See {@link AccessPolicy#allows}. */
  public void check(Permission permission, String keyspaceName, @Nullable String tableName) {
    User current = userOf(keyspaceName);
    if (database.isVirtual(keyspaceName)) {
      if (permission != Permission.READ) {
        throw SchemaRules.systemIsReadOnly();
      }
    } else if (!access.allows(current, permission, keyspaceName, tableName)) {
      throw denied(
          current,
          switch (permission) {
            case READ -> "read " + keyspaceName + "." + tableName;
            case WRITE -> "modify " + keyspaceName + "." + tableName;
            default -> "modify keyspace " + keyspaceName + " by " + permission;
          });
    }
  }

  /** Checks that the user may create, alter or drop the keyspace itself. */
  public void checkOnKeyspace(Permission permission, String keyspaceName) {
    User current = requireLogin();
    if (!access.allowsOnKeyspace(current, permission, keyspaceName)) {
      throw denied(current, Ascii.toLowerCase(permission.name()) + " keyspace " + keyspaceName);
    }
  }

  /** Tells the access policy of a keyspace or table that was made or dropped. */
  SchemaChange defined(SchemaChange change) {
    switch (change.kind()) {
      case CREATED -> access.created(userOf(change.keyspace()), change.keyspace(), change.table());
      case DROPPED -> access.dropped(change.keyspace(), change.table());
      case UPDATED -> {}
    }
    return change;
  }

  /** The stored tables whose rows the user may read. */
  public List<Table> readableTables() {
    requireLogin();
    return database.catalog().storedTables().stream()
        .filter(table -> table.refusal() == null)
        .filter(
            table ->
                access.allows(
                    userOf(table.keyspace()), Permission.READ, table.keyspace(), table.name()))
        .toList();
  }

  /** What holds the cells of a table that {@link #table} gave. */
  public Store storeOf(Table table) {
    return database.isVirtual(table.keyspace()) ? new VirtualStore(this) : database.store();
  }

  /** Changes the schema as this user. */
  public SchemaEditor schema() {
    return new SchemaEditor(this);
  }

  /** The servers, by addresses that this client can reach. */
  public Ring ring() {
    List<String> advertised = database.settings().advertisedAddresses();
    return Ring.of(
        advertised.isEmpty() ? List.of(InetAddresses.toAddrString(reachedAt)) : advertised,
        database.partitioner());
  }

  private static RequestException denied(User someone, String action) {
    return new RequestException(
        RequestException.Kind.UNAUTHORIZED,
        "User " + someone.name() + " has no permission to " + action);
  }
}
