package org.thriftstore.server.mirror.repair;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.db.Database;
import org.thriftstore.db.SchemaEditor;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.server.mirror.state.MirrorParts;
import org.thriftstore.server.mirror.state.MirrorStage;
import org.thriftstore.server.mirror.state.MirrorState;
import org.thriftstore.server.mirror.state.MirroredTable;
import org.thriftstore.store.Store;
import org.thriftstore.tool.client.Printable;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;

/**
 * Gives our side the old cluster's schema, which is the truth in every stage. A table that this
 * server answers for is dropped only if a client asked for that.
 */
public final class SchemaFollower {
  private static final Logger LOG = LoggerFactory.getLogger(SchemaFollower.class);
  private static final String SUBJECT = "The old cluster's schema";
  private static final UUID NO_ID = new UUID(0, 0);

  private static final Duration AGREEMENT_PATIENCE = Duration.ofSeconds(10);

  /** How long a drop may take to reach the node whose schema is read. */
  private static final Duration DROP_SPREAD = Duration.ofSeconds(60);

  private final MirrorParts parts;
  private final SchemaEditor editor;
  private final ReentrantLock lock = new ReentrantLock(true);
  private final Map<String, Table> followed = new HashMap<>();
  private final Set<String> troubled = new HashSet<>();
  private final Set<String> notes = new HashSet<>();
  private long lastDropNanos = System.nanoTime();
  private volatile boolean isBehind = true;

  public SchemaFollower(MirrorParts parts) {
    this.parts = parts;
    this.editor = parts.database().uncheckedSession().schema();
  }

  /** Whether the last attempt to read the schema failed. */
  public boolean isBehind() {
    return isBehind;
  }

  /** Runs an action while no change of the schema is under way. */
  public void exclusively(Runnable action) {
    lock.lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }

  /**
   * Sends a client's change to the old cluster, and follows it whatever its outcome.
   *
   * @param dropped the keyspaces and tables that it drops
   */
  public void change(Set<String> dropped, Runnable onOldCluster) {
    exclusively(
        () -> {
          // A drop that was missed, and then a creation, would pass for no change at all.
          boolean mayHaveMissed = isBehind || !parts.state().dropping().isEmpty();
          if (mayHaveMissed
              && !follow(AGREEMENT_PATIENCE)
              && parts.state().stage() == MirrorStage.SWITCHED) {
            throw new RequestException(
                RequestException.Kind.UNAVAILABLE,
                "The schema cannot change while the mirror cannot read the old cluster's");
          }
          Set<String> before = parts.state().dropping();
          if (!dropped.isEmpty()) {
            lastDropNanos = System.nanoTime();
            setDropping(Sets.union(before, dropped));
          }
          try {
            onOldCluster.run();
          } catch (ThriftException e) {
            if (e.fault() == Fault.INVALID_REQUEST) {
              setDropping(before);
            }
            throw e;
          } finally {
            if (!follow(AGREEMENT_PATIENCE)) {
              parts.ledger().note(it -> it.changing(name -> true, MirroredTable::unproven));
            }
          }
        });
  }

  private void setDropping(Set<String> names) {
    parts.ledger().note(state -> state.withDropping(names));
    parts.ledger().save();
  }

  /** Never throws: what cannot be followed is a problem, which keeps the stage as it is. */
  public void follow() {
    follow(Duration.ZERO);
  }

  private boolean follow(Duration patience) {
    lock.lock();
    try {
      if (parts.state().stage() != MirrorStage.FINISHED) {
        try (Remote remote = parts.old().remote()) {
          RemoteSchema schema = new RemoteSchema(remote);
          // A node that has not heard of a change would hide it, or have it undone here.
          schema.awaitAgreement(patience);
          apply(schema.read(parts.settings().selection(), this::note));
        }
      }
      parts.evidence().solved(SUBJECT);
      isBehind = false;
    } catch (RuntimeException e) {
      parts.evidence().problem(SUBJECT, e);
      isBehind = true;
    } finally {
      lock.unlock();
    }
    return !isBehind;
  }

  private void note(String line) {
    if (notes.add(line)) {
      LOG.info(Printable.escape(line));
    }
  }

  private void apply(List<Keyspace> keyspaces) {
    Set<String> troubledBefore = Set.copyOf(troubled);
    troubled.clear();
    Catalog old = new Catalog(Maps.uniqueIndex(keyspaces, Keyspace::name));
    Set<String> names =
        old.storedTables().stream().map(Table::qualifiedName).collect(Collectors.toSet());
    for (String name : Sets.difference(parts.state().tables().keySet(), names)) {
      attempt(name, () -> drop(name));
    }
    for (String name : Sets.difference(parts.state().keyspaces(), old.keyspaces().keySet())) {
      attempt(name, () -> dropKeyspace(name));
    }
    for (Keyspace keyspace : keyspaces) {
      attempt(keyspace.name(), () -> define(keyspace));
      keyspace.tables().values().forEach(it -> attempt(it.qualifiedName(), () -> define(it)));
    }
    Sets.difference(troubledBefore, troubled).forEach(parts.evidence()::solved);
    boolean haveSpread = System.nanoTime() - lastDropNanos > DROP_SPREAD.toNanos();
    setDropping(
        Sets.filter(
            parts.state().dropping(),
            name -> !haveSpread && (names.contains(name) || old.keyspaces().containsKey(name))));
  }

