package org.thriftstore.store;

import java.util.List;

/**
 * What an engine with files of its own holds now, and has done since it started.
 *
 * @param logBytes the writes in the log segment being written
 * @param snapshotBytes what clearing every snapshot would free
 */
public record StoreStatistics(
    long flushes,
    long compactions,
    long logBytes,
    long snapshotBytes,
    List<Work> work,
    List<TableStatistics> tables) {
  /**
   * One table with its indexes.
   *
   * @param estimatedRows the sum over its files and memtables, so a row may count more than once
   */
  public record TableStatistics(
      String keyspace,
      String name,
      int files,
      long diskBytes,
      long memtableBytes,
      long estimatedRows) {}

  /**
   * Work in progress on a table or one of its indexes. The fraction is an estimate, from 0 to 1.
   */
  public record Work(Task task, String keyspace, String table, double fractionDone) {}

  /** The kinds of work that take a while. */
  public enum Task {
    FLUSH,
    COMPACTION,
    INDEX_BUILD,
    INDEX_SWEEP
  }
}
