package org.thriftstore.store.mapdb.memory;

import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.PrimitiveIterator;
import org.thriftstore.model.Bytes;

/**
 * An arena's rows in key order, worked out when somebody asks. Only the rows that came since the
 * last time are sorted, into a run, and runs of like size are merged. So scans beside a writer cost
 * a logarithm for each row written, and a table that nobody scans is sorted once, by its flush.
 */
final class ArenaOrder {
  /** What a run takes for each row, and as much again while it is merged. */
  static final int BYTES_PER_ROW = 4 * Long.BYTES;

  /** Rows in key order. */
  private static final class Run {
    /** Each key's first eight bytes, which settle most comparisons of hashed tokens. */
    final long[] prefixes;

    final long[] addresses;

    Run(int size) {
      prefixes = new long[size];
      addresses = new long[size];
    }

    int size() {
      return addresses.length;
    }
  }

  /** Runs, each over twice the size of the next, and the number of rows in them. */
  private record Sorted(List<Run> runs, int rows) {}

  private final RowArena arena;
  private volatile Sorted sorted = new Sorted(List.of(), 0);

  ArenaOrder(RowArena arena) {
    this.arena = arena;
  }

  /** The addresses of the rows, so far, whose keys are not less. */
  PrimitiveIterator.OfLong from(Bytes rowKey) {
    Sorted known = sorted;
    return new Walk((known.rows == arena.rowCount() ? known : catchUp()).runs, rowKey);
  }

  private synchronized Sorted catchUp() {
    long[] fresh = arena.addressesAfter(sorted.rows);
    if (fresh.length > 0) {
      List<Run> runs = new ArrayList<>(sorted.runs);
      Run run = sort(fresh, 0, fresh.length);
      while (!runs.isEmpty() && runs.get(runs.size() - 1).size() <= 2L * run.size()) {
        run = merge(runs.remove(runs.size() - 1), run);
      }
      runs.add(run);
      sorted = new Sorted(runs, sorted.rows + fresh.length);
    }
    return sorted;
  }

  private Run sort(long[] addresses, int from, int to) {
    if (to - from == 1) {
      Run single = new Run(1);
      single.prefixes[0] = prefixOf(arena.keyAt(addresses[from]));
      single.addresses[0] = addresses[from];
      return single;
    }
    int middle = (from + to) >>> 1;
    return merge(sort(addresses, from, middle), sort(addresses, middle, to));
  }

  private static long prefixOf(Bytes key) {
    return key.length() >= Long.BYTES
        ? key.longAt(0)
        : Longs.fromByteArray(Arrays.copyOf(key.toArray(), Long.BYTES));
  }

  private Run merge(Run first, Run second) {
    Run both = new Run(first.size() + second.size());
    for (int i = 0, j = 0; i + j < both.size(); ) {
      int place = i + j;
      boolean fromFirst = j == second.size() || (i < first.size() && precedes(first, i, second, j));
      Run source = fromFirst ? first : second;
      int index = fromFirst ? i++ : j++;
      both.prefixes[place] = source.prefixes[index];
      both.addresses[place] = source.addresses[index];
    }
    return both;
  }

  private boolean precedes(Run first, int i, Run second, int j) {
    int order = Long.compareUnsigned(first.prefixes[i], second.prefixes[j]);
    return order != 0
        ? order < 0
        : arena.keyAt(first.addresses[i]).compareTo(arena.keyAt(second.addresses[j])) < 0;
  }

  private int ceilingIndex(Run run, Bytes rowKey) {
    int low = 0;
    int high = run.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (arena.keyAt(run.addresses[middle]).compareTo(rowKey) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private final class Walk implements PrimitiveIterator.OfLong {
    private final List<Run> runs;
    private final int[] positions;
    private int left;

    Walk(List<Run> runs, Bytes from) {
      this.runs = runs;
      positions = new int[runs.size()];
      for (int i = 0; i < positions.length; i++) {
        positions[i] = ceilingIndex(runs.get(i), from);
        left += runs.get(i).size() - positions[i];
      }
    }

    @Override
    public boolean hasNext() {
      return left > 0;
    }

    @Override
    public long nextLong() {
      int least = -1;
      for (int i = 0; i < positions.length; i++) {
        if (positions[i] < runs.get(i).size()
            && (least < 0
                || precedes(runs.get(i), positions[i], runs.get(least), positions[least]))) {
          least = i;
        }
      }
      if (least < 0) {
        throw new NoSuchElementException();
      }
      left--;
      return runs.get(least).addresses[positions[least]++];
    }
  }
}
