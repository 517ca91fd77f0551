package org.thriftstore.tool.transfer;

import org.thriftstore.model.OperatorException;

/** What to do where the target has rows, columns or totals that the source lacks. */
public enum Surplus {
  /** Leaves them, and fails in the end. */
  REPORT,
  ACCEPT,
  /** Removes them, and sets the counters. */
  REMOVE;

  /**
   * The choice that two flags make.
   *
   * @param removingFlag the name of the one that removes
   */
  public static Surplus of(boolean merges, boolean removes, String removingFlag) {
    if (merges && removes) {
      throw new OperatorException("Give --merge or " + removingFlag + ", not both");
    }
    return merges ? ACCEPT : removes ? REMOVE : REPORT;
  }
}
