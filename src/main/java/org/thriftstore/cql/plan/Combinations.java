package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.math.LongMath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.model.Bytes;

/** The keys or rows that IN on several columns asks for. */
public final class Combinations {
  /** One list is as long as the request that holds it, but their product could be vast. */
  private static final int MAX_COUNT = 100_000;

  private static final int MAX_BYTES = 16 << 20;

  private Combinations() {}

  /** Each way to take one choice of each part, with the choices' values one after another. */
  public static List<List<Bytes>> of(List<List<List<Bytes>>> parts) {
    long count = 1;
    int longest = 0;
    for (List<List<Bytes>> choices : parts) {
      count = LongMath.saturatedMultiply(count, choices.size());
      longest = Math.max(longest, choices.size());
    }
    if (count > Math.max(MAX_COUNT, longest)) {
      throw invalid("The IN lists have more combinations than the limit of " + MAX_COUNT);
    }
    List<List<Bytes>> combinations = new ArrayList<>((int) count);
    long bytes = 0;
    for (int number = 0; number < count; number++) {
      List<Bytes> values = new ArrayList<>(parts.size() + 1);
      int rest = number;
      for (List<List<Bytes>> choices : parts) {
        values.addAll(choices.get(rest % choices.size()));
        rest /= choices.size();
      }
      combinations.add(values);
      bytes += count == 1 ? 0 : values.stream().mapToLong(Bytes::length).sum();
      if (bytes > MAX_BYTES) {
        throw invalid(
            "The combinations of the IN lists are over the limit of " + MAX_BYTES + " bytes");
      }
    }
    return combinations;
  }

  /** The partition keys, without repeats and in their type's order. */
  public static List<Bytes> keys(List<List<List<Bytes>>> parts, CellLayout layout) {
    List<List<Bytes>> combinations = of(parts);
    if (combinations.size() == 1) {
      return List.of(layout.key(combinations.get(0)));
    }
    // Two spellings of one value are two partitions.
    Set<Bytes> keys =
        new TreeSet<>(layout.table().keyType().thenComparing(Comparator.naturalOrder()));
    combinations.forEach(values -> keys.add(layout.key(values)));
    return List.copyOf(keys);
  }
}
