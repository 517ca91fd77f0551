package org.thriftstore.cql.define;

import static org.thriftstore.model.RequestException.invalid;

import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Plan;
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
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;

/** CREATE, ALTER or DROP. It is checked when it runs, against the catalog that it changes. */
public record DefinitionPlan(Definition definition) implements Plan {
  /** As in Cassandra, a table that cannot be laid out is refused when it is prepared. */
  public DefinitionPlan {
    if (definition instanceof Definition.CreateTable create) {
      NewTable.of(create);
    }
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
      if (database.findKeyspace(alter.keyspace()) == null) {
        throw invalid("Unknown keyspace " + alter.keyspace());
      }
      return schema.alterKeyspace(
          alter.keyspace(), keyspace -> KeyspaceSettings.apply(keyspace, alter.properties()));
    } else if (definition instanceof Definition.DropKeyspace drop) {
      return dropping(
          () -> drop.ifExists() && database.findKeyspace(drop.keyspace()) == null,
          () -> schema.dropKeyspace(drop.keyspace()));
    } else if (definition instanceof Definition.CreateTable create) {
      return creating(create.ifNotExists(), () -> schema.createTable(NewTable.of(create)));
    } else if (definition instanceof Definition.AlterTable alter) {
      return alterTable(session, alter.subject(), alter.alteration());
    } else if (definition instanceof Definition.DropTable drop) {
      QualifiedName name = drop.subject();
      return dropping(
          () -> drop.ifExists() && database.catalog().table(name.keyspace(), name.name()) == null,
          () -> schema.dropTable(name.keyspace(), name.name()));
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

  /** Asks only after a failure, so that of two clients who race to drop one thing neither fails. */
  private static @Nullable SchemaChange dropping(
      BooleanSupplier mayBeMissingAndIs, Supplier<SchemaChange> drop) {
    try {
      return drop.get();
    } catch (RequestException e) {
      if (mayBeMissingAndIs.getAsBoolean()) {
        return null;
      }
      throw e;
    }
  }

  private static SchemaChange alterTable(
      Session session, QualifiedName name, Definition.Alteration alteration) {
    Table before = table(session, name);
    long now = session.database().nextTimestampMicros();
    UnaryOperator<Table> change = table -> new TableAlteration(table).apply(alteration, now);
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
