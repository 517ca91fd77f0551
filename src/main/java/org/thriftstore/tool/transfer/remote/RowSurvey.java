package org.thriftstore.tool.transfer.remote;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;

/**
 * Lists rows, and finds out which seem small enough to be asked for whole. Thrift limits a reply
 * only by counts, so these follow the sizes that were seen: they start low, rise while replies are
 * small, and fall when one is over a page's budget or the server's limit.
 */
final class RowSurvey {
  /**
   * What the start of a row held.
   *
   * @param isShort whether that was less than was asked for, so that it may be all
   */
  record Sample(long bytes, int columns, boolean isShort) {
    static final Sample NONE = new Sample(0, 0, false);

    boolean seemsSmall() {
      return isShort && bytes <= PartialReply.BUDGET_BYTES;
    }

    /** How many such columns make a quarter of a page's budget, or 0 if none was seen. */
    long columnsPerPage() {
      return bytes == 0 ? 0 : PartialReply.BUDGET_BYTES / 4 * columns / bytes;
    }
  }

  private static final int COLUMNS_PER_ROW = 128;
  private static final int MAX_ROWS = 256;

  /** Old releases allocate for a whole count of rows, so it cannot be unlimited. */
  private static final int ROWS_OF_LAST_LOOK = 10_000;

  private final SliceReader reader;

  /** The rows times the columns of a call. At 0 it asks for keys alone. */
  private int cells = COLUMNS_PER_ROW / 8;

  private Map<Bytes, Sample> lastListed = Map.of();

  RowSurvey(SliceReader reader) {
    this.reader = reader;
  }

  /** A page with nothing new is no end until a much longer one has nothing either. */
  List<Bytes> keysAfter(Bytes start) {
    lastListed = list(start, false);
    if (lastListed.isEmpty()) {
      lastListed = list(start, true);
    }
    return List.copyOf(lastListed.keySet());
  }

  private Map<Bytes, Sample> list(Bytes start, boolean isLastLook) {
    while (true) {
      int count = isLastLook ? ROWS_OF_LAST_LOOK : 1 + rows();
      int columns = Math.min(cells, isLastLook ? 1 : COLUMNS_PER_ROW);
      try {
        List<PartialReply.Part> parts =
            reader.measureRange(KeyRange.keys(start, Bytes.EMPTY, count), first(columns)).parts();
        // Beyond the count, a merged reply has the rows of only some replicas.
        Map<Bytes, Sample> sizes =
            sizesOf(parts.subList(0, Math.min(count, parts.size())), columns);
        sizes.remove(start);
        if (!isLastLook) {
          adapt(parts);
        }
        return sizes;
      } catch (ThriftException e) {
        shrink(e);
      }
    }
  }

  /** Samples of the first few of these rows. */
  Map<Bytes, Sample> measure(List<Bytes> keys) {
    Map<Bytes, Sample> sizes = new LinkedHashMap<>();
    keys.stream()
        .takeWhile(lastListed::containsKey)
        .forEach(key -> sizes.put(key, lastListed.getOrDefault(key, Sample.NONE)));
    while (sizes.isEmpty()) {
      List<Bytes> some = keys.subList(0, Math.min(rows(), keys.size()));
      int columns = Math.min(cells, COLUMNS_PER_ROW);
      try {
        List<PartialReply.Part> parts =
            columns == 0
                ? List.of()
                : reader.slices(some, null, first(columns), cell -> false).parts();
        Map<Bytes, Sample> found = sizesOf(parts, columns);
        some.forEach(key -> sizes.put(key, found.getOrDefault(key, Sample.NONE)));
        adapt(parts);
      } catch (ThriftException e) {
        shrink(e);
      }
    }
    return sizes;
  }

  private int rows() {
    return Math.max(1, cells / COLUMNS_PER_ROW);
  }

  static SlicePredicate first(int columns) {
    return columns == 0 ? SlicePredicate.names(List.of()) : SlicePredicate.first(columns);
  }

  private static Map<Bytes, Sample> sizesOf(List<PartialReply.Part> parts, int columns) {
    Map<Bytes, Sample> sizes = new LinkedHashMap<>();
    parts.forEach(
        part -> sizes.put(part.key, new Sample(part.bytes, part.size, part.size < columns)));
    return sizes;
  }

  private void adapt(List<PartialReply.Part> parts) {
    long bytes = parts.stream().mapToLong(part -> part.key.length() + part.bytes).sum();
    cells = PartialReply.nextCount(cells, bytes, 1, MAX_ROWS * COLUMNS_PER_ROW);
  }

  private void shrink(ThriftException refusal) {
    if (!refusal.isOverLimit() || cells == 0) {
      throw refusal;
    }
    cells /= 8;
  }
}
