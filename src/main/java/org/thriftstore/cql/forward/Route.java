package org.thriftstore.cql.forward;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.access.Permission;
import org.thriftstore.store.cluster.ClusterCql;

/**
 * As much of a statement as a gateway must know.
 *
 * @param cql the text to send, in which every name has its keyspace
 * @param targets everything that it names, and never nothing
 * @param permissions what it needs on each of those
 * @param form of a read or a write
 */
record Route(
    Kind kind, String cql, Set<Target> targets, Set<Permission> permissions, ClusterCql.Form form) {
  enum Kind {
    SELECT,
    WRITE,
    USE,
    /** Makes, changes or drops a table, an index or a type. */
    DEFINE_IN_KEYSPACE,
    DROP_COMPACT_STORAGE,
    /** Alters only options that the cluster no longer has, so the text just finds the table. */
    ALTER_NOTHING,
    DEFINE_KEYSPACE
  }

  /** A table or, without one, a keyspace. */
  record Target(ClusterCql.Use use, String keyspace, @Nullable String table) {}

  /** The keyspace of a statement that names only one. */
  String keyspace() {
    return targets.iterator().next().keyspace();
  }

  /** The first table of a statement that names tables. */
  String table() {
    return Objects.requireNonNull(targets.iterator().next().table());
  }
}
