package org.thriftstore.cql.define;

import static org.thriftstore.model.RequestException.invalid;

import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Plan;
import org.thriftstore.cql.plan.TypeResolver;
import org.thriftstore.cql.syntax.Definition;
import org.thriftstore.cql.syntax.QualifiedName;
import org.thriftstore.db.Database;
import org.thriftstore.db.SchemaChange;
import org.thriftstore.db.SchemaEditor;
import org.thriftstore.db.Session;
import org.thriftstore.model.AlreadyExistsException;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;

/** CREATE, ALTER or DROP. It is checked when it runs, against the catalog that it changes. */
public record DefinitionPlan(Definition definition) implements Plan {
  /** Setup scripts raise the replication of these, which means nothing on one server. */
  private static final Set<String> REPLICATED_SYSTEM_KEYSPACES =
      Set.of("system_auth", "system_distributed", "system_traces");

  /** As in Cassandra, a table that cannot be laid out is refused when it is prepared. */
  public static DefinitionPlan of(Definition definition, Catalog catalog) {
    if (definition instanceof Definition.CreateTable create) {
      NewTable.of(create, TypeResolver.in(create.subject().keyspace(), catalog));
    }
    return new DefinitionPlan(definition);
  }

  @Override
  public Result run(Execution execution) {
    SchemaChange change = apply(execution.session());
    return change == null ? Result.DONE : new Result.SchemaChanged(change);
  }

  /** Null if IF EXISTS or IF NOT EXISTS left nothing to do. */
  private @Nullable SchemaChange apply(Session session) {
    SchemaEditor schema = session.schema();
    Database database = session.database();
    if (definition instanceof Definition.CreateKeyspace create) {
      return creating(
          create.ifNotExists(), () -> schema.createKeyspace(KeyspaceSettings.create(create)));
    } else if (definition instanceof Definition.AlterKeyspace alter) {
      if (REPLICATED_SYSTEM_KEYSPACES.contains(alter.keyspace())
          && (database.isVirtual(alter.keyspace())
              || database.findKeyspace(alter.keyspace()) == null)) {
        return null;
      }
      if (database.findKeyspace(alter.keyspace()) == null) {
        throw invalid("Unknown keyspace " + alter.keyspace());
      }
      return schema.alterKeyspace(
          alter.keyspace(), keyspace -> KeyspaceSettings.apply(keyspace, alter.properties()));
    } else if (definition instanceof Definition.DropKeyspace drop) {
      return unless(
          () -> drop.ifExists() && database.findKeyspace(drop.keyspace()) == null,
          () -> schema.dropKeyspace(drop.keyspace()));
    } else if (definition instanceof Definition.CreateTable create) {
      QualifiedName name = create.subject();
      return creating(
          create.ifNotExists(),
          () ->
              schema.createTable(
                  name.keyspace(),
                  name.name(),
                  keyspace ->
                      NewTable.of(create, new TypeResolver(keyspace.name(), keyspace.types()))));
    } else if (definition instanceof Definition.CreateType create) {
      return unless(
          () -> create.ifNotExists() && hasType(database, create.subject()),
          () ->
              changeType(
                  session,
                  SchemaChange.Kind.CREATED,
                  create.subject(),
                  it -> it.create(create.fields())));
    } else if (definition instanceof Definition.AlterType alter) {
      return changeType(
          session, SchemaChange.Kind.UPDATED, alter.subject(), it -> it.alter(alter.alteration()));
    } else if (definition instanceof Definition.DropType drop) {
      return unless(
          () -> drop.ifExists() && !hasType(database, drop.subject()),
          () ->
              changeType(session, SchemaChange.Kind.DROPPED, drop.subject(), TypeAlteration::drop));
    } else if (definition instanceof Definition.AlterTable alter) {
      return alterTable(session, alter.subject(), alter.alteration());
    } else if (definition instanceof Definition.DropTable drop) {
      QualifiedName name = drop.subject();
      return unless(
          () -> drop.ifExists() && database.catalog().table(name.keyspace(), name.name()) == null,
          () -> {
            if (database.findKeyspace(name.keyspace()) == null) {
              throw invalid("Keyspace " + name.keyspace() + " does not exist");
            }
            return schema.dropTable(name.keyspace(), name.name());
          });
    } else if (definition instanceof Definition.CreateIndex create) {
      Table table = table(session, create.subject());
      return IndexAlteration.create(table, create).equals(table)
          ? null
          : schema.alterTable(
              table.keyspace(), table.name(), it -> IndexAlteration.create(it, create));
    }
    return dropIndex(session, (Definition.DropIndex) definition);
  }

