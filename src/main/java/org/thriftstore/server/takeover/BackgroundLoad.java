package org.thriftstore.server.takeover;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.thriftstore.legacy.node.HeldRows;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.store.mapdb.load.TableLoad;

/**
 * Writes a table's rows on a thread of its own, since compressing them costs more than reading and
 * merging the old ones. One batch is written while the next is gathered.
 */
final class BackgroundLoad implements HeldRows.Sink, AutoCloseable {
  private static final int BATCH_BYTES = 1 << 20;

  /** About what the objects around a change take, with a name of the usual length. */
  private static final int STEP_BYTES = 200;

  private interface Step {
    void run() throws IOException;
  }

  private final TableLoad rows;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(task -> new Thread(task, "thriftstore-load"));
  private Future<?> writing = Futures.immediateVoidFuture();
  private List<Step> batch = new ArrayList<>();
  private long batchBytes;

  BackgroundLoad(TableLoad rows) {
    this.rows = rows;
  }

  @Override
  public void startRow(Bytes key) throws IOException {
    queue(() -> rows.startRow(key), key.length());
  }

  @Override
  public void add(Change change) throws IOException {
    queue(
        () -> rows.add(change),
        change instanceof Change.Put put ? put.name().length() + put.value().length() : 0);
  }

  /** Returns when all is written. */
  void finish() throws IOException {
    send();
    awaitWriting();
    rows.finish();
  }

  private void queue(Step step, long bytes) throws IOException {
    batch.add(step);
    batchBytes += STEP_BYTES + bytes;
    if (batchBytes >= BATCH_BYTES) {
      send();
    }
  }

  private void send() throws IOException {
    awaitWriting();
    List<Step> steps = batch;
    batch = new ArrayList<>();
    batchBytes = 0;
    writing =
        thread.submit(
            () -> {
              for (Step step : steps) {
                step.run();
              }
              return null;
            });
  }

  private void awaitWriting() throws IOException {
    try {
      Uninterruptibles.getUninterruptibly(writing);
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      Throwables.throwIfUnchecked(cause);
      throw (IOException) cause;
    }
  }

  @Override
  public void close() throws IOException {
    thread.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(thread);
    rows.close();
  }
}
