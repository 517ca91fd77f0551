package org.thriftstore.legacy.stream;

/**
 * A place in a node's commit log. A mutation's position is where it ends.
 *
 * @param segment the id in the file's name
 */
public record LogPosition(long segment, long offset) implements Comparable<LogPosition> {
  /** Before every mutation. */
  public static final LogPosition NONE = new LogPosition(-1, 0);

  @Override
  public int compareTo(LogPosition other) {
    int order = Long.compare(segment, other.segment);
    return order != 0 ? order : Long.compare(offset, other.offset);
  }
}
