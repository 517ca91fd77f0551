package org.thriftstore.tool.transfer;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** Gathers items into batches that any server takes in one request. */
public final class Batcher<T> {
  private static final int BATCH_BYTES = 512 * 1024;

  private final ToLongFunction<T> weightBytes;
  private final Consumer<List<T>> receiver;
  private List<T> batch = new ArrayList<>();
  private long bytes;

  public Batcher(ToLongFunction<T> weightBytes, Consumer<List<T>> receiver) {
    this.weightBytes = weightBytes;
    this.receiver = receiver;
  }

  public static Batcher<PlacedCell> ofCells(Consumer<List<PlacedCell>> receiver) {
    return new Batcher<>(placed -> placed.weightBytes(), receiver);
  }

  /** An item that is larger than a batch travels alone. */
  public void add(T item) {
    long weight = weightBytes.applyAsLong(item);
    if (bytes + weight > BATCH_BYTES) {
      flush();
    }
    batch.add(item);
    bytes += weight;
  }

  public void flush() {
    if (!batch.isEmpty()) {
      List<T> full = batch;
      batch = new ArrayList<>();
      bytes = 0;
      receiver.accept(full);
    }
  }
}
