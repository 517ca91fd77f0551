package org.thriftstore.cql.write;

import static org.thriftstore.model.RequestException.invalid;

import org.thriftstore.cql.BoundValue;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestMemory;

/**
 * Bounds the cells of one statement or batch. They can be far larger than the request, since IN
 * repeats them for each key and every name repeats the clustering values.
 */
final class WriteAllowance {
  /** About what a change costs in memory, beyond its bytes. */
  private static final int CHANGE_OVERHEAD_BYTES = 64;

  private final long maxBytes;
  private final RequestMemory memory;
  private long bytes;
  private long paidBytes;

  WriteAllowance(Execution execution) {
    maxBytes = execution.limits().maxResultBytes();
    memory = execution.options().memory();
    // The protocol has paid for one write of the values that came with the request.
    for (BoundValue value : execution.values()) {
      paidBytes += value.bytes() == null ? 0 : value.bytes().length();
    }
  }

  /** Counts one change, given as a name and a value or as the two ends of a range. */
  void spend(Bytes first, Bytes second) {
    bytes += (long) CHANGE_OVERHEAD_BYTES + first.length() + second.length();
    if (bytes > maxBytes) {
      throw invalid(
          "The cells of this write are over the limit of " + maxBytes + " bytes; split it");
    }
    if (bytes > paidBytes) {
      memory.take(bytes - paidBytes);
      paidBytes = bytes;
    }
  }
}
