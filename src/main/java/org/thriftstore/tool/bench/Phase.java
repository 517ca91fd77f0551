package org.thriftstore.tool.bench;

/** A part of a comparison. */
public enum Phase {
  /** The time to the first answer, and the memory at rest. */
  START(""),
  /** Reads of data that was just loaded. */
  MEMTABLE(", just loaded"),
  /** Reads after a restart, which leaves all data in files. */
  FILES(", from files"),
  /** Writes with the log synced every ten seconds. */
  WRITES(""),
  /** Inserts with the log synced before each reply. */
  SYNCED(", batch sync"),
  /** Truncating and dropping a small column family. */
  SCHEMA("");

  private final String titleSuffix;

  Phase(String titleSuffix) {
    this.titleSuffix = titleSuffix;
  }

  String title(Workload workload) {
    return workload.title() + titleSuffix;
  }
}
