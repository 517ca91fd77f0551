package org.thriftstore.legacy.stream;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.NameRange;

/** One step through a row: a cell, or a place where the range deletion in force changes. */
public sealed interface Atom extends Piece {
  /** The name in our layout, which is Cassandra 2.1's. */
  Bytes name();

  /** A cell of any kind. */
  sealed interface Written extends Atom {
    long timestamp();
  }

  /**
   * A cell with a value.
   *
   * @param ttlSeconds the time to live that it was written with, or 0 if it never expires
   * @param expiresAtSeconds the first second since the epoch in which it is gone, or 0
   */
  record Value(Bytes name, Bytes value, long timestamp, int ttlSeconds, long expiresAtSeconds)
      implements Written {}

  /**
   * A counter.
   *
   * @param lastDeleteTimestamp of the newest deletion that it outlived, or {@code Long.MIN_VALUE}
   */
  record Counter(Bytes name, Shards shards, long timestamp, long lastDeleteTimestamp)
      implements Written {}

  /** A deleted cell. */
  record Tombstone(Bytes name, long timestamp, long deletedAtSeconds) implements Written {}

  /**
   * From here to the next boundary, {@code deletion} is in force. The last boundary of a row always
   * has {@link DeletionTime#NONE}.
   *
   * @param name empty for the start of the row or, with {@code after}, for its end
   * @param after whether it lies just after the name, and not just before it
   */
  record Boundary(Bytes name, boolean after, DeletionTime deletion) implements Atom {
    /** The names between this and a later boundary. */
    public NameRange upTo(Boundary next) {
      return new NameRange(name, !after, next.name, next.after);
    }
  }
}
