package org.thriftstore.cql.read;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.row.TableRow;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestMemory;

/** Collects one page of a result. It asks for a row more than it holds, to learn if one follows. */
final class ResultPage implements Predicate<TableRow> {
  /** About what a value costs in memory and on the wire, beyond its bytes. */
  private static final int VALUE_OVERHEAD_BYTES = 48;

  private final ResultColumns selection;
  private final Execution execution;
  private final int limit;
  private final long maxBytes;
  private final List<List<@Nullable Bytes>> rows = new ArrayList<>();
  private long bytes;
  private @Nullable TableRow last;
  private boolean hasMore;

  ResultPage(ResultColumns selection, Execution execution, int limit) {
    this.selection = selection;
    this.execution = execution;
    this.limit = limit;
    this.maxBytes = execution.limits().maxResultBytes();
  }

  @Override
  public boolean test(TableRow row) {
    int pageSize = execution.options().pageSize();
    if (pageSize > 0 && rows.size() == pageSize) {
      hasMore = true;
      return false;
    }
    List<@Nullable Bytes> values = selection.project(row, execution);
    long size = sizeOf(values);
    bytes += size;
    RequestMemory memory = execution.options().memory();
    // A page leaves room to encode itself, and to load the row after it.
    if (pageSize > 0
        && !rows.isEmpty()
        && bytes > Math.min(maxBytes, (memory.headroomBytes() - size) / 2)) {
      hasMore = true;
      return false;
    }
    if (bytes > maxBytes) {
      throw tooLarge(maxBytes);
    }
    memory.take(size);
    rows.add(values);
    last = row;
    return rows.size() < limit;
  }

  Result.Rows finish(RowScan scan) {
    Bytes state =
        hasMore && last != null ? scan.stateAfter(last, limit - rows.size()).encode() : null;
    return new Result.Rows(selection.specs(), rows, state);
  }

  static long sizeOf(List<@Nullable Bytes> values) {
    long size = 0;
    for (Bytes value : values) {
      size += VALUE_OVERHEAD_BYTES + (value == null ? 0 : value.length());
    }
    return size;
  }

  static RequestException tooLarge(long maxBytes) {
    return invalid(
        "The result is over the limit of %d bytes; add a LIMIT, or read it in pages"
            .formatted(maxBytes));
  }
}
