package org.thriftstore.legacy.stream;

/** The lines of Cassandra whose files or rules differ, oldest first. */
public enum ReleaseLine {
  V0_6,
  V0_7,
  V0_8,
  V1_0,
  V1_1,
  V1_2,
  V2_0,
  V2_1,
  V2_2,
  /** 3.0 to 3.11. */
  V3;

  public boolean isAtLeast(ReleaseLine other) {
    return compareTo(other) >= 0;
  }
}
