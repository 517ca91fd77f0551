package org.thriftstore.model;

/**
 * One change to a row. The greater timestamp wins; on a tie a deletion wins, and then the greater
 * value as unsigned bytes.
 */
public sealed interface Change {
  /** In place of an expiry or deletion time: the engine reckons it from its own clock. */
  long FROM_NOW = 0;

  /**
   * This change as a part of a conditional write. A range deletion comes just before the rest, and
   * still wins a tie with what was there.
   */
  default Change stampedAt(long timestamp) {
    if (this instanceof Put put) {
      return new Put(
          put.name(),
          put.value(),
          timestamp,
          put.ttlSeconds(),
          put.ttlBeforeCopySeconds(),
          put.expiresAtSeconds());
    } else if (this instanceof DeleteCell delete) {
      return new DeleteCell(delete.name(), timestamp);
    } else if (this instanceof DeleteRange delete) {
      return new DeleteRange(delete.range(), timestamp - 1);
    }
    return this;
  }

  /**
   * Writes a cell. A {@code ttlSeconds} of 0 means that it never expires.
   *
   * @param ttlBeforeCopySeconds 0, unless the cell comes from another server and {@code ttlSeconds}
   *     is what was left of this. It is only kept, so that the next copy can reckon from it.
   * @param expiresAtSeconds the first second since the epoch in which an expiring cell is gone, or
   *     {@link #FROM_NOW}. If it has passed, the cell counts as a deletion
   */
  record Put(
      Bytes name,
      Bytes value,
      long timestamp,
      int ttlSeconds,
      int ttlBeforeCopySeconds,
      long expiresAtSeconds)
      implements Change {
    public Put {
      if (expiresAtSeconds != FROM_NOW && ttlSeconds <= 0) {
        throw new IllegalArgumentException("A cell with an expiry time needs a time to live");
      }
    }

    public Put(Bytes name, Bytes value, long timestamp, int ttlSeconds, int ttlBeforeCopySeconds) {
      this(name, value, timestamp, ttlSeconds, ttlBeforeCopySeconds, FROM_NOW);
    }

    public Put(Bytes name, Bytes value, long timestamp, int ttlSeconds) {
      this(name, value, timestamp, ttlSeconds, 0);
    }

    /** The write that makes exactly this cell again, whenever it is applied. */
    public static Put of(Cell cell) {
      return new Put(
          cell.name(),
          cell.value(),
          cell.timestamp(),
          cell.ttlSeconds(),
          cell.ttlBeforeCopySeconds(),
          cell.expires() ? cell.expiresAtSeconds() : FROM_NOW);
    }

    /** The cell that this makes if it is applied at the given time. */
    public Cell toCell(long nowSeconds) {
      long expiry =
          ttlSeconds > 0 && expiresAtSeconds == FROM_NOW
              ? nowSeconds + ttlSeconds
              : expiresAtSeconds;
      return new Cell(name, value, timestamp, ttlSeconds, expiry, ttlBeforeCopySeconds);
    }
  }

  /** Adds to a counter, which starts from zero if it is absent or deleted. */
  record Increment(Bytes name, long delta) implements Change {}

  /**
   * Deletes one cell. In a counter table the engine chooses the timestamp.
   *
   * @param deletedAtSeconds when its gc grace began, or {@link #FROM_NOW}. A cluster cannot be told
   *     this, and keeps the deletion for a whole grace from now
   */
  record DeleteCell(Bytes name, long timestamp, long deletedAtSeconds) implements Change {
    public DeleteCell(Bytes name, long timestamp) {
      this(name, timestamp, FROM_NOW);
    }
  }

  /**
   * Deletes every cell in a range, which is the whole row for {@link NameRange#ALL}. In a counter
   * table the engine chooses the timestamp.
   *
   * @param deletedAtSeconds as in {@link DeleteCell}
   */
  record DeleteRange(NameRange range, long timestamp, long deletedAtSeconds) implements Change {
    public DeleteRange(NameRange range, long timestamp) {
      this(range, timestamp, FROM_NOW);
    }
  }
}
