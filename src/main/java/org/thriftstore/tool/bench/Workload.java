package org.thriftstore.tool.bench;

/** One kind of call, made over and over on random rows. */
public enum Workload {
  GET("get"),
  SLICE("100-column slice"),
  REVERSED("100-column slice, reversed"),
  MULTIGET("multiget_slice, 20 rows x 10"),
  RANGE("get_range_slices, 20 rows x 10"),
  INDEXED("get_indexed_slices, 20 rows x 10"),
  INSERT("insert"),
  BATCH("batch_mutate of 100 columns");

  static final int SLICE_COLUMNS = 100;
  static final int ROWS_PER_CALL = 20;
  static final int COLUMNS_PER_ROW = 10;

  private final String title;

  Workload(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }

  boolean reads() {
    return this != INSERT && this != BATCH;
  }
}
