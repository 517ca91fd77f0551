package org.thriftstore.store.mapdb;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.model.Consistency.ONE;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Condition;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.SettableClock;
import org.thriftstore.store.Tables;

/** One random operation at a time, on a store and on the model of what it will then hold. */
final class RandomOperations {
  private static final List<String> NAMES = List.of("counters", "one", "two", Model.CONDITIONAL);

  private final Random random;
  private final SettableClock clock;
  private final Set<String> outcomes;
  private final RandomChanges source;

  /** Far ahead of the server's clock, with room between for what conditional writes add. */
  private long clientTimestamp = 4_000_000_000_000_000L;

  private Consumer<MapDbStore> repeatable = unused -> {};

  RandomOperations(Random random, SettableClock clock, Set<String> outcomes) {
    this.random = random;
    this.clock = clock;
    this.outcomes = outcomes;
    source = new RandomChanges(random, 30);
  }

  /** Does the last operation again, as far as that changes nothing that it has changed already. */
  void repeat(MapDbStore store) {
    repeatable.accept(store);
  }

  /** Call this before each step of the workload. */
  void forget() {
    repeatable = unused -> {};
  }

  /** The model is changed first, so that it tells what a cut operation would have done. */
  void run(MapDbStore store, Model model) throws IOException {
    String name = NAMES.get(random.nextInt(NAMES.size()));
    ModelTable rows = model.get(name);
    if (rows == null) {
      Table table = name.equals("counters") ? Tables.counters(name) : Tables.text(name);
      // No write to it comes late, so its tombstones may be purged.
      table = name.equals(Model.CONDITIONAL) ? table.toBuilder().gcGraceSeconds(5).build() : table;
      model.put(new ModelTable(table));
      Tables.save(store, table);
      return;
    }
    Table table = rows.table();
    switch (random.nextInt(50)) {
      case 0 -> {
        model.remove(name);
        Tables.drop(store, table);
      }
      case 1 -> {
        model.put(new ModelTable(table));
        repeatable = restarted -> restarted.truncate(table);
        store.truncate(table);
        outcomes.add("truncated");
      }
      case 2, 3, 4, 5 -> {
        Table altered = withOtherIndex(table);
        model.put(rows.copyAs(altered));
        Tables.save(store, altered);
      }
      case 6, 7 -> store.flush();
      case 8 -> store.compact();
      default -> {
        if (name.equals(Model.CONDITIONAL)) {
          writeInOrder(store, rows);
        } else {
          write(store, model);
        }
      }
    }
  }

  private Table withOtherIndex(Table table) {
    if (table.isCounter() || (!table.indexes().isEmpty() && random.nextBoolean())) {
      return table.withColumns(List.of());
    }
    return random.nextBoolean()
        ? Tables.withIndexOn(table, RandomChanges.INDEXED_COLUMN)
        : Tables.withIndexOnValues(table);
  }

  private void write(MapDbStore store, Model model) {
    List<RowMutation> mutations = new ArrayList<>();
    for (ModelTable rows : model.tables()) {
      if (!rows.table().name().equals(Model.CONDITIONAL) && random.nextBoolean()) {
        RowMutation mutation =
            new RowMutation(rows.table(), source.key(), source.changes(rows.table()));
        rows.apply(mutation.key(), mutation.changes(), clock.seconds());
        mutations.add(mutation);
      }
    }
    List<RowMutation> withoutIncrements =
        mutations.stream().filter(mutation -> !mutation.table().isCounter()).toList();
    long writtenAt = clock.seconds();
    repeatable =
        restarted -> {
          assertEquals(writtenAt, clock.seconds());
          restarted.write(withoutIncrements, true, ONE);
        };
    store.write(mutations, true, ONE);
  }

  private void writeInOrder(MapDbStore store, ModelTable rows) {
    Bytes key = utf8("key" + random.nextInt(3));
    String name = "n" + (5 + random.nextInt(3));
    String value =
        random.nextInt(10) == 0
            ? "large".repeat(4000 + random.nextInt(9000))
            : RandomChanges.TERMS.get(random.nextInt(3));
    clientTimestamp += 1_000_000;
    Change change =
        switch (random.nextInt(6)) {
          case 0 -> Tables.deleteRow(clientTimestamp);
          case 1 -> Tables.delete(name, clientTimestamp);
          default -> put(name, value, clientTimestamp);
        };
    RowMutation mutation = new RowMutation(rows.table(), key, List.of(change));
    if (random.nextInt(3) == 0) {
      rows.apply(key, mutation.changes(), clock.seconds());
      store.write(List.of(mutation), false, ONE);
      return;
    }
    Slice slice = Slice.ofName(utf8("n" + (5 + random.nextInt(3))));
    Map<Bytes, Bytes> values = new HashMap<>();
    rows.slice(key, slice, clock.seconds()).forEach(cell -> values.put(cell.name(), cell.value()));
    boolean holds = random.nextInt(4) > 0;
    if (holds) {
      rows.apply(key, mutation.changes(), clock.seconds());
    } else {
      values.put(slice.ranges().get(0).start(), utf8("never written"));
    }
    assertEquals(holds, store.writeIf(new Condition(slice, values), mutation, ONE, ONE).applied());
    outcomes.add(holds ? "condition held" : "condition failed");
  }
}
