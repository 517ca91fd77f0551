package org.thriftstore.store.mapdb.log;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.disk.SimulatedDisk;

class LogSegmentTest {
  private final SimulatedDisk disk = new SimulatedDisk();
  private final LogDirectory directory = new LogDirectory(disk, Path.of("/log"), new UUID(1, 2));

  @Test
  void aRecordThatFitsIsTakenThoughTheZerosAheadDoNot() throws IOException {
    disk.createDirectories(directory.path());
    try (LogSegment segment = LogSegment.create(directory, 1, true)) {
      AtomicBoolean full = new AtomicBoolean(true);
      disk.setFault(
          (operation, path) -> {
            if (operation.equals("write") && full.getAndSet(false)) {
              throw new IOException("No space left on device");
            }
          });
      segment.append(RecordFrames.begin(0).add(Bytes.utf8("first")));
      segment.awaitSync(segment.append(RecordFrames.begin(0)));
      assertEquals(segment.size(), disk.size(directory.segment(1)));
    }
    List<Bytes> records = new ArrayList<>();
    new SegmentReader(directory, 1)
        .read(
            records::add,
            damage -> {
              throw damage;
            });
    assertEquals(List.of(Bytes.utf8("first"), Bytes.EMPTY), records);
  }
}
