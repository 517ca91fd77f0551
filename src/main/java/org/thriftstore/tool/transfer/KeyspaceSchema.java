package org.thriftstore.tool.transfer;

import java.util.List;
import java.util.Optional;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.schema.Family;

/**
 * A keyspace with some or all of its families.
 *
 * @param definition its own list of families is not used
 */
public record KeyspaceSchema(KsDef definition, List<Family> families) {
  public String name() {
    return definition.name();
  }

  /** Whether that is its name, or the qualified name of one of its families. */
  public boolean has(String name) {
    return name().equals(name) || families.stream().anyMatch(it -> it.qualifiedName().equals(name));
  }

  public Optional<Family> family(String name) {
    return families.stream().filter(family -> family.name().equals(name)).findFirst();
  }
}
