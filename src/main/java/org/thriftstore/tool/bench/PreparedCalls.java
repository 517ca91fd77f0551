package org.thriftstore.tool.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.HdrHistogram.Histogram;
import org.thriftstore.model.Bytes;

/** One connection's prepared reads or writes. Each step sends a burst, and checks every reply. */
final class PreparedCalls {
  static final String TABLE = "bench.rows";

  private static final int SIGNIFICANT_DIGITS = 3;

  private final CqlConnection connection;
  private final Dataset dataset;
  private final boolean writes;
  private final Bytes statement;
  private final int[] rowOfStream;
  private final Histogram latencyMicros = new Histogram(SIGNIFICANT_DIGITS);
  private long failedCalls;

  PreparedCalls(CqlConnection connection, Dataset dataset, boolean writes, int streams)
      throws IOException {
    this.connection = connection;
    this.dataset = dataset;
    this.writes = writes;
    this.statement =
        connection.prepare(
            writes
                ? "INSERT INTO " + TABLE + " (k, v) VALUES (?, ?)"
                : "SELECT v FROM " + TABLE + " WHERE k = ?");
    this.rowOfStream = new int[streams];
  }

  void burst(IntSupplier rows) {
    long startNanos = System.nanoTime();
    for (int stream = 0; stream < rowOfStream.length; stream++) {
      int row = rows.getAsInt();
      rowOfStream[stream] = row;
      if (writes) {
        connection.execute(stream, statement, Dataset.label(row), dataset.value(row, 0));
      } else {
        connection.execute(stream, statement, Dataset.label(row));
      }
    }
    try {
      connection.send();
      for (int answered = 0; answered < rowOfStream.length; answered++) {
        record(connection.receive(), startNanos);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void record(CqlConnection.Reply reply, long startNanos) {
    Bytes body = reply.body();
    if (body == null) {
      failedCalls++;
      return;
    }
    int row = rowOfStream[reply.stream()];
    if (!writes && !holdsOnly(body, dataset.value(row, 0))) {
      throw ReplyCheck.wrong("row " + row + " does not have the value that was written");
    }
    latencyMicros.recordValue(TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - startNanos));
  }

  /** Whatever its metadata, such a result ends in a count of one row, a length and the value. */
  private static boolean holdsOnly(Bytes result, Bytes value) {
    int start = result.length() - value.length();
    return start >= 2 * Integer.BYTES
        && result.intAt(start - 2 * Integer.BYTES) == 1
        && result.slice(start, result.length()).equals(value);
  }

  static Measurement total(List<PreparedCalls> parts, Duration elapsed) {
    Histogram all = new Histogram(SIGNIFICANT_DIGITS);
    parts.forEach(part -> all.add(part.latencyMicros));
    return Measurement.of(all, elapsed, parts.stream().mapToLong(part -> part.failedCalls).sum());
  }
}
