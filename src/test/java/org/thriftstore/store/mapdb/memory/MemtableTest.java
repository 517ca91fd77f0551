package org.thriftstore.store.mapdb.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.types.Types;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryCursor;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.RowPart;
import org.thriftstore.store.mapdb.row.RowSource;
import org.thriftstore.store.mapdb.row.RowUpdate;

class MemtableTest {
  private final Memtable memtable = new Memtable();

  @ParameterizedTest
  @ValueSource(strings = {"", "a prefix that all keys share"})
  void scansBetweenWritesSeeEveryRowInOrderAsItNowIs(String prefix) {
    Random random = new Random(1);
    NavigableMap<Bytes, Long> latest = new TreeMap<>();
    for (long time = 0; time < 20_000; time++) {
      Bytes key = Bytes.utf8(prefix + random.nextInt(12_000));
      write(key, time, random.nextInt(50) == 0 ? 5000 : 20);
      latest.put(key, time);
      assertEquals(time, timestampOf(memtable.part(key)));
      if (random.nextInt(40) == 0) {
        Bytes from = Bytes.utf8(prefix + random.nextInt(12_000));
        assertEquals(latest.tailMap(from).entrySet().stream().limit(30).toList(), scan(from, 30));
      }
    }
    assertEquals(List.copyOf(latest.entrySet()), scan(Bytes.EMPTY, Integer.MAX_VALUE));
    assertEquals(latest.size(), memtable.rowCount());
    assertNull(memtable.part(Bytes.utf8("absent")));
  }

  @Test
  void aRowIsFoundByKeyAndByScanAsSoonAsItsWriteReturns() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(4);
    List<Callable<Object>> writers = new ArrayList<>();
    for (int writer = 0; writer < 4; writer++) {
      String suffix = "/" + writer;
      writers.add(
          Executors.callable(
              () -> {
                for (int row = 0; row < 10_000; row++) {
                  Bytes key = Bytes.utf8(row + suffix);
                  write(key, row, row % 100 == 0 ? 3000 : 50);
                  assertEquals(row, timestampOf(memtable.part(key)));
                  assertEquals(key, memtable.rowsFrom(key).next().rowKey());
                }
              }));
    }
    for (Future<Object> done : threads.invokeAll(writers)) {
      done.get();
    }
    threads.shutdown();
    assertEquals(40_000, scan(Bytes.EMPTY, Integer.MAX_VALUE).size());
  }

  @Test
  void theHeapThatItReportsFollowsItsData() {
    assertEquals(write(Bytes.ofInt(-1), 1, 10), memtable.heapBytes());
    assertTrue(memtable.heapBytes() < 200);
    IntStream.range(0, 10_000).forEach(row -> write(Bytes.ofInt(row), 1, 1000));
    assertTrue(memtable.heapBytes() > 10_000_000 && memtable.heapBytes() < 13_000_000);
  }

  private long write(Bytes rowKey, long timestamp, int valueBytes) {
    Cell cell = new Cell(Bytes.utf8("name"), Bytes.wrap(new byte[valueBytes]), timestamp);
    Entry entry = Entry.ofCell(EntryKeys.ofCell(cell.name(), Types.UTF8), cell);
    return memtable.apply(new RowUpdate(rowKey, List.of(entry), List.of()), 0);
  }

  private List<Map.Entry<Bytes, Long>> scan(Bytes from, int limit) {
    List<Map.Entry<Bytes, Long>> found = new ArrayList<>();
    RowSource.Rows rows = memtable.rowsFrom(from);
    for (RowSource.KeyedPart row; found.size() < limit && (row = rows.next()) != null; ) {
      found.add(Map.entry(row.rowKey(), timestampOf(row.part())));
    }
    return found;
  }

  private static long timestampOf(RowPart part) {
    return new EntryCursor(part).ceiling(EntryKeys.BEFORE_CELLS).timestamp();
  }
}
