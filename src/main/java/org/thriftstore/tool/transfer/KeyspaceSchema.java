package org.thriftstore.tool.transfer;

import java.util.List;
import java.util.Optional;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.schema.RemoteTable;

/**
 * A keyspace with some or all of its families.
 *
 * @param definition its own list of families is not used
 */
public record KeyspaceSchema(KsDef definition, List<RemoteTable> families) {
  public String name() {
    return definition.name();
  }

  /** Whether that is its name, or the qualified name of one of its families. */
  public boolean has(String name) {
    return name().equals(name) || families.stream().anyMatch(it -> it.qualifiedName().equals(name));
  }

  public Optional<RemoteTable> table(String name) {
    return families.stream().filter(table -> table.name().equals(name)).findFirst();
  }
}
