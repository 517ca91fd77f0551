package org.thriftstore.cql.roles;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.BoundValue;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.cql.QueryOptions;
import org.thriftstore.cql.Result;
import org.thriftstore.db.Session;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.types.collection.CollectionFormat;

/** Runs CQL on system_auth with no check of access. Collections are in the native format. */
public interface RoleQueries {
  List<List<@Nullable Bytes>> run(String cql, List<@Nullable Bytes> values);

  /** On this server's own tables. */
  static RoleQueries of(CqlEngine engine, Session unchecked) {
    return (cql, values) -> {
      QueryOptions options =
          QueryOptions.unpaged(
              values.stream().map(BoundValue::of).toList(),
              Consistency.QUORUM,
              CollectionFormat.NATIVE);
      return engine.execute(unchecked, cql, options) instanceof Result.Rows rows
          ? rows.rows()
          : List.of();
    };
  }
}
