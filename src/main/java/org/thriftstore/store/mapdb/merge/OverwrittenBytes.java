package org.thriftstore.store.mapdb.merge;

import com.google.common.collect.MapMaker;
import java.util.List;
import java.util.Map;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.row.EntryCursor;
import org.thriftstore.store.mapdb.row.RowPart;

/**
 * Estimates how much of a file is cells that larger files have too. Files of new cells have none,
 * and merging them early would rewrite a growing table again and again to free nothing.
 */
final class OverwrittenBytes {
  private static final int SAMPLES = 64;

  /** A smaller file is cheaper to merge than to remember. */
  private static final long MIN_SAMPLED_BYTES = 1 << 20;

  private record Measured(List<Long> largerNumbers, long bytes) {}

  private final Map<DataFile, Measured> known = new MapMaker().weakKeys().makeMap();

  /** The caller's lease holds all the files. */
  long of(DataFile file, List<DataFile> larger) {
    long bytes = file.contents().entryBytes();
    if (bytes < MIN_SAMPLED_BYTES) {
      return bytes;
    }
    List<Long> numbers = larger.stream().map(other -> other.location().number()).toList();
    Measured measured = known.get(file);
    if (measured == null || !measured.largerNumbers.equals(numbers)) {
      List<DataFile.Position> samples = file.sample(SAMPLES);
      long shared =
          samples.stream()
              .filter(sample -> larger.stream().anyMatch(other -> has(other, sample)))
              .count();
      measured = new Measured(numbers, bytes * shared / samples.size());
      known.put(file, measured);
    }
    return measured.bytes;
  }

  private static boolean has(DataFile file, DataFile.Position position) {
    RowPart part = file.part(position.rowKey());
    return part != null && new EntryCursor(part).find(position.entryKey()) != null;
  }
}
