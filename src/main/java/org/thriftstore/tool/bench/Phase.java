package org.thriftstore.tool.bench;

/** A part of a comparison. */
public enum Phase {
  /** The time to the first answer, and the memory at rest. */
  START(""),
  /** Reads of wide rows that were just loaded. */
  MEMTABLE(", just loaded"),
  /** The same after a restart, which leaves all data in files. */
  FILES(", from files"),
  /** Writes with the log synced every ten seconds. */
  WRITES(""),
  /** Loading many small rows, and then reading and changing them. */
  RECORDS(""),
  /** The bytes on disk of each sample after a clean stop. */
  DISK(""),
  /** Inserts with the log synced before each reply. */
  SYNCED(", batch sync"),
  /** Truncating and dropping a small column family. */
  SCHEMA("");

  private final String titleSuffix;

  Phase(String titleSuffix) {
    this.titleSuffix = titleSuffix;
  }

  String title(String measured) {
    return measured + titleSuffix;
  }
}
