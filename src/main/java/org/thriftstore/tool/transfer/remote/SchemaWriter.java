package org.thriftstore.tool.transfer.remote;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.schema.RemoteColumn;
import org.thriftstore.tool.client.schema.RemoteCqlTable;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.transfer.KeyspaceSchema;
import org.thriftstore.tool.transfer.Report;

/** Gives the target what it lacks of a schema. It drops nothing, and changes no type. */
public record SchemaWriter(Remote target, Report report) {
  private static final Set<String> ESSENTIAL_FIELDS =
      Set.of(
          "keyspace",
          "name",
          "column_type",
          "comparator_type",
          "subcomparator_type",
          "key_validation_class",
          "default_validation_class",
          "key_alias",
          "column_metadata",
          "comment",
          "gc_grace_seconds",
          "default_time_to_live");
  private static final Duration AGREEMENT_PAUSE = Duration.ofMillis(200);
  private static final int AGREEMENT_POLLS = 300;

  /**
   * Checks every family before it changes any.
   *
   * @param beforeCreating is given the qualified name of each family that the target lacks
   */
  public void write(List<KeyspaceSchema> keyspaces, Consumer<String> beforeCreating) {
    Map<String, Optional<KeyspaceSchema>> before = new HashMap<>();
    for (KeyspaceSchema keyspace : keyspaces) {
      Optional<KeyspaceSchema> existing = new RemoteSchema(target).find(keyspace.name());
      before.put(keyspace.name(), existing);
      keyspace.families().forEach(it -> check(it, existing.flatMap(all -> all.table(it.name()))));
    }
    if (target.isClassic()) {
      return;
    }
    for (KeyspaceSchema keyspace : keyspaces) {
      Optional<KeyspaceSchema> existing = before.getOrDefault(keyspace.name(), Optional.empty());
      if (existing.isEmpty()) {
        change(null, new ModernCall.SystemAddKeyspace(portable(keyspace.definition())));
      }
      for (RemoteTable table : keyspace.families()) {
        Optional<RemoteTable> twin = existing.flatMap(all -> all.table(table.name()));
        if (twin.isPresent()) {
          complete(new SchemaDifferences(table, twin.get()));
        } else {
          beforeCreating.accept(table.qualifiedName());
          create(table);
        }
      }
    }
  }

  void setDefaultTtl(RemoteTable table, int seconds) {
    if (table.cql() == null) {
      CfDef changed = table.definition().with("default_time_to_live", seconds);
      change(table.keyspace(), new ModernCall.SystemUpdateColumnFamily(changed));
    } else {
      alter(table, "WITH default_time_to_live = " + seconds);
    }
  }

  private void check(RemoteTable table, Optional<RemoteTable> twin) {
    List<String> obstacles = new ArrayList<>();
    RemoteCqlTable cql = table.cql();
    try {
      if (twin.isPresent()) {
        obstacles.addAll(new SchemaDifferences(table, twin.get()).inLayout());
      } else if (target.isClassic()) {
        obstacles.add(
            "it is not in that server's storage-conf.xml, and the classic API cannot add it");
      } else if (cql != null) {
        cql.columns().forEach(RemoteCqlTable::declare);
      }
    } catch (RequestException e) {
      obstacles.add(e.getMessage());
    }
    if (!obstacles.isEmpty()) {
      throw new OperatorException(
          "%s cannot go to %s: %s. To go on without it, add --exclude %1$s"
              .formatted(table.qualifiedName(), target, String.join("; ", obstacles)));
    }
  }

  /** Cassandra 0.7 has the replication factor in a field, and later releases in the options. */
  private static KsDef portable(KsDef keyspace) {
    Map<String, String> options = new HashMap<>();
    if (keyspace.strategyOptions() != null) {
      options.putAll(keyspace.strategyOptions());
    }
    Integer factor = keyspace.replicationFactor();
    if (factor != null && options.isEmpty()) {
      options.put("replication_factor", factor.toString());
    }
    return new KsDef(
        keyspace.name(),
        keyspace.strategyClass(),
        options,
        factor,
        List.of(),
        keyspace.durableWrites());
  }

  private void create(RemoteTable table) {
    RemoteCqlTable cql = table.cql();
    try {
      if (cql == null) {
        createThroughThrift(table);
        return;
      }
      target.runCql(table.keyspace(), cql.createStatement(table.definition()));
      awaitAgreement();
      cql.columns().stream().filter(it -> it.indexName() != null).forEach(it -> index(table, it));
    } catch (ThriftException e) {
      throw new OperatorException(
          "%s cannot be made on %s. To go on without it, add --exclude %1$s"
              .formatted(table.qualifiedName(), e.why()),
          e);
    }
  }

  private void createThroughThrift(RemoteTable table) {
    CfDef definition = table.definition().with("id", null);
    try {
      change(table.keyspace(), new ModernCall.SystemAddColumnFamily(definition));
    } catch (ThriftException e) {
      if (e.fault() != Fault.INVALID_REQUEST) {
        throw e;
      }
      // The target may be older than the source, and not know its compaction or compression.
      Map<String, Object> fields = StructCodec.of(CfDef.class).toMap(definition);
      fields.keySet().retainAll(ESSENTIAL_FIELDS);
      CfDef plain = StructCodec.of(CfDef.class).fromMap(fields);
      change(table.keyspace(), new ModernCall.SystemAddColumnFamily(plain));
      report.line(table.qualifiedName() + " was made with default tuning, after " + e.why());
    }
  }

  private void complete(SchemaDifferences differences) {
    RemoteTable twin = differences.target();
    if (twin.hasCqlLayout()) {
      differences
          .missingCqlColumns()
          .forEach(it -> alter(twin, "ADD " + RemoteCqlTable.declare(it)));
      differences.missingCqlIndexes().forEach(it -> index(twin, it));
      return;
    }
    List<ColumnDef> merged = differences.mergedColumns();
    if (!merged.equals(twin.declaredColumns())) {
      CfDef completed = twin.definition().with("column_metadata", merged);
      change(twin.keyspace(), new ModernCall.SystemUpdateColumnFamily(completed));
    }
  }

  private void index(RemoteTable table, RemoteColumn column) {
    if (column.indexTarget() == RemoteColumn.IndexTarget.CUSTOM) {
      report.line(
          "%s: the custom index on %s is not made".formatted(table.qualifiedName(), column.name()));
    } else {
      target.runCql(table.keyspace(), RemoteCqlTable.indexStatement(table.definition(), column));
      awaitAgreement();
    }
  }

  private void alter(RemoteTable table, String change) {
    target.runCql(
        table.keyspace(),
        "ALTER TABLE " + RemoteCqlTable.qualifiedName(table.definition()) + " " + change);
    awaitAgreement();
  }

  private void change(@Nullable String keyspace, Call<String> call) {
    target.once(keyspace, client -> client.call(call));
    awaitAgreement();
  }

  /** A node that has not heard of a change refuses the next one, and writes to the new family. */
  private void awaitAgreement() {
    for (int poll = 0; poll < AGREEMENT_POLLS; poll++) {
      Set<String> versions =
          target.retrying(null, it -> it.call(new ModernCall.DescribeSchemaVersions())).keySet();
      if (versions.stream().filter(version -> !version.equals("UNREACHABLE")).count() <= 1) {
        return;
      }
      Uninterruptibles.sleepUninterruptibly(AGREEMENT_PAUSE);
    }
    throw new OperatorException("The nodes of " + target + " do not agree on the schema");
  }
}
