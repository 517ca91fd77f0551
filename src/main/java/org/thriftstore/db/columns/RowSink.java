package org.thriftstore.db.columns;

import org.thriftstore.model.Bytes;

/** Takes the rows of a read as they come. */
public interface RowSink {
  /**
   * Comes before a large value is loaded outside any row, as {@link ColumnSink#expectValue} does
   * inside one.
   */
  void expectValue(int bytes);

  /** Starts a row, and gives what takes its columns. */
  ColumnSink beginRow(Bytes key);

  void endRow(int columnCount);

  /** Takes back the row that was begun, in place of ending it. */
  void abandonRow();
}
