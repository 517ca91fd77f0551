package org.thriftstore.cql.engine;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.define.IndexAlteration;
import org.thriftstore.cql.syntax.Definition;
import org.thriftstore.cql.syntax.QualifiedName;
import org.thriftstore.cql.syntax.Select;
import org.thriftstore.cql.syntax.Statement;
import org.thriftstore.cql.syntax.Write;
import org.thriftstore.db.Session;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.schema.Table;

/** The permissions that statements need. A refusal gives no schema away. */
public final class StatementAccess {
  private StatementAccess() {}

  /** Throws unless the session may run the statement. Nobody may run an unsupported one. */
  public static void check(Session session, Statement statement) {
    session.requireLogin();
    if (statement instanceof Select select) {
      checkTable(session, Permission.READ, select.table());
    } else if (statement instanceof Write write) {
      checkTable(session, Permission.WRITE, write.table());
      if (write.guard().kind() != Write.Guard.Kind.NONE) {
        // Its answer tells what the row holds.
        checkTable(session, Permission.READ, write.table());
      }
    } else if (statement instanceof Statement.WriteBatch batch) {
      batch.writes().forEach(write -> check(session, write));
    } else if (statement instanceof Statement.Truncate truncate) {
      checkTable(session, Permission.WRITE, truncate.table());
    } else if (statement instanceof Definition definition) {
      checkDefinition(session, definition);
    } else if (statement instanceof Statement.Unsupported unsupported) {
      throw unsupported.feature().refusal();
    }
  }

  private static void checkDefinition(Session session, Definition definition) {
    if (definition instanceof Definition.CreateKeyspace create) {
      session.checkOnKeyspace(Permission.CREATE, create.keyspace());
    } else if (definition instanceof Definition.AlterKeyspace alter) {
      session.checkOnKeyspace(Permission.ALTER, alter.keyspace());
    } else if (definition instanceof Definition.DropKeyspace drop) {
      session.checkOnKeyspace(Permission.DROP, drop.keyspace());
    } else if (definition instanceof Definition.CreateTable create) {
      checkTable(session, Permission.CREATE, create.subject());
    } else if (definition instanceof Definition.DropTable drop) {
      checkTable(session, Permission.DROP, drop.subject());
    } else if (definition instanceof Definition.CreateType create) {
      session.check(Permission.CREATE, create.subject().keyspace(), null);
    } else if (definition instanceof Definition.AlterType alter) {
      session.check(Permission.ALTER, alter.subject().keyspace(), null);
    } else if (definition instanceof Definition.DropType drop) {
      session.check(Permission.DROP, drop.subject().keyspace(), null);
    } else if (definition instanceof Definition.DropIndex drop) {
      session.check(
          Permission.ALTER, drop.subject().keyspace(), tableOfIndex(session, drop.subject()));
    } else {
      checkTable(session, Permission.ALTER, ((Definition.InKeyspace) definition).subject());
    }
  }

  private static @Nullable String tableOfIndex(Session session, QualifiedName index) {
    return Stream.ofNullable(session.database().findKeyspace(index.keyspace()))
        .flatMap(keyspace -> keyspace.tables().values().stream())
        .filter(table -> IndexAlteration.has(table, index.name()))
        .map(Table::name)
        .findFirst()
        .orElse(null);
  }

  private static void checkTable(Session session, Permission permission, QualifiedName table) {
    session.check(permission, table.keyspace(), table.name());
  }
}
