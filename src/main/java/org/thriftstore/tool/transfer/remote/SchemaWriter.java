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
import org.thriftstore.tool.client.schema.CqlColumn;
import org.thriftstore.tool.client.schema.CqlTable;
import org.thriftstore.tool.client.schema.Family;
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
      keyspace.families().forEach(it -> check(it, existing.flatMap(all -> all.family(it.name()))));
    }
    if (target.isClassic()) {
      return;
    }
    for (KeyspaceSchema keyspace : keyspaces) {
      Optional<KeyspaceSchema> existing = before.getOrDefault(keyspace.name(), Optional.empty());
      if (existing.isEmpty()) {
        change(null, new ModernCall.SystemAddKeyspace(portable(keyspace.definition())));
      }
      for (Family family : keyspace.families()) {
        Optional<Family> twin = existing.flatMap(all -> all.family(family.name()));
        if (twin.isPresent()) {
          complete(new SchemaDifferences(family, twin.get()));
        } else {
          beforeCreating.accept(family.qualifiedName());
          create(family);
        }
      }
    }
  }

  void setDefaultTtl(Family family, int seconds) {
    if (family.cql() == null) {
      CfDef changed = family.definition().with("default_time_to_live", seconds);
      change(family.keyspace(), new ModernCall.SystemUpdateColumnFamily(changed));
    } else {
      alter(family, "WITH default_time_to_live = " + seconds);
    }
  }

  private void check(Family family, Optional<Family> twin) {
    List<String> obstacles = new ArrayList<>();
    CqlTable cql = family.cql();
    try {
      if (twin.isPresent()) {
        obstacles.addAll(new SchemaDifferences(family, twin.get()).inLayout());
      } else if (target.isClassic()) {
        obstacles.add(
            "it is not in that server's storage-conf.xml, and the classic API cannot add it");
      } else if (cql != null) {
        cql.columns().forEach(CqlTable::declare);
      }
    } catch (RequestException e) {
      obstacles.add(e.getMessage());
    }
    if (!obstacles.isEmpty()) {
      throw new OperatorException(
          "%s cannot go to %s: %s. To go on without it, add --exclude %1$s"
              .formatted(family.qualifiedName(), target, String.join("; ", obstacles)));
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

  private void create(Family family) {
    CqlTable cql = family.cql();
    try {
      if (cql == null) {
        createThroughThrift(family);
        return;
      }
      target.runCql(family.keyspace(), cql.createStatement(family.definition()));
      awaitAgreement();
      cql.columns().stream().filter(it -> it.indexName() != null).forEach(it -> index(family, it));
    } catch (ThriftException e) {
      throw new OperatorException(
          "%s cannot be made on %s. To go on without it, add --exclude %1$s"
              .formatted(family.qualifiedName(), e.why()),
          e);
    }
  }

  private void createThroughThrift(Family family) {
    CfDef definition = family.definition().with("id", null);
    try {
      change(family.keyspace(), new ModernCall.SystemAddColumnFamily(definition));
    } catch (ThriftException e) {
      if (e.fault() != Fault.INVALID_REQUEST) {
        throw e;
      }
      // The target may be older than the source, and not know its compaction or compression.
      Map<String, Object> fields = StructCodec.of(CfDef.class).toMap(definition);
      fields.keySet().retainAll(ESSENTIAL_FIELDS);
      CfDef plain = StructCodec.of(CfDef.class).fromMap(fields);
      change(family.keyspace(), new ModernCall.SystemAddColumnFamily(plain));
      report.line(family.qualifiedName() + " was made with default tuning, after " + e.why());
    }
  }

  private void complete(SchemaDifferences differences) {
    Family twin = differences.target();
    if (twin.hasCqlLayout()) {
      differences.missingCqlColumns().forEach(it -> alter(twin, "ADD " + CqlTable.declare(it)));
      differences.missingCqlIndexes().forEach(it -> index(twin, it));
      return;
    }
    List<ColumnDef> merged = differences.mergedColumns();
    if (!merged.equals(twin.declaredColumns())) {
      CfDef completed = twin.definition().with("column_metadata", merged);
      change(twin.keyspace(), new ModernCall.SystemUpdateColumnFamily(completed));
    }
  }

  private void index(Family family, CqlColumn column) {
    if (column.indexTarget() == CqlColumn.IndexTarget.CUSTOM) {
      report.line(
          "%s: the custom index on %s is not made"
              .formatted(family.qualifiedName(), column.name()));
    } else {
      target.runCql(family.keyspace(), CqlTable.indexStatement(family.definition(), column));
      awaitAgreement();
    }
  }

  private void alter(Family family, String change) {
    target.runCql(
        family.keyspace(),
        "ALTER TABLE " + CqlTable.qualifiedName(family.definition()) + " " + change);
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
