package org.thriftstore.tool.bench;

import static org.thriftstore.tool.bench.Workload.COLUMNS_PER_ROW;
import static org.thriftstore.tool.bench.Workload.ROWS_PER_CALL;
import static org.thriftstore.tool.bench.Workload.SLICE_COLUMNS;

import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.client.ThriftClient;

/** Makes one connection's calls, and checks each reply. */
final class Caller {
  private final ThriftClient client;
  private final Calls calls;
  private final Dataset dataset;
  private final List<Integer> ringOrder;
  private final Clock clock;
  private final SplittableRandom random;
  private @Nullable Written lastWrite;

  private record Written(int row, int column, long timestamp) {}

  /** Range scans are checked against {@code ringOrder}, the first rows in the server's order. */
  Caller(
      ThriftClient client,
      Calls calls,
      Dataset dataset,
      List<Integer> ringOrder,
      Clock clock,
      SplittableRandom random) {
    this.client = client;
    this.calls = calls;
    this.dataset = dataset;
    this.ringOrder = ringOrder;
    this.clock = clock;
    this.random = random;
  }

  static long timestamp(Clock clock) {
    return TimeUnit.MILLISECONDS.toMicros(clock.millis());
  }

  void call(Workload workload) {
    switch (workload) {
      case GET -> get();
      case SLICE -> slice(false);
      case REVERSED -> slice(true);
      case MULTIGET -> multiget();
      case RANGE -> range();
      case INDEXED -> indexed();
      case INSERT -> insert();
      case BATCH -> batch();
    }
  }

  /** Reads the last write back. Another connection may have written that column since. */
  void checkLastWrite() {
    Written written = lastWrite;
    if (written == null) {
      return;
    }
    Column found =
        client
            .call(calls.get(Dataset.label(written.row()), Dataset.label(written.column())))
            .column();
    if (found == null
        || found.timestamp() == null
        || found.timestamp() < written.timestamp()
        || !dataset.value(written.row(), written.column()).equals(found.value())) {
      throw ReplyCheck.wrong(
          "the write of column " + written.column() + " to row " + written.row() + " is lost");
    }
  }

  private void get() {
    int row = random.nextInt(dataset.rows());
    int column = randomStart(1);
    expectRows(
        List.of(row),
        new ReplyCheck(dataset, column, 1, 1)
            .inRow(row)
            .run(client, calls.get(Dataset.label(row), Dataset.label(column))));
  }

  private void slice(boolean reversed) {
    int row = random.nextInt(dataset.rows());
    int first = randomStart(SLICE_COLUMNS) + (reversed ? SLICE_COLUMNS - 1 : 0);
    Call<?> call = calls.slice(Dataset.label(row), from(first, reversed, SLICE_COLUMNS));
    expectRows(
        List.of(row),
        new ReplyCheck(dataset, first, reversed ? -1 : 1, SLICE_COLUMNS)
            .inRow(row)
            .run(client, call));
  }

  private void multiget() {
    Set<Integer> rows = new TreeSet<>();
    List<Bytes> keys = new ArrayList<>(ROWS_PER_CALL);
    while (keys.size() < ROWS_PER_CALL) {
      int row = random.nextInt(dataset.rows());
      if (rows.add(row)) {
        keys.add(Dataset.label(row));
      }
    }
    int first = randomStart(COLUMNS_PER_ROW);
    List<Integer> found =
        readRows(first, calls.multiget(keys, from(first, false, COLUMNS_PER_ROW)));
    Collections.sort(found);
    expectRows(List.copyOf(rows), found);
  }

  private void range() {
    int start = random.nextInt(ringOrder.size() - ROWS_PER_CALL + 1);
    int first = randomStart(COLUMNS_PER_ROW);
    Call<?> call =
        calls.range(
            Dataset.label(ringOrder.get(start)),
            ROWS_PER_CALL,
            from(first, false, COLUMNS_PER_ROW));
    expectRows(ringOrder.subList(start, start + ROWS_PER_CALL), readRows(first, call));
  }

  private void indexed() {
    int group = random.nextInt(dataset.rows() / ROWS_PER_CALL);
    List<Integer> found =
        readRows(
            0,
            calls.indexed(
                Dataset.label(group), ROWS_PER_CALL, SlicePredicate.first(COLUMNS_PER_ROW)));
    Collections.sort(found);
    expectRows(
        IntStream.range(group * ROWS_PER_CALL, (group + 1) * ROWS_PER_CALL).boxed().toList(),
        found);
  }

  private void insert() {
    Written write = new Written(random.nextInt(dataset.rows()), randomStart(1), timestamp(clock));
    client.call(
        calls.insert(
            Dataset.label(write.row()),
            Dataset.label(write.column()),
            dataset.value(write.row(), write.column()),
            write.timestamp()));
    lastWrite = write;
  }

  private void batch() {
    Written write =
        new Written(random.nextInt(dataset.rows()), randomStart(SLICE_COLUMNS), timestamp(clock));
    calls.batch(
        client,
        Calls.WIDE,
        Dataset.label(write.row()),
        SLICE_COLUMNS,
        dataset.cells(write.row(), write.column(), write.timestamp()));
    lastWrite = write;
  }

  /** A column that has that many, itself included, before the end of a row. */
  private int randomStart(int columns) {
    return random.nextInt(dataset.columns() - columns + 1);
  }

  private List<Integer> readRows(int firstColumn, Call<?> call) {
    return new ReplyCheck(dataset, firstColumn, 1, COLUMNS_PER_ROW).run(client, call);
  }

  private static SlicePredicate from(int column, boolean reversed, int count) {
    return SlicePredicate.range(Dataset.label(column), Bytes.EMPTY, reversed, count);
  }

  private static void expectRows(List<Integer> expected, List<Integer> found) {
    if (!found.equals(expected)) {
      throw ReplyCheck.wrong("it returned the rows " + found + " in place of " + expected);
    }
  }
}
