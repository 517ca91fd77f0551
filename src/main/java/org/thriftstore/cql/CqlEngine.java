package org.thriftstore.cql;

import org.thriftstore.db.Session;
import org.thriftstore.model.Bytes;

/**
 * Runs CQL3 for a session, under that session's permissions. Every method may be called from any
 * thread, and a refusal is a {@link org.thriftstore.model.RequestException}.
 */
public interface CqlEngine {
  /** The level of the language, which is that of Cassandra 2.1. */
  String CQL_VERSION = "3.3.1";

  /** Runs one statement. {@code USE} changes the session's keyspace. */
  Result execute(Session session, String statement, QueryOptions options);

  /** Checks and keeps a statement, whose table names are read in the session's present keyspace. */
  Prepared prepare(Session session, String statement);

  /**
   * Runs a statement that any session has prepared.
   *
   * @throws UnpreparedException if it has been forgotten, and must be prepared again
   */
  Result executePrepared(Session session, Bytes id, QueryOptions options);

  /**
   * Runs writes together. Each entry brings its own values, so those of the options are not used.
   *
   * @throws UnpreparedException if an entry has been forgotten
   */
  Result batch(Session session, Batch batch, QueryOptions options);
}