  private static @Nullable SchemaChange creating(
      boolean ifNotExists, Supplier<SchemaChange> create) {
    try {
      return create.get();
    } catch (AlreadyExistsException e) {
      if (ifNotExists) {
        return null;
      }
      throw e;
    }
  }

  /** Asks only after a failure, so that of two clients who race for one change neither fails. */
  private static @Nullable SchemaChange unless(
      BooleanSupplier isNeedless, Supplier<SchemaChange> change) {
    try {
      return change.get();
    } catch (RequestException e) {
      if (isNeedless.getAsBoolean()) {
        return null;
      }
      throw e;
    }
  }

  private static boolean hasType(Database database, QualifiedName name) {
    Keyspace keyspace = database.findKeyspace(name.keyspace());
    return keyspace != null && keyspace.types().containsKey(name.name());
  }

  private static SchemaChange changeType(
      Session session,
      SchemaChange.Kind kind,
      QualifiedName name,
      Function<TypeAlteration, Keyspace> change) {
    if (session.database().findKeyspace(name.keyspace()) == null) {
      throw invalid("Cannot change a type in unknown keyspace " + name.keyspace());
    }
    return session
        .schema()
        .changeType(
            kind,
            name.keyspace(),
            name.name(),
            keyspace -> change.apply(new TypeAlteration(keyspace, name.name())));
  }

  private static SchemaChange alterTable(
      Session session, QualifiedName name, Definition.Alteration alteration) {
    Table before = table(session, name);
    long now = session.database().nextTimestampMicros();
    UnaryOperator<Table> change =
        table ->
            new TableAlteration(
                    table, TypeResolver.in(name.keyspace(), session.database().catalog()))
                .apply(alteration, now);
    if (alteration instanceof Definition.AddColumn add) {
      Bytes column = Bytes.utf8(add.column().name().text());
      // A crash may have cut the drop's own deletions short. A refused ADD must delete nothing.
      if (change.apply(before).droppedColumns().containsKey(column)) {
        DroppedCells.delete(session.storeOf(before), before, column, Consistency.QUORUM);
      }
    }
    SchemaChange done = session.schema().alterTable(name.keyspace(), name.name(), change);
    if (alteration instanceof Definition.DropColumn drop) {
      Bytes column = Bytes.utf8(drop.column().text());
      DroppedCells.delete(
          session.storeOf(before), table(session, name), column, Consistency.QUORUM);
    }
    return done;
  }

  private static @Nullable SchemaChange dropIndex(Session session, Definition.DropIndex drop) {
    String index = drop.subject().name();
    Keyspace keyspace = session.database().findKeyspace(drop.subject().keyspace());
    if (keyspace == null) {
      throw invalid("Keyspace " + drop.subject().keyspace() + " does not exist");
    }
    for (Table table : keyspace.tables().values()) {
      if (IndexAlteration.has(table, index)) {
        return session
            .schema()
            .alterTable(keyspace.name(), table.name(), it -> IndexAlteration.drop(it, index));
      }
    }
    if (drop.ifExists()) {
      return null;
    }
    throw invalid(
        "Index '%s' could not be found in any of the tables of keyspace '%s'"
            .formatted(index, keyspace.name()));
  }

  private static Table table(Session session, QualifiedName name) {
    return session.uncheckedTable(name.keyspace(), name.name());
  }
}
