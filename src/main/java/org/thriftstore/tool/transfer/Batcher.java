package org.thriftstore.tool.transfer;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gathers cells into batches that any server takes in one request. */
public final class Batcher {
  private static final int BATCH_BYTES = 512 * 1024;

  private final Consumer<List<PlacedCell>> receiver;
  private List<PlacedCell> batch = new ArrayList<>();
  private long bytes;

  public Batcher(Consumer<List<PlacedCell>> receiver) {
    this.receiver = receiver;
  }

  /** A cell that is larger than a batch travels alone. */
  public void add(PlacedCell cell) {
    if (bytes + cell.weightBytes() > BATCH_BYTES) {
      flush();
    }
    batch.add(cell);
    bytes += cell.weightBytes();
  }

  public void flush() {
    if (!batch.isEmpty()) {
      List<PlacedCell> full = batch;
      batch = new ArrayList<>();
      bytes = 0;
      receiver.accept(full);
    }
  }
}
