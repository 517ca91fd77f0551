package org.thriftstore.store.mapdb.merge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.types.Types;
import org.thriftstore.store.mapdb.disk.LocalDisk;
import org.thriftstore.store.mapdb.file.BlockCache;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.file.SampleRows;
import org.thriftstore.store.mapdb.row.Entry;

class OverwrittenBytesTest {
  private static final int CELLS = 2000;

  @TempDir Path directory;
  private final BlockCache cache = new BlockCache(1 << 20);

  @ParameterizedTest
  @CsvSource({"0, 1, 1", "1000, 0.4, 0.6", "2000, 0, 0"})
  void onlyCellsThatALargerFileHasCountThoughAllAreInOneRow(int first, double least, double most)
      throws IOException {
    try (DataFile older = write(1, 0);
        DataFile newer = write(2, first)) {
      OverwrittenBytes overwritten = new OverwrittenBytes();
      double share = (double) overwritten.of(newer, List.of(older)) / newer.contents().entryBytes();
      assertTrue(share >= least && share <= most, "a share of " + share);
      assertEquals(
          share >= 0.9 ? 2 : 0,
          CompactionPolicy.forSpace(List.of(older, newer), 0, overwritten::of, (a, b) -> 0).size());
    }
  }

  private DataFile write(long number, int firstName) throws IOException {
    List<Entry> cells =
        IntStream.range(firstName, firstName + CELLS)
            .mapToObj(name -> new Cell(Bytes.ofLong(name), Bytes.wrap(new byte[600]), number))
            .map(cell -> SampleRows.cell(Types.LONG, cell))
            .toList();
    return SampleRows.write(
        new FileLocation(new LocalDisk(), directory, number),
        cache,
        Map.of(SampleRows.rowKey(Bytes.utf8("wide")), cells));
  }
}
