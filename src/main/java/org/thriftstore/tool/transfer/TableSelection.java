package org.thriftstore.tool.transfer;

import java.util.List;
import java.util.function.Predicate;
import org.thriftstore.model.OperatorException;
import org.thriftstore.tool.client.schema.SystemSchema;

/**
 * Which families to work on. Each name is a keyspace's or, as {@code Keyspace.Family}, a family's.
 *
 * @param only none means all but the server's own keyspaces
 */
public record TableSelection(List<String> only, List<String> excluded) {
  public static final TableSelection ALL = new TableSelection(List.of(), List.of());

  public boolean includesKeyspace(String keyspace) {
    return !excluded.contains(keyspace)
        && (only.isEmpty()
            ? !SystemSchema.isSystem(keyspace)
            : only.stream().anyMatch(name -> (name + ".").startsWith(keyspace + ".")));
  }

  public boolean includes(String keyspace, String table) {
    String name = keyspace + "." + table;
    return includesKeyspace(keyspace)
        && !excluded.contains(name)
        && (only.isEmpty() || only.contains(keyspace) || only.contains(name));
  }

  public KeyspaceSchema narrow(KeyspaceSchema keyspace) {
    return new KeyspaceSchema(
        keyspace.definition(),
        keyspace.families().stream().filter(it -> includes(it.keyspace(), it.name())).toList());
  }

  /** A misspelt name must not pass for an empty family. */
  public void requireAllFound(List<KeyspaceSchema> found, String source) {
    require(
        only,
        name -> excluded.contains(name) || found.stream().anyMatch(it -> it.has(name)),
        source);
  }

  /** A misspelt name must not let through what was meant to stay behind. */
  public void requireExcluded(Predicate<String> exists, String source) {
    require(excluded, exists, source);
  }

  private static void require(List<String> names, Predicate<String> exists, String source) {
    for (String name : names) {
      if (!exists.test(name)) {
        throw new OperatorException(
            source + " has no keyspace or column family " + name + " (letter case counts)");
      }
    }
  }
}
