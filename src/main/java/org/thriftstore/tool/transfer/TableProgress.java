package org.thriftstore.tool.transfer;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.tool.client.Progress;

/** A progress bar for one pass over a table's cells, with their totals. */
public final class TableProgress implements Consumer<PlacedCell>, AutoCloseable {
  private static final int CELLS_PER_UPDATE = 1024;

  private final Progress progress;
  private final @Nullable Partitioner partitioner;
  private final Totals totals = new Totals();

  /** Takes the partitioner of the side whose order the pass follows, if that is known. */
  public TableProgress(Report report, Table table, @Nullable Partitioner partitioner) {
    this.progress = report.start(table.qualifiedName());
    this.partitioner = partitioner;
  }

  @Override
  public void accept(PlacedCell cell) {
    totals.add(cell);
    if (totals.columns() % CELLS_PER_UPDATE == 1) {
      progress.update(fractionAt(cell.key()), Report.count(totals.columns(), "column"));
    }
  }

  public Totals totals() {
    return totals;
  }

  /** Hashed keys are spread evenly, so a key's place on the ring shows how far a scan has come. */
  private double fractionAt(Bytes key) {
    if (partitioner == null || partitioner.preservesOrder()) {
      return Double.NaN;
    }
    double token = Double.parseDouble(partitioner.format(partitioner.tokenOf(key)));
    return partitioner.equals(Partitioners.RANDOM) ? token / 0x1p127 : token / 0x1p64 + 0.5;
  }

  @Override
  public void close() {
    progress.close();
  }
}
