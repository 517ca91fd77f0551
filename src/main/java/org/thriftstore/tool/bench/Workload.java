package org.thriftstore.tool.bench;

/** One kind of call, made over and over on random rows or on new ones. */
public enum Workload {
  GET("get", Group.WIDE_READS),
  SLICE("100-column slice", Group.WIDE_READS),
  REVERSED("100-column slice, reversed", Group.WIDE_READS),
  MULTIGET("multiget_slice, 20 rows x 10", Group.WIDE_READS),
  RANGE("get_range_slices, 20 rows x 10", Group.WIDE_READS),
  INDEXED("get_indexed_slices, 20 rows x 10", Group.WIDE_READS),
  INSERT("insert", Group.WRITES),
  BATCH("batch_mutate of 100 columns", Group.WRITES),
  FRESH("insert into a new row", Group.WRITES),
  RECORD("a random record", Group.RECORDS),
  MIXED("half such reads, half updates", Group.RECORDS),
  GROW("more records", Group.RECORDS);

  /** Workloads that are measured together, on the same data. */
  enum Group {
    WIDE_READS,
    WRITES,
    /** These follow a load of records, which are rows of ten text fields. */
    RECORDS
  }

  static final int SLICE_COLUMNS = 100;
  static final int ROWS_PER_CALL = 20;
  static final int COLUMNS_PER_ROW = 10;

  private final String title;
  private final Group group;

  Workload(String title, Group group) {
    this.title = title;
    this.group = group;
  }

  String title() {
    return title;
  }

  Group group() {
    return group;
  }

  /** A classic server has no indexes, and only the tables that its configuration names. */
  boolean needsModernServer() {
    return this == INDEXED || this == FRESH || group == Group.RECORDS;
  }

  /**
   * For how many periods it is warmed up, and measured. A short measurement of writes would depend
   * on whether it met a flush, and a short warm-up would leave the code of flushes uncompiled.
   */
  int periods() {
    return switch (this) {
      case BATCH -> 8;
      case INSERT, FRESH, GROW -> 4;
      case RECORD, MIXED -> 2;
      default -> 1;
    };
  }
}
