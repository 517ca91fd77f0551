package org.thriftstore.store.cluster.write;

import com.google.common.collect.Iterables;
import com.google.common.math.LongMath;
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
  private final boolean setsTheTime;
  private final List<Query> queries = new ArrayList<>();
  private final List<Query> ttlNotes = new ArrayList<>();
  private long markTimestamp = Long.MIN_VALUE;
  private long longestTtlSeconds;

  /**
   * The cluster itself dates the changes to counters, and those that have a condition.
   *
   * @param setsTheTime whether the requests will tell the cluster to count from {@code nowSeconds}
   */
  RowStatements(
      TableMapping table, Bytes key, boolean conditional, long nowSeconds, boolean setsTheTime) {
    this.table = table;
    this.key = key;
    this.withTimestamps = !conditional && !table.definition().isCounter();
    this.nowSeconds = nowSeconds;
    this.setsTheTime = setsTheTime;
  }

  /** So far back must a cell's writing lie for the cluster to drop it as soon as it expires. */
  static long backdatingSeconds(TableMapping table) {
    return table.definition().gcGraceSeconds() + 1L;
  }

  /** Statements to send afterwards, as of {@link #backdatingSeconds} ago. */
  List<Query> ttlNotes() {
    return ttlNotes;
  }

  /** The most that any of the cells has to live, or 0 if none expires. */
  long longestTtlSeconds() {
    return longestTtlSeconds;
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
    if (withTimestamps && table.hasRowMarks() && markTimestamp != Long.MIN_VALUE) {
      queries.add(mark(RowMark.newVersion()));
    }
    return this;
  }

  /** The statement that replaces the row's mark, to go with the changes that have been added. */
  Query mark(Bytes version) {
    Query query = update(RowMark.ttlSeconds(table, longestTtlSeconds, nowSeconds), markTimestamp);
    return table.whereKey(query.bind(" SET " + GatewayTables.MARK_COLUMN + " = ", version), key);
  }

  private void markAbove(long deletionTimestamp) {
    markTimestamp = Math.max(markTimestamp, LongMath.saturatedAdd(deletionTimestamp, 1));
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
    if (table.values() != TableMapping.Values.ANY && !put.value().isEmpty()) {
      throw table.refusal("it was made without a value column, so every value must be empty");
    }
    longestTtlSeconds = Math.max(longestTtlSeconds, secondsLeft);
    if (table.values() == TableMapping.Values.HIDDEN) {
      insertName(put, secondsLeft);
      return;
    }
    Query query = update(secondsLeft, put.timestamp());
    query.add(" SET ").add(columnOf(put.name())).bind(" = ", put.value());
    if (table.isMadeByGateway() && put.ttlSeconds() > 0) {
      markAbove(put.timestamp());
      keepOriginalTtl(query, put, secondsLeft);
    }
    if (table.termNames().contains(put.name())) {
      query.bind(
          ", " + GatewayTables.TERM_COLUMN + " = ",
          IndexQueries.term(table, put.name(), put.value()));
    }
    queries.add(whereCell(query, put.name()));
  }

  /**
   * CQL only tells the time that is left, so the original takes a second cell. That must not become
   * a second tombstone, which would halve what a read can pass. It is left out where it can be
   * worked out, and else dated so far back that its gc grace is over when it expires.
   */
  private void keepOriginalTtl(Query update, Change.Put put, long secondsLeft) {
    String assignment = GatewayTables.TTL_COLUMN + " = ";
    long backdating = backdatingSeconds(table);
    // The cluster checks a time to live against its own clock, whatever the request says.
    long longestAllowed =
        Math.min(CellFields.MAX_TTL_SECONDS, BatchWriter.secondsSurelyAllowed(nowSeconds));
    if (!withTimestamps || !setsTheTime || secondsLeft + backdating > longestAllowed) {
      update.bind(", " + assignment, CellFields.originalTtlOf(put));
    } else if (!CellFields.impliesItsTtl(put, nowSeconds)) {
      Query note = update(secondsLeft + backdating, put.timestamp());
      ttlNotes.add(
          whereCell(note.bind(" SET " + assignment, CellFields.originalTtlOf(put)), put.name()));
    }
  }

  /** In a compact table an INSERT leaves no row marker, and fills the hidden column itself. */
  private void insertName(Change.Put put, long secondsLeft) {
    Clustering clustering = table.requireClustering();
    List<Bytes> name = clustering.valuesOf(put.name());
    List<String> columns = new ArrayList<>(table.keyColumns());
    columns.addAll(clustering.columns().subList(0, name.size()));
    Query query =
        new Query("INSERT INTO %s (%s)".formatted(table.cqlName(), String.join(", ", columns)));
    String separator = " VALUES (";
    for (Bytes value : Iterables.concat(table.keyParts(key), name)) {
      query.bind(separator, value);
      separator = ", ";
    }
    queries.add(using(query.add(")"), secondsLeft, put.timestamp()));
  }

  private Query update(long ttlSeconds, long timestamp) {
    return using(new Query("UPDATE ").add(table.cqlName()), ttlSeconds, timestamp);
  }

  /** A time to live is always given, so that the table's default is applied only once, above. */
  private Query using(Query query, long ttlSeconds, long timestamp) {
    query.bind(" USING TTL ", Bytes.ofInt(Math.toIntExact(ttlSeconds)));
    addTimestamp(query, " AND", timestamp);
    return query;
  }

  private void increment(Change.Increment increment) {
    String column = columnOf(increment.name());
    Query query = new Query("UPDATE ").add(table.cqlName()).add(" SET ").add(column).add(" = ");
    query.add(column).bind(" + ", Bytes.ofLong(increment.delta()));
    queries.add(whereCell(query, increment.name()));
  }

  private void deleteCell(Bytes name, long timestamp) {
    markAbove(timestamp);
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
    } else if (table.definition().isCounter() || table.values() == TableMapping.Values.HIDDEN) {
      throw table.refusal("CQL cannot delete just this column, whose name lacks some components");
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
    markAbove(timestamp);
    if (deletion.range().isAll()) {
      deleteRow(timestamp);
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

  private void deleteRow(long timestamp) {
    if (timestamp == Long.MAX_VALUE && table.hasRowMarks()) {
      // No mark could outlive the deletion of the partition, so its two halves are deleted.
      for (String side : List.of(" AND column1 <= ", " AND column1 >= ")) {
        queries.add(delete("", timestamp).bind(side, Bytes.EMPTY));
      }
    } else {
      queries.add(delete("", timestamp));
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
