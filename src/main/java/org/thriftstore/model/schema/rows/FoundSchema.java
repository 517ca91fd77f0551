package org.thriftstore.model.schema.rows;

import com.google.common.collect.ImmutableSortedMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.thriftstore.model.schema.Keyspace;

/**
 * What a Cassandra's schema holds.
 *
 * @param keyspaces by name, without the parts that cannot be served. A table has Cassandra's id
 * @param omissions those parts
 */
public record FoundSchema(Map<String, Keyspace> keyspaces, List<Omission> omissions) {
  public FoundSchema {
    keyspaces = ImmutableSortedMap.copyOf(keyspaces);
    omissions = List.copyOf(omissions);
  }

  /** Whether the keyspace is one that Cassandra keeps for itself. */
  public static boolean isSystem(String keyspace) {
    return keyspace.matches("system(_auth|_traces|_distributed|_schema)?");
  }

  /**
   * Reads the {@code schema_*} tables of Cassandra 1.1 to 2.2.
   *
   * @param rowsOf gives the rows of a table of the keyspace {@code system}, by its bare name: all
   *     of them or one keyspace's, and none if the release has no such table
   */
  public static FoundSchema fromSchemaTables(Function<String, List<SchemaRow>> rowsOf) {
    return new MarshalSchemaReader(rowsOf).read();
  }

  /**
   * Reads the keyspace {@code system_schema} of Cassandra 3.0 and later.
   *
   * @param rowsOf gives the rows of one of its tables, by its bare name: all of them or one
   *     keyspace's
   */
  public static FoundSchema fromSystemSchema(Function<String, List<SchemaRow>> rowsOf) {
    return new CqlSchemaReader(rowsOf).read();
  }
}
