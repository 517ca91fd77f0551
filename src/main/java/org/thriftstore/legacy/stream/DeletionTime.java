package org.thriftstore.legacy.stream;

/**
 * Deletes what was written up to and including a timestamp.
 *
 * @param deletedAtSeconds the server's clock when it was made, from which its gc grace runs
 */
public record DeletionTime(long timestamp, long deletedAtSeconds) {
  /** Deletes nothing. */
  public static final DeletionTime NONE = new DeletionTime(Long.MIN_VALUE, Long.MAX_VALUE);

  /** As a file gives it. Releases differ in the time that they store for none. */
  public static DeletionTime of(long timestamp, long deletedAtSeconds) {
    return timestamp == Long.MIN_VALUE ? NONE : new DeletionTime(timestamp, deletedAtSeconds);
  }

  public boolean isNone() {
    return timestamp == Long.MIN_VALUE;
  }

  public boolean deletes(long writtenAt) {
    return writtenAt <= timestamp && !isNone();
  }

  /** The one that deletes more or, failing that, is kept longer. */
  public DeletionTime max(DeletionTime other) {
    if (timestamp != other.timestamp) {
      return timestamp > other.timestamp ? this : other;
    }
    return deletedAtSeconds >= other.deletedAtSeconds ? this : other;
  }
}
