package org.thriftstore.protocol.nativeproto;

import java.io.IOException;
import java.util.concurrent.locks.ReentrantLock;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.protocol.net.Connection;

/** Sends a connection's frames from any thread, gathering small ones into few system calls. */
final class FrameWriter {
  private static final int MAX_GATHERED_BYTES = 16_384;

  private final Connection connection;
  private final ReentrantLock lock = new ReentrantLock();
  private final BytesBuilder gathered = new BytesBuilder();

  FrameWriter(Connection connection) {
    this.connection = connection;
  }

  /** May hold the frame back until the next {@link #flush}. */
  void add(Bytes frame) throws IOException {
    lock.lock();
    try {
      if (frame.length() > MAX_GATHERED_BYTES - gathered.length()) {
        writeGathered();
      }
      if (frame.length() > MAX_GATHERED_BYTES) {
        connection.write(frame);
      } else {
        gathered.add(frame);
      }
    } finally {
      lock.unlock();
    }
  }

  void flush() throws IOException {
    lock.lock();
    try {
      writeGathered();
    } finally {
      lock.unlock();
    }
  }

  private void writeGathered() throws IOException {
    Bytes frames = Bytes.wrap(gathered.array(), 0, gathered.length());
    gathered.truncate(0);
    connection.write(frames);
  }
}
