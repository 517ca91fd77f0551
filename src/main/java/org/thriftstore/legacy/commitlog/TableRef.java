package org.thriftstore.legacy.commitlog;

import java.util.UUID;

/** How a commit log names a table. */
public sealed interface TableRef {
  /** In 0.6. */
  record Named(String keyspace, String table) implements TableRef {}

  /** From 0.7 to 1.1. */
  record Numbered(int id) implements TableRef {}

  /** From 1.2. */
  record Identified(UUID id) implements TableRef {}
}
