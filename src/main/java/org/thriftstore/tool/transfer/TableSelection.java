package org.thriftstore.tool.transfer;

import com.google.common.collect.Maps;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.rows.FoundSchema;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;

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
            ? !FoundSchema.isSystem(keyspace)
            : only.stream().anyMatch(name -> (name + ".").startsWith(keyspace + ".")));
  }

  public boolean includes(String keyspace, String table) {
    String name = keyspace + "." + table;
    return includesKeyspace(keyspace)
        && !excluded.contains(name)
        && (only.isEmpty() || only.contains(keyspace) || only.contains(name));
  }

  public Keyspace narrow(Keyspace keyspace) {
    return keyspace.withTables(
        Maps.filterKeys(keyspace.tables(), it -> includes(keyspace.name(), it)));
  }

  /**
   * Whether that is the name of one of the keyspaces, or the qualified name of one of their tables.
   */
  public static boolean isIn(Collection<Keyspace> keyspaces, String name) {
    return keyspaces.stream()
        .anyMatch(
            it ->
                it.name().equals(name)
                    || it.tables().values().stream()
                        .anyMatch(table -> table.qualifiedName().equals(name)));
  }

  /** A server's failure over one table, with the way round it if trying again would not help. */
  public static RuntimeException refusal(Table table, ThriftException failure) {
    return failure.fault() == Fault.INVALID_REQUEST
        ? new OperatorException(
            "%s. To go on without it, add --exclude %s"
                .formatted(failure.why(), table.qualifiedName()),
            failure)
        : failure;
  }

  /** A misspelt name must not pass for an empty family. */
  public void requireAllFound(List<Keyspace> found, String source) {
    require(only, name -> excluded.contains(name) || isIn(found, name), source);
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
