package org.thriftstore.protocol.thrift.modern;

import static org.thriftstore.model.RequestException.invalid;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.thriftstore.db.Session;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.data.Discovery;
import org.thriftstore.protocol.thrift.transport.Routes;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;

/** The modern calls that describe and change the schema. */
final class SchemaCalls {
  private SchemaCalls() {}

  static void addTo(Routes<Session> routes) {
    routes
        .returning(
            ModernCall.DescribeKeyspaces.class,
            (session, call) ->
                session.visibleKeyspaces().stream().map(it -> describe(session, it)).toList())
        .returning(
            ModernCall.DescribeKeyspace.class,
            (session, call) -> describe(session, Discovery.keyspace(session, call.keyspace())));
    addChange(routes, ModernCall.SystemAddKeyspace.class, SchemaCalls::addKeyspace);
    addChange(routes, ModernCall.SystemUpdateKeyspace.class, SchemaCalls::updateKeyspace);
    addChange(
        routes,
        ModernCall.SystemDropKeyspace.class,
        (session, call) -> session.schema().dropKeyspace(call.keyspace()));
    addChange(
        routes,
        ModernCall.SystemAddColumnFamily.class,
        (session, call) -> session.schema().createTable(parser(session).create(call.cfDef())));
    addChange(routes, ModernCall.SystemUpdateColumnFamily.class, SchemaCalls::updateTable);
    addChange(
        routes,
        ModernCall.SystemDropColumnFamily.class,
        (session, call) ->
            session.schema().dropTable(session.requireKeyspace(), call.columnFamily()));
  }

  /** Every change answers with the schema's new version. */
  private static <C extends Call<String>> void addChange(
      Routes<Session> routes, Class<C> type, BiConsumer<Session, C> change) {
    routes.returning(
        type,
        (session, call) -> {
          session.requireLogin();
          change.accept(session, call);
          return session.database().schemaVersion().toString();
        });
  }

  private static KsDef describe(Session session, Keyspace keyspace) {
    return KsDefs.describe(keyspace, session.client()::nameOf);
  }

  private static CfDefParser parser(Session session) {
    return new CfDefParser(session.database().settings().maxTypeDepth());
  }

  private static void addKeyspace(Session session, ModernCall.SystemAddKeyspace call) {
    KsDef definition = call.ksDef();
    Map<String, Table> tables = new HashMap<>();
    for (CfDef table : definition.cfDefs()) {
      if (!table.keyspace().equals(definition.name())) {
        throw invalid(
            "CfDef %s names keyspace %s, not %s"
                .formatted(table.name(), table.keyspace(), definition.name()));
      }
      if (tables.put(table.name(), parser(session).create(table)) != null) {
        throw invalid("Column family " + table.name() + " is defined twice");
      }
    }
    session.schema().createKeyspace(KsDefs.settingsOf(definition, null).withTables(tables));
  }

  private static void updateKeyspace(Session session, ModernCall.SystemUpdateKeyspace call) {
    KsDef definition = call.ksDef();
    if (!definition.cfDefs().isEmpty()) {
      throw invalid("Keyspace update must not contain any column family definitions.");
    }
    session
        .schema()
        .alterKeyspace(definition.name(), current -> KsDefs.settingsOf(definition, current));
  }

  private static void updateTable(Session session, ModernCall.SystemUpdateColumnFamily call) {
    CfDef definition = call.cfDef();
    session
        .schema()
        .alterTable(
            definition.keyspace(),
            definition.name(),
            current -> parser(session).update(current, definition, session.client()));
  }
}
