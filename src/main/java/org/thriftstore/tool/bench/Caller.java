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
  /**
   * What the server holds.
   *
   * @param ringOrder the first wide rows in the server's order, against which scans are checked
   */
  record Loaded(Dataset wide, Dataset records, Dataset fresh, List<Integer> ringOrder) {}

  private record Written(Dataset dataset, int row, int column, long timestamp) {}

  private final ThriftClient client;
  private final Calls calls;
  private final Loaded loaded;
  private final Dataset wide;
  private final Clock clock;
  private final SplittableRandom random;
  private @Nullable Written lastWrite;

  Caller(ThriftClient client, Calls calls, Loaded loaded, Clock clock, SplittableRandom random) {
    this.client = client;
    this.calls = calls;
    this.loaded = loaded;
    this.wide = loaded.wide();
    this.clock = clock;
    this.random = random;
  }

  static long timestamp(Clock clock) {
    return TimeUnit.MILLISECONDS.toMicros(clock.millis());
  }

  /** A workload's calls until a time, and then a check of the last write. */
  TimedCalls.Steps until(long endNanos, Workload workload) {
    return new TimedCalls.Steps() {
      @Override
      public boolean goesOn(long nowNanos) {
        if (nowNanos - endNanos >= 0) {
          checkLastWrite();
        }
        return nowNanos - endNanos < 0;
      }

      @Override
      public void call() {
        callOnce(workload);
      }
    };
  }

  private void callOnce(Workload workload) {
    switch (workload) {
      case GET -> get();
      case SLICE -> slice(false);
      case REVERSED -> slice(true);
      case MULTIGET -> multiget();
      case RANGE -> range();
      case INDEXED -> indexed();
      case INSERT -> insert(wide, random.nextInt(wide.rows()));
      case BATCH ->
          batch(wide, random.nextInt(wide.rows()), randomStart(SLICE_COLUMNS), SLICE_COLUMNS);
      case FRESH -> insert(loaded.fresh(), loaded.fresh().newRow());
      case GROW -> batch(loaded.records(), loaded.records().newRow(), 0, COLUMNS_PER_ROW);
      case RECORD -> readRecord();
      case MIXED -> readOrUpdateRecord();
    }
  }

  /** Reads the last write back. Another connection may have written that column since. */
  private void checkLastWrite() {
    Written written = lastWrite;
    if (written == null) {
      return;
    }
    Column found =
        client
            .call(
                calls.get(
                    written.dataset().table(),
                    Dataset.label(written.row()),
                    Dataset.label(written.column())))
            .column();
    if (found == null
        || found.timestamp() == null
        || found.timestamp() < written.timestamp()
        || !written.dataset().value(written.row(), written.column()).equals(found.value())) {
      throw ReplyCheck.wrong(
          "the write of column " + written.column() + " to row " + written.row() + " is lost");
    }
  }

  private void get() {
    int row = random.nextInt(wide.rows());
    int column = randomStart(1);
    expectRows(
        List.of(row),
        new ReplyCheck(wide, column, 1, 1)
            .inRow(row)
            .run(client, calls.get(wide.table(), Dataset.label(row), Dataset.label(column))));
  }

  private void slice(boolean reversed) {
    int row = random.nextInt(wide.rows());
    int first = randomStart(SLICE_COLUMNS) + (reversed ? SLICE_COLUMNS - 1 : 0);
    Call<?> call =
        calls.slice(wide.table(), Dataset.label(row), from(first, reversed, SLICE_COLUMNS));
    expectRows(
        List.of(row),
        new ReplyCheck(wide, first, reversed ? -1 : 1, SLICE_COLUMNS).inRow(row).run(client, call));
  }

  private void multiget() {
    Set<Integer> rows = new TreeSet<>();
    List<Bytes> keys = new ArrayList<>(ROWS_PER_CALL);
    while (keys.size() < ROWS_PER_CALL) {
      int row = random.nextInt(wide.rows());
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
    List<Integer> ringOrder = loaded.ringOrder();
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
    int group = random.nextInt(wide.rows() / ROWS_PER_CALL);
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

  private void readRecord() {
    Dataset records = loaded.records();
    int row = random.nextInt(records.rows());
    Call<?> call =
        calls.slice(records.table(), Dataset.label(row), SlicePredicate.first(SLICE_COLUMNS));
    expectRows(
        List.of(row), new ReplyCheck(records, 0, 1, COLUMNS_PER_ROW).inRow(row).run(client, call));
  }

  private void readOrUpdateRecord() {
    if (random.nextBoolean()) {
      readRecord();
    } else {
      insert(loaded.records(), random.nextInt(loaded.records().rows()));
    }
  }

  private void insert(Dataset dataset, int row) {
    int column = random.nextInt(dataset.columns());
    long timestamp = timestamp(clock);
    client.call(
        calls.insert(
            dataset.table(),
            Dataset.label(row),
            Dataset.label(column),
            dataset.value(row, column),
            timestamp));
    lastWrite = new Written(dataset, row, column, timestamp);
  }

  private void batch(Dataset dataset, int row, int firstColumn, int count) {
    long timestamp = timestamp(clock);
    calls.batch(
        client,
        dataset.table(),
        Dataset.label(row),
        count,
        dataset.cells(row, firstColumn, timestamp));
    lastWrite = new Written(dataset, row, firstColumn, timestamp);
  }

  /** A column that has that many, itself included, before the end of a row. */
  private int randomStart(int columns) {
    return random.nextInt(wide.columns() - columns + 1);
  }

  private List<Integer> readRows(int firstColumn, Call<?> call) {
    return new ReplyCheck(wide, firstColumn, 1, COLUMNS_PER_ROW).run(client, call);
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
