package org.thriftstore.legacy.history;

import java.util.Arrays;
import java.util.regex.Pattern;

/** A version of Cassandra, such as 2.0.17. */
record PointRelease(String version) {
  boolean isAtLeast(String other) {
    return Arrays.compare(numbers(version), numbers(other)) >= 0;
  }

  private static int[] numbers(String version) {
    return Pattern.compile("\\.").splitAsStream(version).mapToInt(Integer::parseInt).toArray();
  }
}
