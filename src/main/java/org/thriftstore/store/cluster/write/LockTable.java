package org.thriftstore.store.cluster.write;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestException;
import org.thriftstore.store.cluster.catalog.SchemaCache;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.driver.CqlText;
import org.thriftstore.store.cluster.driver.Query;
import org.thriftstore.store.cluster.mapping.TableMapping;

/**
 * Locks on rows, for the conditional writes that Paxos alone cannot guard. They are kept in a table
 * of the same keyspace, so that they are replicated as the rows are. It is made when it is first
 * needed.
 */
public final class LockTable {
  public static final String TABLE = "thriftstore_row_locks";

  private static final Logger LOG = LoggerFactory.getLogger(LockTable.class);

  /** Frees the lock of a gateway that died. Its holder's two requests time out well before. */
  private static final int TTL_SECONDS = 60;

  private static final int MAX_PAUSE_MILLIS = 100;

  private final ClusterConnection connection;
  private final SchemaCache schemas;

  LockTable(ClusterConnection connection, SchemaCache schemas) {
    this.connection = connection;
    this.schemas = schemas;
  }

  /** What the action answers under the row's lock, or false, after a pause, if another holds it. */
  boolean tryHolding(TableMapping table, Bytes key, Consistency serial, BooleanSupplier action) {
    String keyspace = table.definition().keyspace();
    String locks = CqlText.name(keyspace, TABLE);
    if (!schemas.current().storedTables().containsKey(keyspace + "." + TABLE)) {
      schemas.change(
          List.of(
              "CREATE TABLE IF NOT EXISTS "
                  + locks
                  + " (key blob, table_name text, holder bigint, PRIMARY KEY (key, table_name))"));
    }
    Bytes holder = Bytes.ofLong(ThreadLocalRandom.current().nextLong());
    Consistency commit = ClusterConnection.withoutPaxos(serial);
    Query take = new Query("UPDATE " + locks + " USING TTL " + TTL_SECONDS);
    whereLock(take.bind(" SET holder = ", holder), table, key).add(" IF holder = null");
    Query release = whereLock(new Query("DELETE FROM " + locks), table, key);
    release.bind(" IF holder = ", holder);
    boolean held;
    try {
      held = connection.applyIf(List.of(take), serial, commit, connection.nowSeconds());
    } catch (RequestException e) {
      release(release, serial, commit);
      throw e;
    }
    if (!held) {
      Uninterruptibles.sleepUninterruptibly(
          Duration.ofMillis(ThreadLocalRandom.current().nextInt(MAX_PAUSE_MILLIS)));
      return false;
    }
    boolean inDoubt = false;
    try {
      return action.getAsBoolean();
    } catch (RequestException e) {
      inDoubt = e.kind() == RequestException.Kind.OUTCOME_UNKNOWN;
      throw e;
    } finally {
      // A write in doubt may still land, so its lock is left to expire.
      if (!inDoubt) {
        release(release, serial, commit);
      }
    }
  }

  private void release(Query release, Consistency serial, Consistency commit) {
    try {
      connection.applyIf(List.of(release), serial, commit, connection.nowSeconds());
    } catch (RequestException e) {
      LOG.warn("A row lock is left to expire within {} s: {}", TTL_SECONDS, e.getMessage());
    }
  }

  private static Query whereLock(Query query, TableMapping table, Bytes key) {
    return query
        .bind(" WHERE key = ", key)
        .bind(" AND table_name = ", Bytes.utf8(table.definition().name()));
  }
}
