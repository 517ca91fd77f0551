package org.thriftstore.db;

import static org.thriftstore.db.SchemaChange.Kind.CREATED;
import static org.thriftstore.db.SchemaChange.Kind.DROPPED;
import static org.thriftstore.db.SchemaChange.Kind.UPDATED;
import static org.thriftstore.db.SchemaRules.misconfigured;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.AlreadyExistsException;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;

/**
 * Schema changes by one user, for every protocol. Each checks access and validates, and on return
 * is durable and in force on every connection. An index with an empty name is given one.
 */
public final class SchemaEditor {
  private final Session session;

  SchemaEditor(Session session) {
    this.session = session;
  }

  /** Makes a keyspace with its tables. The strategy may have a short name. */
  public SchemaChange createKeyspace(Keyspace keyspace) {
    String name = keyspace.name();
    checkMayModify(Permission.CREATE, name);
    SchemaRules.checkName("Keyspace", name);
    keyspace.tables().keySet().forEach(table -> SchemaRules.checkName("ColumnFamily", table));
    Keyspace checked = SchemaRules.checkedKeyspace(keyspace);
    Replication.check(checked);
    return session.defined(
        apply(
            new SchemaChange(CREATED, name, null),
            catalog -> {
              SchemaRules.checkKeyspaceIsNew(catalog, name);
              return catalog.with(checked);
            }));
  }

  /** Changes a keyspace's settings. Its name, tables and types stay as they are. */
  public SchemaChange alterKeyspace(String name, UnaryOperator<Keyspace> change) {
    checkMayModify(Permission.ALTER, name);
    return apply(
        new SchemaChange(UPDATED, name, null),
        catalog -> {
          Keyspace current = existing(catalog, name, "update");
          Keyspace settings = change.apply(current).withTables(Map.of());
          Keyspace checked = SchemaRules.checkedKeyspace(settings);
          Replication.check(checked);
          return catalog.with(checked.withTables(current.tables()).withTypes(current.types()));
        });
  }

  public SchemaChange dropKeyspace(String name) {
    checkMayModify(Permission.DROP, name);
    return session.defined(
        apply(
            new SchemaChange(DROPPED, name, null),
            catalog -> catalog.without(existing(catalog, name, "drop").name())));
  }

  public SchemaChange createTable(Table table) {
    return createTable(table.keyspace(), table.name(), keyspace -> table);
  }

  /** Makes a table from the user types that its keyspace has at that very moment. */
  public SchemaChange createTable(
      String keyspaceName, String name, Function<Keyspace, Table> definition) {
    session.check(Permission.CREATE, keyspaceName, name);
    SchemaRules.checkName("ColumnFamily", name);
    return session.defined(
        applyInKeyspace(
            new SchemaChange(CREATED, keyspaceName, name),
            keyspace -> {
              if (keyspace.tables().containsKey(name)) {
                throw new AlreadyExistsException(
                    keyspaceName,
                    name,
                    "Cannot add already existing column family \"%s\" to keyspace \"%s\""
                        .formatted(name, keyspaceName));
              }
              return keyspace.with(SchemaRules.checkedTable(keyspace, definition.apply(keyspace)));
            }));
  }

  /**
   * Makes, changes or drops a user type. The tables that hold it change in the same step.
   *
   * @param change gets the current keyspace, may throw to refuse, and may be called again
   */
  public SchemaChange changeType(
      SchemaChange.Kind kind, String keyspaceName, String name, UnaryOperator<Keyspace> change) {
    session.check(
        switch (kind) {
          case CREATED -> Permission.CREATE;
          case UPDATED -> Permission.ALTER;
          case DROPPED -> Permission.DROP;
        },
        keyspaceName,
        null);
    Set<String> changedTables = new TreeSet<>();
    SchemaChange done =
        applyInKeyspace(
            new SchemaChange(kind, keyspaceName, name, true),
            keyspace -> {
              Keyspace changed = change.apply(keyspace);
              for (Table table : changed.tables().values()) {
                Table before = SchemaRules.existingTable(keyspace, table.name());
                if (!table.equals(before)) {
                  SchemaRules.checkKeepsCellsReadable(before, table);
                  changedTables.add(table.name());
                }
              }
              return changed;
            });
    changedTables.forEach(
        table -> session.database().announce(new SchemaChange(UPDATED, keyspaceName, table)));
    return done;
  }

  /**
   * Changes a table, which keeps its rows.
   *
   * @param change gets the current definition, may throw to refuse, and may be called again
   */
  public SchemaChange alterTable(String keyspaceName, String name, UnaryOperator<Table> change) {
    session.check(Permission.ALTER, keyspaceName, name);
    return applyInKeyspace(
        new SchemaChange(UPDATED, keyspaceName, name),
        keyspace -> {
          Table current = SchemaRules.servedTable(keyspace, name);
          Table changed = change.apply(current).toBuilder().id(current.id()).build();
          SchemaRules.checkKeepsCellsReadable(current, changed);
          if (current.isCounter() != changed.isCounter()) {
            // Setup scripts do this to a new column family, which can simply be made again.
            holdEmpty(current);
            changed = changed.toBuilder().id(UUID.randomUUID()).build();
          }
          return keyspace.with(SchemaRules.checkedTable(keyspace, changed));
        });
  }

  /** Checks that the table has no rows, and keeps it so until the change is over. */
  private void holdEmpty(Table table) {
    if (session.database().settings().sharesStore()) {
      throw misconfigured(
          "In a cluster, a column family cannot change to or from counters, as another server may be writing to it. Drop it and create it again");
    }
    session.database().pauseWrites();
    Slice oneCell = Slice.of(NameRange.ALL, false, 1);
    if (!session
        .storeOf(table)
        .scan(table, RowRange.ALL, oneCell, 1, Consistency.ALL)
        .take(1)
        .isEmpty()) {
      throw misconfigured(
          "Only an empty column family can change to or from counters. Truncate it first");
    }
  }

  public SchemaChange dropTable(String keyspaceName, String name) {
    session.check(Permission.DROP, keyspaceName, name);
    return session.defined(
        applyInKeyspace(
            new SchemaChange(DROPPED, keyspaceName, name),
            keyspace -> keyspace.without(SchemaRules.existingTable(keyspace, name).name())));
  }

  private void checkMayModify(Permission permission, String keyspaceName) {
    session.checkOnKeyspace(permission, keyspaceName);
    if (keyspaceName.equalsIgnoreCase(Database.SYSTEM_KEYSPACE)
        || session.database().isVirtual(keyspaceName)) {
      throw SchemaRules.systemIsReadOnly();
    }
  }

  private static Keyspace existing(Catalog catalog, String name, String verb) {
    Keyspace keyspace = catalog.keyspaces().get(name);
    if (keyspace == null) {
      throw misconfigured(
          "Cannot %s non existing keyspace '%s'. Keyspace %2$s does not exist"
              .formatted(verb, name));
    }
    return keyspace;
  }

  private SchemaChange applyInKeyspace(SchemaChange event, UnaryOperator<Keyspace> change) {
    return apply(
        event,
        catalog ->
            catalog.with(change.apply(existing(catalog, event.keyspace(), "change a table of"))));
  }

  private SchemaChange apply(SchemaChange event, UnaryOperator<Catalog> change) {
    session.database().store().changeCatalog(change);
    session.database().announce(event);
    return event;
  }
}
