package org.thriftstore.store.cluster.write;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.model.RequestException;
import org.thriftstore.store.cluster.driver.Query;
import org.thriftstore.store.cluster.mapping.CellFields;
import org.thriftstore.store.cluster.mapping.Clustering;
import org.thriftstore.store.cluster.mapping.ClusteringRun;
import org.thriftstore.store.cluster.mapping.GatewayTables;
import org.thriftstore.store.cluster.mapping.TableMapping;
import org.thriftstore.store.cluster.read.IndexQueries;

/** Turns the changes to one row into CQL statements. */
final class RowStatements {
  private final TableMapping table;
  private final Bytes key;
  private final boolean withTimestamps;
  private final long nowSeconds;
  private final List<Query> queries = new ArrayList<>();

  /** The cluster itself dates the changes to counters, and those that have a condition. */
  RowStatements(TableMapping table, Bytes key, boolean conditional, long nowSeconds) {
    this.nowSeconds = nowSeconds;
    this.table = table;
    this.key = key;
    this.withTimestamps = !conditional && !table.definition().isCounter();
  }

  List<Query> queries() {
    return queries;
  }

  RowStatements addAll(List<Change> changes) {
    for (Change change : changes) {
      if (change instanceof Change.Put put) {
        put(put);
      } else if (change instanceof Change.Increment increment) {
        increment(increment);
      } else if (change instanceof Change.DeleteCell deletion) {
        deleteCell(deletion.name(), deletion.timestamp());
      } else if (change instanceof Change.DeleteRange deletion) {
        deleteRange(deletion);
      }
    }
    return this;
  }

  /** Adds a statement that changes nothing, and only holds if the cell has that value or none. */
  void expect(Bytes name, @Nullable Bytes value) {
    String column = columnOf(name);
    Query query = new Query("UPDATE ").add(table.cqlName()).add(" SET ").add(column);
    whereCell(query.bind(" = ", null), name).add(" IF ").add(column);
    queries.add(value == null ? query.add(" = null") : query.bind(" = ", value));
  }

  /** An UPDATE, as an INSERT would leave a row marker that outlives the cell. */
  private void put(Change.Put put) {
    long secondsLeft =
        put.ttlSeconds() > 0 ? put.toCell(nowSeconds).expiresAtSeconds() - nowSeconds : 0;
    if (put.ttlSeconds() > 0 && secondsLeft <= 0) {
      deleteCell(put.name(), put.timestamp());
      return;
    }
    // A time to live is always given, so that the table's default is applied only once, above.
    Query query = new Query("UPDATE ").add(table.cqlName());
    query.bind(" USING TTL ", Bytes.ofInt(Math.toIntExact(secondsLeft)));
    addTimestamp(query, " AND", put.timestamp());
    query.add(" SET ").add(columnOf(put.name())).bind(" = ", put.value());
    if (table.isMadeByGateway() && put.ttlSeconds() > 0) {
      query.bind(", " + GatewayTables.TTL_COLUMN + " = ", CellFields.originalTtlOf(put));
    }
    if (table.termNames().contains(put.name())) {
      query.bind(
          ", " + GatewayTables.TERM_COLUMN + " = ",
          IndexQueries.term(table, put.name(), put.value()));
    }
    queries.add(whereCell(query, put.name()));
  }

  private void increment(Change.Increment increment) {
    String column = columnOf(increment.name());
    Query query = new Query("UPDATE ").add(table.cqlName()).add(" SET ").add(column).add(" = ");
    query.add(column).bind(" + ", Bytes.ofLong(increment.delta()));
    queries.add(whereCell(query, increment.name()));
  }

  private void deleteCell(Bytes name, long timestamp) {
    String staticColumn = table.staticColumns().get(name);
    if (staticColumn != null) {
      queries.add(delete(staticColumn, timestamp));
    }
    // A declared cell may also have been written before it was declared.
    if (staticColumn == null || table.clustering() != null) {
      deleteClustered(table.requireClustering().valuesOf(name), timestamp);
    }
  }

  private void deleteClustered(List<Bytes> values, long timestamp) {
    Query query;
    if (!isPrefixName(values)) {
      query = delete(table.definition().isCounter() ? table.valueColumn() : "", timestamp);
    } else if (table.definition().isCounter()) {
      throw table.refusal("CQL cannot delete a counter whose name lacks some components");
    } else {
      // A DELETE would also take every name that extends this one.
      query = new Query("UPDATE ").add(table.cqlName());
      addTimestamp(query, " USING", timestamp);
      table.whereKey(query.add(" SET ").add(table.valueColumn()).add(" = null"), key);
    }
    table.requireClustering().restrictTo(query, values);
    queries.add(query);
  }

  private void deleteRange(Change.DeleteRange deletion) {
    long timestamp = deletion.timestamp();
    if (deletion.range().isAll()) {
      queries.add(delete("", timestamp));
      return;
    }
    for (String column : TableMapping.within(table.staticColumns(), deletion.range()).values()) {
      queries.add(delete(column, timestamp));
    }
    Clustering clustering = table.requireClustering();
    for (ClusteringRun segment : clustering.segmentsOf(deletion.range())) {
      switch (segment.part()) {
        case WHOLE -> {
          Query query = delete("", timestamp);
          clustering.restrictTo(query, segment);
          queries.add(query);
        }
        case ONLY_PREFIX_NAME -> deleteClustered(segment.prefix(), timestamp);
        case WITHOUT_PREFIX_NAME ->
            throw table.refusal("CQL cannot delete from just after a name that lacks components");
      }
    }
  }

  private Query delete(String column, long timestamp) {
    Query query = new Query("DELETE ").add(column).add(" FROM ").add(table.cqlName());
    addTimestamp(query, " USING", timestamp);
    return table.whereKey(query, key);
  }

  private void addTimestamp(Query query, String conjunction, long timestamp) {
    if (!withTimestamps) {
      return;
    }
    if (timestamp == Long.MIN_VALUE) {
      throw RequestException.invalid(
          "The cluster takes the timestamp " + timestamp + " for none; use a greater one");
    }
    query.add(conjunction).bind(" TIMESTAMP ", Bytes.ofLong(timestamp));
  }

  private String columnOf(Bytes name) {
    return table.staticColumns().getOrDefault(name, table.valueColumn());
  }

  private Query whereCell(Query query, Bytes name) {
    table.whereKey(query, key);
    if (!table.staticColumns().containsKey(name)) {
      Clustering clustering = table.requireClustering();
      List<Bytes> values = clustering.valuesOf(name);
      checkWritable(values);
      clustering.restrictTo(query, values);
    }
    return query;
  }

  private boolean isPrefixName(List<Bytes> values) {
    checkWritable(values);
    return values.size() < table.requireClustering().columns().size();
  }

  private void checkWritable(List<Bytes> values) {
    int components = table.requireClustering().columns().size();
    if (values.size() < components && table.origin() != TableMapping.Origin.UPGRADED_AND_COMPACT) {
      throw table.refusal(
          "without COMPACT STORAGE, a name that is changed needs all %d of its components"
              .formatted(components));
    }
  }
}
