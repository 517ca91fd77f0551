package org.thriftstore.db.columns;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;

/** Takes the columns of a read as they come, so that nothing but the reply holds them. */
public interface ColumnSink {
  /** Comes before a large value is loaded. It may wait for room, or refuse by throwing. */
  void expectValue(int bytes);

  void column(Bytes name, Cell cell);

  void beginSuperColumn(Bytes name);

  void subcolumn(Bytes name, Cell cell);

  /** A super column lists its columns in comparator order, whichever way they came. */
  void endSuperColumn(boolean cameReversed);
}
