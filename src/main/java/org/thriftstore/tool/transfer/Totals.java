package org.thriftstore.tool.transfer;

import static org.thriftstore.tool.transfer.Report.count;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;

/** How much was moved. */
public final class Totals {
  private long rows;
  private long columns;
  private long unknownRemainders;
  private @Nullable Bytes lastKey;

  public void add(List<PlacedCell> cells) {
    for (PlacedCell placed : cells) {
      if (!placed.key().equals(lastKey)) {
        lastKey = placed.key();
        rows++;
      }
      columns++;
      if (placed.cell().expires() && placed.cell().expiresAtSeconds() == 0) {
        unknownRemainders++;
      }
    }
  }

  public void add(Totals other) {
    rows += other.rows;
    columns += other.columns;
    unknownRemainders += other.unknownRemainders;
  }

  public long columns() {
    return columns;
  }

  /** Ends a report with these totals, after a word such as "Copied". */
  public void conclude(String verb, Report report) {
    report.line(verb + " " + this + ".");
    if (unknownRemainders > 0) {
      report.line(
          "The remaining TTL of %s could not be worked out from a timestamp, so the full TTL is kept."
              .formatted(count(unknownRemainders, "column")));
    }
  }

  @Override
  public String toString() {
    return count(rows, "row") + ", " + count(columns, "column");
  }
}
