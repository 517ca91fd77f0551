package org.thriftstore.tool.client.schema;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;

/**
 * A column family or CQL table.
 *
 * @param definition how Thrift's calls see its cells
 * @param cql null if the definition says all
 */
public record RemoteTable(CfDef definition, @Nullable RemoteCqlTable cql) {
  public String keyspace() {
    return definition.keyspace();
  }

  public String name() {
    return definition.name();
  }

  public String qualifiedName() {
    return keyspace() + "." + name();
  }

  public boolean isSuper() {
    return definition.columnType().equalsIgnoreCase("Super");
  }

  public boolean isCounter() {
    return requireNonNullElse(definition.defaultValidationClass(), "")
        .endsWith("CounterColumnType");
  }

  /** Whether it is a CQL table that is not compact, whose cells' names hold its columns' names. */
  public boolean hasCqlLayout() {
    return cql != null && !cql.compact();
  }

  public int defaultTtlSeconds() {
    return requireNonNullElse(definition.defaultTimeToLive(), 0);
  }

  public List<ColumnDef> declaredColumns() {
    return requireNonNullElse(definition.columnMetadata(), List.of());
  }
}
