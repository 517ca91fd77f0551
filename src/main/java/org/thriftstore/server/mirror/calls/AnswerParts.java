package org.thriftstore.server.mirror.calls;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;

/** A read's answer as rows of columns, so that two can be compared whatever the call. */
final class AnswerParts {
  private record Part(Bytes parent, Bytes name, Bytes value, long timestamp, boolean expires) {}

  private final Map<Bytes, List<Part>> rows = new LinkedHashMap<>();

  /** Whether a row with no columns took a place in a limited answer. */
  private boolean hasEmptyRows;

  /** Null is the answer that the column was not found. */
  AnswerParts(@Nullable Object result) {
    add(Bytes.EMPTY, result);
  }

  private void add(Bytes key, @Nullable Object value) {
    if (value instanceof List<?> list) {
      list.forEach(element -> add(key, element));
    } else if (value instanceof Map<?, ?> byKey) {
      byKey.keySet().stream()
          .map(Bytes.class::cast)
          .sorted()
          .forEach(rowKey -> add(rowKey, byKey.get(rowKey)));
    } else if (value instanceof KeySlice row) {
      hasEmptyRows |= row.columns().isEmpty();
      add(row.key(), row.columns());
    } else if (value instanceof ColumnOrSuperColumn either) {
      addColumns(key, either);
    } else if (value instanceof CqlResult result) {
      requireNonNullElse(result.rows(), List.<CqlRow>of()).forEach(this::addCqlRow);
    } else if (value instanceof Integer count && count > 0) {
      add(key, Bytes.EMPTY, Bytes.EMPTY, Bytes.ofInt(count));
    } else if (value instanceof Bytes listedKey) {
      add(listedKey, Bytes.EMPTY, Bytes.EMPTY, Bytes.EMPTY);
    }
  }

  private void addColumns(Bytes key, ColumnOrSuperColumn either) {
    if (either.column() != null) {
      add(key, Bytes.EMPTY, either.column());
    } else if (either.superColumn() != null) {
      either.superColumn().columns().forEach(it -> add(key, either.name(), it));
    } else if (either.counterColumn() != null) {
      add(key, Bytes.EMPTY, either.name(), Bytes.ofLong(either.counterColumn().value()));
    } else if (either.counterSuperColumn() != null) {
      for (CounterColumn counter : either.counterSuperColumn().columns()) {
        add(key, either.name(), counter.name(), Bytes.ofLong(counter.value()));
      }
    }
  }

  /** CQL2 lists a deleted row with its key alone. */
  private void addCqlRow(CqlRow row) {
    boolean isEmpty = true;
    for (Column column : row.columns()) {
      Bytes value = column.value();
      if (value != null && !value.isEmpty() && !value.equals(row.key())) {
        add(row.key(), Bytes.EMPTY, column.name(), value);
        isEmpty = false;
      }
    }
    hasEmptyRows |= isEmpty;
  }

  private void add(Bytes key, Bytes parent, Column column) {
    partsOf(key)
        .add(
            new Part(
                parent,
                column.name(),
                requireNonNullElse(column.value(), Bytes.EMPTY),
                requireNonNullElse(column.timestamp(), 0L),
                column.ttl() != null && column.ttl() > 0));
  }

  private void add(Bytes key, Bytes parent, Bytes name, Bytes value) {
    partsOf(key).add(new Part(parent, name, value, 0, false));
  }

  private List<Part> partsOf(Bytes key) {
    return rows.computeIfAbsent(key, absent -> new ArrayList<>());
  }

  /**
   * The key of the first row that differs, which is empty if the answers name none; or else null. A
   * column may expire between the two reads, and a deleted row be listed by only one. Either moves
   * the end of a limited answer, so then only what both reach is compared.
   *
   * @param mayBeShort whether this answer's limit may have counted deleted columns
   */
  @Nullable Bytes firstDifference(AnswerParts other, boolean mayBeShort) {
    List<Bytes> keys = new ArrayList<>();
    List<Bytes> otherKeys = new ArrayList<>();
    boolean rowsMayShift = hasEmptyRows || other.hasEmptyRows;
    for (Bytes key : Sets.intersection(rows.keySet(), other.rows.keySet())) {
      List<Part> all = requireNonNull(rows.get(key));
      List<Part> otherAll = requireNonNull(other.rows.get(key));
      List<Part> kept = lasting(all, otherAll);
      List<Part> otherKept = lasting(otherAll, all);
      boolean mayShift =
          mayBeShort || kept.size() < all.size() || otherKept.size() < otherAll.size();
      if (firstUnequal(kept, otherKept, mayShift) != null) {
        return key;
      }
    }
    rowsMayShift |= listLasting(other, keys);
    rowsMayShift |= other.listLasting(this, otherKeys);
    Bytes key = firstUnequal(keys, otherKeys, rowsMayShift || mayBeShort);
    return key == null
        ? null
        : Iterables.getFirst(
            Sets.symmetricDifference(Set.copyOf(keys), Set.copyOf(otherKeys)), key);
  }

  /** Lists the rows but for those that may have expired on the other side, and says if any did. */
  private boolean listLasting(AnswerParts other, List<Bytes> keys) {
    rows.forEach(
        (key, parts) -> {
          if (other.rows.containsKey(key) || !parts.stream().allMatch(Part::expires)) {
            keys.add(key);
          }
        });
    return keys.size() < rows.size();
  }

  /** Without the expiring columns whose names the others lack. */
  private static List<Part> lasting(List<Part> parts, List<Part> others) {
    Set<List<Bytes>> names =
        others.stream().map(it -> List.of(it.parent(), it.name())).collect(Collectors.toSet());
    return parts.stream()
        .filter(it -> !it.expires() || names.contains(List.of(it.parent(), it.name())))
        .toList();
  }

  private static <T> @Nullable T firstUnequal(List<T> left, List<T> right, boolean onlyShared) {
    int shared = Math.min(left.size(), right.size());
    for (int i = 0; i < shared; i++) {
      if (!left.get(i).equals(right.get(i))) {
        return left.get(i);
      }
    }
    return onlyShared || left.size() == right.size()
        ? null
        : (left.size() > shared ? left : right).get(shared);
  }
}