  private void attempt(String name, Runnable step) {
    try {
      step.run();
    } catch (RuntimeException e) {
      String subject = "The definition of " + name + " cannot be followed";
      troubled.add(subject);
      parts.evidence().problem(subject, e);
    }
  }

  private void drop(String name) {
    Table ours = parts.table(name);
    MirrorState state = parts.state();
    if (ours != null) {
      if (state.weLead(name)
          && Collections.disjoint(state.dropping(), List.of(name, ours.keyspace()))) {
        throw new OperatorException(
            "the old cluster no longer has it as it was, though no client dropped it here");
      }
      editor.dropTable(ours.keyspace(), ours.name());
    }
    followed.remove(name);
    parts.evidence().strays().remove(name);
    parts.guard().touchEverything();
    parts.ledger().note(it -> it.with(name, null));
  }

  private void dropKeyspace(String name) {
    Keyspace ours = parts.database().catalog().keyspaces().get(name);
    if (ours != null && !ours.tables().isEmpty()) {
      return;
    }
    if (ours != null) {
      editor.dropKeyspace(name);
    }
    parts.ledger().note(it -> it.withKeyspaces(Sets.difference(it.keyspaces(), Set.of(name))));
  }

  private void define(Keyspace old) {
    Database database = parts.database();
    Keyspace bare = old.withTables(Map.of()).withTypes(Map.of());
    Keyspace ours = database.catalog().keyspaces().get(old.name());
    // A cluster's replication is its operator's, and 0.6 does not tell its own.
    boolean copiesSettings = !database.settings().sharesStore() && !parts.old().isClassic();
    if (ours == null) {
      editor.createKeyspace(bare);
      parts.ledger().note(it -> it.withKeyspaces(Sets.union(it.keyspaces(), Set.of(old.name()))));
    } else if (copiesSettings && !ours.withTables(Map.of()).withTypes(Map.of()).equals(bare)) {
      editor.alterKeyspace(old.name(), current -> bare);
    }
    if (copiesSettings && !old.types().equals(ours == null ? Map.of() : ours.types())) {
      database
          .store()
          .changeCatalog(
              it -> it.with(requireNonNull(it.keyspaces().get(old.name())).withTypes(old.types())));
    }
  }

  private void define(Table old) {
    String name = old.qualifiedName();
    Table definition = old.toBuilder().id(NO_ID).build();
    if (definition.equals(followed.get(name)) && parts.table(name) != null) {
      return;
    }
    if (old.layout() == Layout.CQL && parts.database().settings().sharesStore()) {
      throw new OperatorException(
          "a cluster takes no cells of a CQL table. Move it with cqlsh, and add --exclude " + name);
    }
    Table ours = parts.database().catalog().table(old.keyspace(), old.name());
    boolean isMirrored = parts.state().tables().containsKey(name);
    if (ours != null && !isMirrored) {
      requireEmpty(parts.database().store(), ours);
      parts.ledger().note(it -> it.with(name, MirroredTable.adopted()));
    }
    if (ours != null && !canBecome(ours, old)) {
      drop(name);
      ours = null;
    }
    if (ours == null) {
      if (parts.state().weLead(name)) {
        throw new OperatorException("it has been dropped on our side, and not through the mirror");
      }
      editor.createTable(old.toBuilder().id(UUID.randomUUID()).build());
      parts.ledger().note(it -> it.with(name, MirroredTable.adopted()));
    } else if (!parts.old().isClassic()) {
      editor.alterTable(old.keyspace(), old.name(), current -> old);
    }
    // The table must be on record as the mirror's before any row is, or a start would refuse it.
    parts.ledger().save();
    parts.guard().touchEverything();
    followed.put(name, definition);
  }

  private static boolean canBecome(Table ours, Table old) {
    return ours.isSuper() == old.isSuper()
        && ours.isCounter() == old.isCounter()
        && (ours.layout() == Layout.CQL) == (old.layout() == Layout.CQL)
        && old.comparator().canReplace(ours.comparator());
  }

  /** Making a table equal to the old cluster's would delete rows that came from elsewhere. */
  public static void requireEmpty(Store store, Table table) {
    Slice anyCell = Slice.of(NameRange.ALL, false, 1);
    if (!store.scan(table, RowRange.ALL, anyCell, 1, Consistency.LOCAL_QUORUM).take(1).isEmpty()) {
      throw new OperatorException(
          ("%s already has rows on our side, which mirroring would delete. Start with a new"
                  + " directory or an empty column family, or add --exclude %1$s")
              .formatted(table.qualifiedName()));
    }
  }
}
