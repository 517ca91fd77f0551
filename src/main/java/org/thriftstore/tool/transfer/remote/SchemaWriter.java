package org.thriftstore.tool.transfer.remote;

import com.google.common.collect.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.UserTypes;
import org.thriftstore.model.types.tuple.UserType;
import org.thriftstore.protocol.thrift.modern.KsDefs;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.tool.client.CfDefs;
import org.thriftstore.tool.client.CqlDefinitions;

/**
 * Gives the target what it lacks of a schema. It drops nothing, and changes no type.
 *
 * @param notes is told what the user should know
 */
public record SchemaWriter(Remote target, Consumer<String> notes) {
  private static final Duration AGREEMENT_PATIENCE = Duration.ofSeconds(60);

  /** Checks every table before it changes any. */
  public void write(List<Keyspace> keyspaces) {
    Map<String, Keyspace> before = new HashMap<>();
    for (Keyspace keyspace : keyspaces) {
      new RemoteSchema(target).find(keyspace.name()).ifPresent(it -> before.put(it.name(), it));
      keyspace.tables().values().forEach(table -> check(table, before.get(keyspace.name())));
    }
    if (target.isClassic()) {
      return;
    }
    for (Keyspace keyspace : keyspaces) {
      Keyspace existing = before.get(keyspace.name());
      if (existing == null) {
        existing = keyspace.withTables(Map.of()).withTypes(Map.of());
        change(null, new ModernCall.SystemAddKeyspace(KsDefs.describe(existing)));
      }
      for (UserType type : UserTypes.within(keyspace.types().values())) {
        complete(type, existing.types().get(type.name()));
      }
      for (Table table : keyspace.tables().values()) {
        Table twin = existing.tables().get(table.name());
        if (twin == null) {
          create(table);
        } else {
          complete(new SchemaDifferences(table, twin));
        }
      }
    }
  }

  void setDefaultTtl(Table table, int seconds) {
    if (CqlDefinitions.areNeededFor(table)) {
      alter(table, "WITH default_time_to_live = " + seconds);
    } else {
      update(table, "default_time_to_live", seconds);
    }
  }

  private void check(Table table, @Nullable Keyspace existing) {
    List<String> obstacles = new ArrayList<>();
    Table twin = existing == null ? null : existing.tables().get(table.name());
    if (twin != null) {
      obstacles.addAll(new SchemaDifferences(table, twin).inLayout());
    } else if (target.isClassic()) {
      obstacles.add(
          "it is not in that server's storage-conf.xml, and the classic API cannot add it");
    }
    if (table.layout() == Layout.CQL && target.isCassandra3()) {
      obstacles.add(
          "it takes no cell of a CQL table through Thrift, so move the table with the shell's COPY");
    }
    for (UserType type : UserTypes.within(Lists.transform(table.columns(), DeclaredColumn::type))) {
      UserType other = existing == null ? null : existing.types().get(type.name());
      if (other != null) {
        SchemaDifferences.between(type, other).ifPresent(obstacles::add);
      }
    }
    if (!obstacles.isEmpty()) {
      throw new OperatorException(
          "%s cannot go to %s: %s. To go on without it, add --exclude %1$s"
              .formatted(table.qualifiedName(), target, String.join("; ", obstacles)));
    }
  }

  /** A target without user types may still take the tables that use none. */
  private void complete(UserType type, @Nullable UserType twin) {
    try {
      if (twin == null) {
        run(type.keyspace(), CqlDefinitions.createType(type));
      } else if (SchemaDifferences.between(type, twin).isEmpty()) {
        CqlDefinitions.declareFields(type).stream()
            .skip(twin.fieldNames().size())
            .forEach(
                field ->
                    run(
                        type.keyspace(),
                        "ALTER TYPE " + CqlDefinitions.nameOf(type) + " ADD " + field));
      }
    } catch (ThriftException e) {
      if (twin != null) {
        throw e;
      }
      notes.accept(
          "Left out: type %s.%s, after %s".formatted(type.keyspace(), type.name(), e.why()));
    }
  }

  private void create(Table table) {
    try {
      if (CqlDefinitions.areNeededFor(table)) {
        run(table.keyspace(), CqlDefinitions.createTable(table));
        new CqlView(table)
            .columns().stream()
                .filter(it -> it.index() != null)
                .forEach(it -> run(table.keyspace(), CqlDefinitions.createIndex(table, it)));
      } else {
        createThroughThrift(table);
      }
    } catch (ThriftException e) {
      throw new OperatorException(
          "%s cannot be made on %s. To go on without it, add --exclude %1$s"
              .formatted(table.qualifiedName(), e.why()),
          e);
    }
  }

  private void createThroughThrift(Table table) {
    CfDef definition = CfDefs.of(table).with("id", null);
    try {
      change(table.keyspace(), new ModernCall.SystemAddColumnFamily(definition));
    } catch (ThriftException e) {
      if (e.fault() != Fault.INVALID_REQUEST) {
        throw e;
      }
      // The target may be older than the source, and not know its compaction or compression.
      change(table.keyspace(), new ModernCall.SystemAddColumnFamily(CfDefs.untuned(definition)));
      notes.accept(table.qualifiedName() + " was made with default tuning, after " + e.why());
    }
  }

  private void complete(SchemaDifferences differences) {
    Table twin = differences.target();
    if (twin.layout() != Layout.CQL) {
      List<DeclaredColumn> merged = differences.mergedColumns();
      if (!merged.equals(twin.columns())) {
        update(twin, "column_metadata", CfDefs.of(twin.withColumns(merged)).columnMetadata());
      }
      return;
    }
    for (CqlColumn column : new CqlView(differences.source()).columns()) {
      if (differences.twin(column.definition()).isEmpty()) {
        alter(twin, "ADD " + CqlDefinitions.declare(column));
      }
      if (differences.lacksIndex(column.definition())) {
        run(twin.keyspace(), CqlDefinitions.createIndex(twin, column));
      }
    }
  }

  private void update(Table table, String field, @Nullable Object value) {
    CfDef current = CfDefs.asDescribed(table, new RemoteSchema(target).describe(table.keyspace()));
    change(table.keyspace(), new ModernCall.SystemUpdateColumnFamily(current.with(field, value)));
  }

  private void alter(Table table, String change) {
    run(table.keyspace(), "ALTER TABLE " + CqlDefinitions.nameOf(table) + " " + change);
  }

  private void run(String keyspace, String statement) {
    target.runCql(keyspace, statement);
    awaitAgreement();
  }

  private void change(@Nullable String keyspace, Call<String> call) {
    target.once(keyspace, client -> client.call(call));
    awaitAgreement();
  }

  /** A node that has not heard of a change refuses the next one, and writes to the new table. */
  private void awaitAgreement() {
    new RemoteSchema(target).awaitAgreement(AGREEMENT_PATIENCE);
  }
}
