package org.thriftstore.cql.version2;

import java.util.ArrayList;
import java.util.List;
import org.thriftstore.db.columns.ColumnSink;
import org.thriftstore.db.columns.RowSink;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;

/** Keeps the rows of a read in memory, and pays for them. */
final class GatheredRows implements RowSink, ColumnSink {
  private final Cql2Run run;
  private final List<Gathered> rows = new ArrayList<>();

  record Gathered(Bytes key, List<Cell> cells) {}

  GatheredRows(Cql2Run run) {
    this.run = run;
  }

  List<Gathered> rows() {
    return rows;
  }

  @Override
  public void expectValue(int bytes) {
    run.checkRoomFor(bytes);
  }

  @Override
  public ColumnSink beginRow(Bytes key) {
    run.spend(key.length());
    rows.add(new Gathered(key, new ArrayList<>()));
    return this;
  }

  @Override
  public void endRow(int columnCount) {}

  @Override
  public void abandonRow() {
    rows.remove(rows.size() - 1);
  }

  @Override
  public void column(Bytes name, Cell cell) {
    run.spend((long) name.length() + cell.value().length());
    rows.get(rows.size() - 1).cells().add(cell);
  }

  @Override
  public void beginSuperColumn(Bytes name) {
    throw new IllegalStateException("CQL2 selects no super columns");
  }

  @Override
  public void subcolumn(Bytes name, Cell cell) {}

  @Override
  public void endSuperColumn(boolean cameReversed) {}
}
