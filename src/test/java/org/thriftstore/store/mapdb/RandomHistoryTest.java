package org.thriftstore.store.mapdb;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Consistency.ONE;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.model.Slice;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.Types;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.SettableClock;
import org.thriftstore.store.Tables;

class RandomHistoryTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void theStoreAgreesWithTheModelAcrossFlushesCompactionsAndRestarts(long seed) throws IOException {
    play(seed, 1500);
  }

  @Tag("soak")
  @ParameterizedTest
  @MethodSource("manySeeds")
  void theStoreAgreesWithTheModelOverManyLongHistories(long seed) throws IOException {
    play(seed, 5000);
  }

  static LongStream manySeeds() {
    return LongStream.range(100, 120);
  }

  private void play(long seed, int steps) throws IOException {
    Random random = new Random(seed);
    SettableClock clock = new SettableClock();
    MapDbOptions options =
        MapDbOptions.of(directory, seed % 2 == 0 ? Partitioners.BYTE_ORDERED : Partitioners.RANDOM)
            .withClock(clock)
            .withSyncPeriod(Duration.ofSeconds(10))
            .withAutoSnapshot(false)
            .withMemtableBytes(seed % 4 < 2 ? 100_000 : 10_000_000);
    MapDbStore store = MapDbStore.open(options);
    try {
      Model model = new Model();
      for (Table table :
          List.of(
              Tables.withIndexOn(Tables.text("indexed"), RandomChanges.INDEXED_COLUMN),
              Tables.text("integers").toBuilder().comparator(Types.INTEGER).build(),
              Tables.text("descending").toBuilder()
                  .comparator(new ReversedType(Types.UTF8))
                  .build(),
              Tables.counters("counters"))) {
        model.put(new ModelTable(Tables.save(store, table)));
      }
      RandomChanges source = new RandomChanges(random, 400);
      int cellsRead = 0;
      for (int step = 0; step < steps; step++) {
        ModelTable expected = model.tables().get(random.nextInt(model.tables().size()));
        Table table = expected.table();
        Bytes key = source.key();
        List<Change> changes = source.changes(table);
        store.write(List.of(new RowMutation(table, key, changes)), false, ONE);
        expected.apply(key, changes, clock.seconds());

        Slice slice = source.slice(table);
        var cells = Model.comparable(table, store.slice(table, key, slice, ONE).toList());
        assertIterableEquals(expected.slice(key, slice, clock.seconds()), cells, "step " + step);
        cellsRead += cells.size();

        switch (random.nextInt(200)) {
          case 0, 1, 2 -> store.flush();
          case 3 -> store.compact();
          case 4 -> {
            store.close();
            store = MapDbStore.open(options);
          }
          case 5, 6, 7, 8 -> clock.advanceSeconds(3);
          case 9 ->
              assertIterableEquals(
                  model.contents(store.partitioner(), clock.seconds()), Model.contents(store));
          default -> {}
        }
      }
      assertTrue(cellsRead > steps, "the history should read something");

      // With no more late writes to come, purging every tombstone must change nothing.
      clock.advanceSeconds(Table.DEFAULT_GC_GRACE_SECONDS + 100);
      store.compact();
      assertIterableEquals(
          model.contents(store.partitioner(), clock.seconds()), Model.contents(store));
      assertEquals(
          List.of(),
          Tables.scan(store, model.get("indexed").table()).stream()
              .filter(row -> row.endsWith(": "))
              .toList());
    } finally {
      store.close();
    }
  }
}
