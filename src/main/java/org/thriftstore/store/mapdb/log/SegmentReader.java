package org.thriftstore.store.mapdb.log;

import java.io.IOException;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.MappedFile;

/** Reads a segment back. It is mapped only during a call, and what is read is a copy. */
public record SegmentReader(LogDirectory directory, long number) {
  /** Takes what is read. */
  public interface Taker<T> {
    void take(T found) throws IOException;
  }

  /** Refuses a segment that another store wrote. */
  public void checkOwner() throws IOException {
    try (MappedFile file = directory.disk().map(directory.segment(number))) {
      new MappedSegment(directory, number, file).checkOwner();
    }
  }

  /** Gives each record's payload in order. Reading goes on past damage, unless its taker throws. */
  public void read(Taker<Bytes> records, Taker<DamagedFileException> damage) throws IOException {
    try (MappedFile file = directory.disk().map(directory.segment(number))) {
      new MappedSegment(directory, number, file).read(records, damage);
    }
  }
}
