package org.thriftstore.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import java.net.InetAddress;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.access.AccessPolicy;
import org.thriftstore.db.access.AllowAll;
import org.thriftstore.db.access.LoginThrottle;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.CatalogCodec;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.store.Store;

/** What every connection shares. Clients reach it through a {@link Session}. */
public final class Database {
  public static final String SYSTEM_KEYSPACE = "system";
  public static final String TRACES_KEYSPACE = "system_traces";

  private final PausableStore store;
  private final AccessPolicy access;
  private final LoginThrottle logins;
  private final Clock clock;
  private final NodeSettings settings;
  private final Supplier<VirtualSchema> virtual;
  private final TraceLog traces;
  private final List<Consumer<SchemaChange>> listeners = new CopyOnWriteArrayList<>();
  private volatile @Nullable Version version;

  private record Version(Catalog catalog, UUID id) {}

  /**
   * The caller still owns the store, and closes it.
   *
   * @param systemTables is asked when they are first wanted, as making them would slow the start
   */
  public Database(
      Store store,
      AccessPolicy access,
      Clock clock,
      NodeSettings settings,
      Supplier<List<VirtualTable>> systemTables) {
    this.store = new PausableStore(store);
    this.access = access;
    this.logins = new LoginThrottle(access);
    this.clock = clock;
    this.settings = settings;
    this.virtual = Suppliers.memoize(() -> VirtualSchema.of(systemTables.get()));
    this.traces = new TraceLog(clock);
  }

  /**
   * Brings the stored schema up to date with the configuration file. It never drops a table, and in
   * a shared store it only adds.
   *
   * @param declared the file's keyspaces, whose tables have new ids
   * @throws org.thriftstore.model.OperatorException with nothing changed, if stored data would be
   *     misread or a definition is invalid
   */
  public void applyConfiguredSchema(List<Keyspace> declared) {
    new ConfiguredSchema(declared, settings.sharesStore()).applyTo(store);
  }

  /** Starts the session of a client that connected to a local address. */
  public Session newSession(InetAddress reachedAt, InetAddress from) {
    return new Session(this, access, reachedAt, from);
  }

  /** A session for the server's own work, which may do everything. */
  public Session uncheckedSession() {
    return new Session(
        this, new AllowAll(), InetAddress.getLoopbackAddress(), InetAddress.getLoopbackAddress());
  }

  /** The engine, with no access check and no system keyspace. */
  public Store store() {
    return store;
  }

  /** The stored keyspaces. It is the same object until the schema changes. */
  public Catalog catalog() {
    return store.catalog();
  }

  public Partitioner partitioner() {
    return store.partitioner();
  }

  public AccessPolicy access() {
    return access;
  }

  /** The way to log in, on every port. */
  public LoginThrottle logins() {
    return logins;
  }

  public Clock clock() {
    return clock;
  }

  public TraceLog traces() {
    return traces;
  }

  public NodeSettings settings() {
    return settings;
  }

  /** The time in microseconds, and always greater than at the last call. */
  public long nextTimestampMicros() {
    return store.nextTimestamp();
  }

  /** A digest of the schema, so servers that share a store agree on it. */
  public UUID schemaVersion() {
    Catalog catalog = catalog();
    Version known = version;
    if (known == null || !known.catalog().equals(catalog)) {
      String json = CatalogCodec.toJson(new Catalog(catalog.keyspaces()));
      known = new Version(catalog, UUID.nameUUIDFromBytes(json.getBytes(UTF_8)));
      version = known;
    }
    return known.id();
  }

  /** Calls the listener, on the thread that made it, after each change through this server. */
  public void addSchemaListener(Consumer<SchemaChange> listener) {
    listeners.add(listener);
  }

  /** See {@link PausableStore#pauseWrites}. */
  void pauseWrites() {
    store.pauseWrites();
  }

  void announce(SchemaChange change) {
    listeners.forEach(listener -> listener.accept(change));
  }

  Keyspace systemKeyspace() {
    return virtual.get().system();
  }

  Map<String, VirtualTable> systemTables() {
    return virtual.get().tables();
  }

  /** Every keyspace, with the system keyspace last, and with no access check. */
  public List<Keyspace> keyspaces() {
    return Stream.concat(catalog().keyspaces().values().stream(), Stream.of(systemKeyspace()))
        .toList();
  }

  /** A stored or virtual keyspace, with no access check. */
  public @Nullable Keyspace findKeyspace(String name) {
    if (isVirtual(name)) {
      return name.equals(SYSTEM_KEYSPACE) ? systemKeyspace() : virtual.get().traces();
    }
    return catalog().keyspaces().get(name);
  }

  /**
   * Whether the keyspace is read-only and worked out at each read. A keyspace that was stored under
   * the name of the traces hides them.
   */
  public boolean isVirtual(String keyspace) {
    return keyspace.equals(SYSTEM_KEYSPACE)
        || (keyspace.equals(TRACES_KEYSPACE) && !catalog().keyspaces().containsKey(keyspace));
  }
}
