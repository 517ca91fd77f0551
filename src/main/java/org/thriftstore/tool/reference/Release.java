package org.thriftstore.tool.reference;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.thriftstore.model.OperatorException;

/** A release of Cassandra, such as 2.2.19, and what sets it apart from the others. */
record Release(String version, int major, int minor) {
  private static final Pattern VERSION = Pattern.compile("(\\d)\\.(\\d{1,2})\\.\\d{1,3}");

  static Release parse(String version) {
    Matcher matcher = VERSION.matcher(version);
    if (matcher.matches()) {
      Release release =
          new Release(
              version, Integer.parseInt(matcher.group(1)), Integer.parseInt(matcher.group(2)));
      if (release.isAtLeast(1, 2)) {
        return release;
      }
    }
    throw new OperatorException(
        "'" + version + "' is not a Cassandra release from 1.2 on, such as 2.2.19");
  }

  boolean isAtLeast(int leastMajor, int leastMinor) {
    return major > leastMajor || (major == leastMajor && minor >= leastMinor);
  }

  boolean hasThrift() {
    return major < 4;
  }

  /** The Netty of earlier releases does not start on a current JDK. */
  boolean hasNativeProtocol() {
    return isAtLeast(2, 1);
  }
}
