package org.thriftstore.db.columns;

import static org.thriftstore.model.RequestException.invalid;

import org.thriftstore.model.Consistency;

/** Which consistency levels make sense for which operations. */
public final class Levels {
  private Levels() {}

  public static void checkRead(Consistency level) {
    if (level == Consistency.ANY) {
      throw invalid("ANY ConsistencyLevel is only supported for writes, as is ZERO");
    }
  }

  /** A scan cannot be serial, so it asks as many replicas as a serial read would. */
  public static Consistency forScan(Consistency level) {
    checkRead(level);
    return switch (level) {
      case SERIAL -> Consistency.QUORUM;
      case LOCAL_SERIAL -> Consistency.LOCAL_QUORUM;
      default -> level;
    };
  }

  public static void checkWrite(Consistency level, boolean counters) {
    if (level.isSerial()) {
      throw invalid(
          "You must use conditional updates for serializable writes, and commit at a level other than "
              + level);
    }
    if (counters && level == Consistency.ANY) {
      throw invalid("Consistency level ANY is not supported for counters");
    }
  }

  public static void checkConditionalWrite(Consistency serial, Consistency commit) {
    if (!serial.isSerial()) {
      throw invalid("The serial consistency of a conditional write must be SERIAL or LOCAL_SERIAL");
    }
    checkWrite(commit, false);
  }
}
