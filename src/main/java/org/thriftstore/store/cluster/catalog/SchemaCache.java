package org.thriftstore.store.cluster.catalog;

import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.store.cluster.driver.ClusterConnection;

/**
 * The cluster's schema, held on a lease. A gateway trusts what it has read for the length of the
 * lease, and then asks for the version again. Whoever changes the schema waits one lease before it
 * answers, so by then no gateway acts on the old one.
 */
public final class SchemaCache {
  private static final Duration LEASE = Duration.ofMillis(250);
  private static final Duration STATEMENT_TIMEOUT = Duration.ofMinutes(2);

  /** A look at the version. One that failed keeps the schema from before it. */
  private record Look(
      long nanoTime, ClusterSchema schema, Node node, @Nullable RequestException failure) {
    boolean stillHoldsAt(long laterNanoTime) {
      return laterNanoTime - nanoTime < LEASE.toNanos();
    }

    ClusterSchema confirmedSchema() {
      if (failure != null) {
        throw new RequestException(
            RequestException.Kind.UNAVAILABLE,
            "The cluster's schema cannot be read: " + failure.getMessage(),
            failure);
      }
      return schema;
    }
  }

  private final ClusterConnection connection;
  private final Catalog configured;
  private final NodeClock clock = new NodeClock(() -> System.nanoTime() / 1000);
  private volatile Look latest;

  /** {@code configured} holds the configuration file's keyspaces. */
  public SchemaCache(ClusterConnection connection, Catalog configured) {
    this.connection = connection;
    this.configured = configured;
    long started = System.nanoTime();
    Node node = connection.firstNode();
    SchemaReader reader = new SchemaReader(connection, node);
    clock.observe(reader::state, SchemaReader.State::timeMicros);
    latest = new Look(started, reader.read(configured), node, null);
  }

  /** The clock of the node that was last asked for the version. */
  public NodeClock nodeClock() {
    return clock;
  }

  /** The schema, with every change that any gateway has acknowledged. */
  public ClusterSchema current() {
    return look().confirmedSchema();
  }

  /** The same, or while the cluster cannot be reached, the last that was read. */
  public ClusterSchema lastKnown() {
    return look().schema();
  }

  /** The schema as it is at this moment, on the node that takes the changes. */
  synchronized ClusterSchema refresh() {
    return lookAgain(connection.firstNode()).confirmedSchema();
  }

  /** Runs schema statements, and returns when every gateway will act on them. */
  public void change(List<String> statements) {
    int applied = 0;
    try {
      // One node takes them in turn. Two would give one new table two ids.
      Node node = connection.firstNode();
      for (String cql : statements) {
        SimpleStatement statement =
            SimpleStatement.newInstance(cql).setNode(node).setTimeout(STATEMENT_TIMEOUT);
        if (!connection.execute(statement).getExecutionInfo().isSchemaInAgreement()) {
          throw new RequestException(
              RequestException.Kind.OUTCOME_UNKNOWN,
              "The cluster's nodes do not yet agree on the schema");
        }
        applied++;
      }
    } catch (RequestException e) {
      throw applied == 0
          ? e
          : new RequestException(
              e.kind(), e.getMessage() + " (the earlier steps of this change were made)", e);
    } finally {
      Uninterruptibles.sleepUninterruptibly(LEASE);
    }
  }

  private Look look() {
    long now = System.nanoTime();
    Look look = latest;
    if (look.stillHoldsAt(now)) {
      return look;
    }
    synchronized (this) {
      return latest.stillHoldsAt(now) ? latest : lookAgain(latest.node());
    }
  }

  private Look lookAgain(Node preferred) {
    ClusterSchema known = latest.schema();
    Look look = ask(preferred, known);
    if (look.failure() != null) {
      List<Node> others = new ArrayList<>(connection.connectedNodes());
      others.remove(preferred);
      for (int i = 0; i < others.size() && look.failure() != null; i++) {
        look = ask(others.get(i), known);
      }
    }
    latest = look;
    return look;
  }

  private Look ask(Node node, ClusterSchema known) {
    long started = System.nanoTime();
    try {
      SchemaReader reader = new SchemaReader(connection, node);
      SchemaReader.State state = clock.observe(reader::state, SchemaReader.State::timeMicros);
      ClusterSchema schema =
          state.version().equals(known.version()) ? known : reader.read(configured);
      return new Look(started, schema, node, null);
    } catch (RequestException e) {
      // Dated at its end, so that those who waited for it do not each wait as long again.
      return new Look(System.nanoTime(), known, node, e);
    }
  }
}
