package org.thriftstore.tool.transfer;

import static org.thriftstore.tool.transfer.Report.count;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;

/** How much was moved. */
public final class Totals {
  private long rows;
  private long columns;
  private long unknownRemainders;
  private @Nullable Bytes lastKey;

  public void add(PlacedCell placed) {
    if (!placed.key().equals(lastKey)) {
      lastKey = placed.key();
      rows++;
    }
    columns++;
    if (Expiry.isUnknown(placed.cell())) {
      unknownRemainders++;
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
          "The remaining TTL of %s is not known, so the full TTL is kept."
              .formatted(count(unknownRemainders, "column")));
    }
  }

  @Override
  public String toString() {
    return count(rows, "row") + ", " + count(columns, "column");
  }
}
