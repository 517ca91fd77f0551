package org.thriftstore.cql.read;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.row.TableRow;
import org.thriftstore.model.Bytes;

/** Keeps the first rows of several partitions under ORDER BY. Ties stay in the order they came. */
final class SortedPage implements Predicate<TableRow> {
  private final ResultColumns selection;
  private final Execution execution;
  private final int limit;
  private final long maxBytes;
  private final Comparator<Entry> order;
  private final PriorityQueue<Entry> lastFirst;
  private long arrivals;
  private long bytes;
  private long paidBytes;

  private record Entry(List<Bytes> clustering, long arrival, List<@Nullable Bytes> values) {}

  SortedPage(ResultColumns selection, RowOrder by, Execution execution, int limit) {
    this.selection = selection;
    this.execution = execution;
    this.limit = limit;
    this.maxBytes = execution.limits().maxResultBytes();
    this.order =
        Comparator.comparing(Entry::clustering, by::compare).thenComparingLong(Entry::arrival);
    this.lastFirst = new PriorityQueue<>(order.reversed());
  }

  /** Returns false once no later row of this row's partition can be among the first. */
  @Override
  public boolean test(TableRow row) {
    Entry entry = new Entry(row.clustering(), arrivals++, selection.project(row, execution));
    if (lastFirst.size() == limit) {
      if (order.compare(entry, lastFirst.element()) > 0) {
        return false;
      }
      bytes -= ResultPage.sizeOf(lastFirst.remove().values());
    }
    lastFirst.add(entry);
    bytes += ResultPage.sizeOf(entry.values());
    if (bytes > maxBytes) {
      throw ResultPage.tooLarge(maxBytes);
    }
    if (bytes > paidBytes) {
      execution.options().memory().take(bytes - paidBytes);
      paidBytes = bytes;
    }
    return true;
  }

  Result.Rows finish() {
    return new Result.Rows(
        selection.specs(), lastFirst.stream().sorted(order).map(Entry::values).toList(), null);
  }
}
