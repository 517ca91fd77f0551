package org.thriftstore.store.cluster.write;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.driver.PageSizes;
import org.thriftstore.store.cluster.driver.Query;
import org.thriftstore.store.cluster.mapping.TableMapping;

/** Sends the unconditional writes of one call. Nothing is sent until all have been added. */
public final class BatchWriter {
  /** Whether a cluster takes a later expiry depends on its settings. */
  private static final long LAST_SAFE_EXPIRY_SECONDS = Integer.MAX_VALUE - 1;

  /** No cluster's limit on one mutation is this low. */
  private static final long SAFE_REQUEST_BYTES = 256 << 10;

  private static final int MAX_PARALLEL_REQUESTS = 32;

  /**
   * What the cluster applies as one mutation, which its limit on batches does not count.
   *
   * @param nowSeconds from which its times to live are counted
   */
  private record Partition(String keyspace, Bytes key, boolean counters, long nowSeconds) {}

  private final ClusterConnection connection;
  private final Consistency consistency;
  private final long nowSeconds;
  private final Map<Partition, List<Query>> partitions = new LinkedHashMap<>();
  private final Map<Partition, List<Query>> ttlNotes = new LinkedHashMap<>();
  private @Nullable Partition lastToExpire;
  private long lastExpirySeconds = LAST_SAFE_EXPIRY_SECONDS;
  private boolean anyMayBeApplied;

  public BatchWriter(ClusterConnection connection, Consistency consistency) {
    this.connection = connection;
    this.consistency = consistency;
    nowSeconds = connection.nowSeconds();
  }

  /** A time to live that ends well before 2038 by any node's clock. */
  static long secondsSurelyAllowed(long nowSeconds) {
    return LAST_SAFE_EXPIRY_SECONDS - TimeUnit.HOURS.toSeconds(1) - nowSeconds;
  }

  /** The second from which times to live are counted. */
  public long nowSeconds() {
    return nowSeconds;
  }

  public void add(TableMapping table, RowMutation mutation) {
    Bytes key = mutation.key();
    RowStatements row =
        new RowStatements(table, key, false, nowSeconds, connection.speaksVersion5())
            .addAll(mutation.changes());
    PageSizes sizes = connection.pageSizesOf(table.cqlName());
    sizes.sawRow(row.queries().stream().mapToLong(Query::valueBytes).max().orElse(0));
    row.queries().forEach(query -> add(table, key, query));
    if (!row.ttlNotes().isEmpty()) {
      Partition backdated =
          partition(table, key, nowSeconds - RowStatements.backdatingSeconds(table));
      ttlNotes.computeIfAbsent(backdated, absent -> new ArrayList<>()).addAll(row.ttlNotes());
    }
    if (row.longestTtlSeconds() > 0 && nowSeconds + row.longestTtlSeconds() > lastExpirySeconds) {
      lastExpirySeconds = nowSeconds + row.longestTtlSeconds();
      lastToExpire = partition(table, key, nowSeconds);
    }
  }

  public void add(TableMapping table, Bytes key, Query query) {
    partitions
        .computeIfAbsent(partition(table, key, nowSeconds), absent -> new ArrayList<>())
        .add(query);
  }

  private static Partition partition(TableMapping table, Bytes key, long seconds) {
    return new Partition(
        table.definition().keyspace(), key, table.definition().isCounter(), seconds);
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
    Collection<Statement<?>> notes = requests(ttlNotes).values();
    send(List.of(request(queries, BatchType.LOGGED, nowSeconds)));
    send(notes);
  }

  public void writeEachRow() {
    Map<Partition, Statement<?>> requests = requests(partitions);
    Collection<Statement<?>> notes = requests(ttlNotes).values();
    // What the cluster may refuse goes first and alone, so that a refusal leaves nothing written.
    for (Partition doubtful : Arrays.asList(lastToExpire, largestIfLarge())) {
      Statement<?> request = requests.remove(doubtful);
      if (request != null) {
        send(List.of(request));
      }
    }
    send(requests.values());
    send(notes);
  }

  private @Nullable Partition largestIfLarge() {
    Partition largest = null;
    long mostBytes = SAFE_REQUEST_BYTES;
    for (Map.Entry<Partition, List<Query>> partition : partitions.entrySet()) {
      long bytes = partition.getValue().stream().mapToLong(Query::valueBytes).sum();
      if (bytes > mostBytes) {
        mostBytes = bytes;
        largest = partition.getKey();
      }
    }
    return largest;
  }

  private void send(Collection<Statement<?>> requests) {
    Iterator<Statement<?>> unsent = requests.iterator();
    Queue<CompletionStage<AsyncResultSet>> inFlight = new ArrayDeque<>();
    RequestException failure = null;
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
      throw anyMayBeApplied ? afterWriting(failure) : failure;
    }
  }

  /** Every other kind of failure promises the client that nothing was written. */
  public static RequestException afterWriting(RequestException failure) {
    return failure.kind() == Kind.OUTCOME_UNKNOWN
        ? failure
        : new RequestException(
            Kind.OUTCOME_UNKNOWN,
            failure.getMessage() + " (a part of the call may have been written)",
            failure);
  }

  private Map<Partition, Statement<?>> requests(Map<Partition, List<Query>> statements) {
    Map<Partition, Statement<?>> requests = new LinkedHashMap<>();
    statements.forEach(
        (partition, queries) -> {
          BatchType type = partition.counters() ? BatchType.COUNTER : BatchType.UNLOGGED;
          requests.put(partition, request(queries, type, partition.nowSeconds()));
        });
    return requests;
  }

  private Statement<?> request(List<Query> queries, BatchType type, long seconds) {
    return connection.finish(
        connection.combine(queries, type).setIdempotence(type != BatchType.COUNTER),
        consistency,
        seconds);
  }
}
