package org.thriftstore.store.cluster.write;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletionStage;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.driver.Query;
import org.thriftstore.store.cluster.mapping.TableMapping;

/** Sends the unconditional writes of one call. Nothing is sent until all have been added. */
public final class BatchWriter {
  private static final int MAX_PARALLEL_REQUESTS = 32;

  /** What the cluster applies as one mutation, which its limit on batches does not count. */
  private record Partition(String keyspace, Bytes key, boolean counters) {}

  private final ClusterConnection connection;
  private final Consistency consistency;
  private final long nowSeconds;
  private final Map<Partition, List<Query>> partitions = new LinkedHashMap<>();

  public BatchWriter(ClusterConnection connection, Consistency consistency) {
    this.connection = connection;
    this.consistency = consistency;
    nowSeconds = connection.nowSeconds();
  }

  public void add(TableMapping table, RowMutation mutation) {
    RowStatements row =
        new RowStatements(table, mutation.key(), false, nowSeconds).addAll(mutation.changes());
    row.queries().forEach(query -> add(table, mutation.key(), query));
  }

  public void add(TableMapping table, Bytes key, Query query) {
    Partition partition =
        new Partition(table.definition().keyspace(), key, table.definition().isCounter());
    partitions.computeIfAbsent(partition, absent -> new ArrayList<>()).add(query);
  }

  /** Writes through the cluster's batch log, where there is more than one partition. */
  public void writeAllOrNone() {
    if (partitions.size() <= 1) {
      writeEachRow();
      return;
    }
    if (partitions.keySet().stream().anyMatch(Partition::counters)) {
      throw RequestException.invalid("Counters cannot be changed in an atomic batch of many rows");
    }
    List<Query> queries = partitions.values().stream().flatMap(List::stream).toList();
    connection.execute(request(queries, BatchType.LOGGED));
  }

  public void writeEachRow() {
    List<Statement<?>> requests = new ArrayList<>();
    partitions.forEach(
        (partition, queries) ->
            requests.add(
                request(queries, partition.counters() ? BatchType.COUNTER : BatchType.UNLOGGED)));
    Iterator<Statement<?>> unsent = requests.iterator();
    Queue<CompletionStage<AsyncResultSet>> inFlight = new ArrayDeque<>();
    RequestException failure = null;
    boolean anyMayBeApplied = false;
    while (true) {
      while (failure == null && unsent.hasNext() && inFlight.size() < MAX_PARALLEL_REQUESTS) {
        inFlight.add(connection.send(unsent.next()));
      }
      if (inFlight.isEmpty()) {
        break;
      }
      try {
        ClusterConnection.await(inFlight.remove());
        anyMayBeApplied = true;
      } catch (RequestException e) {
        anyMayBeApplied |= e.kind() == Kind.OUTCOME_UNKNOWN;
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw anyMayBeApplied ? partlyApplied(failure) : failure;
    }
  }

  /** A client that is told "unavailable" takes it that nothing was written. */
  private static RequestException partlyApplied(RequestException failure) {
    return failure.kind() == Kind.OUTCOME_UNKNOWN
        ? failure
        : new RequestException(
            failure.kind() == Kind.UNAVAILABLE ? Kind.OUTCOME_UNKNOWN : failure.kind(),
            failure.getMessage() + " (other rows of the batch may have been written)",
            failure);
  }

  private Statement<?> request(List<Query> queries, BatchType type) {
    return connection.finish(
        connection.combine(queries, type).setIdempotence(type != BatchType.COUNTER),
        consistency,
        nowSeconds);
  }
}
