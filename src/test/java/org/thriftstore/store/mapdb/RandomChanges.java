package org.thriftstore.store.mapdb;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;

/** Changes and slices that collide often, with sizes on both sides of each limit in the engine. */
final class RandomChanges {
  static final String INDEXED_COLUMN = "n7";
  static final List<String> TERMS = List.of("", "x", "y", "é", "long".repeat(50));

  private final Random random;
  private final int names;
  private long timestamp;

  RandomChanges(Random random, int names) {
    this.random = random;
    this.names = names;
  }

  Bytes key() {
    int number = random.nextInt(12);
    return switch (number) {
      case 0 -> Bytes.fromHex("00");
      case 1 -> Bytes.fromHex("0000");
      case 2 -> Bytes.fromHex("00ff");
      case 3, 4 -> Bytes.utf8("k".repeat(700) + number);
      default -> Bytes.utf8("key" + number);
    };
  }

  List<Change> changes(Table table) {
    if (table.isCounter() && random.nextInt(8) == 0) {
      return List.of(
          random.nextBoolean()
              ? new Change.DeleteCell(name(table), 0)
              : new Change.DeleteRange(range(table), 0));
    }
    List<Change> changes = new ArrayList<>();
    for (int count = 1 + random.nextInt(random.nextInt(10) == 0 ? names / 2 : 4);
        count > 0;
        count--) {
      changes.add(
          table.isCounter()
              ? new Change.Increment(name(table), random.nextInt(100) - 30)
              : change(table, count <= 4));
    }
    return changes;
  }

  private Change change(Table table, boolean mayDeleteRange) {
    timestamp += random.nextInt(2);
    // Even, so that a tie with an expiring cell, whose result depends on the time, never arises.
    long late = 2 * (timestamp - random.nextInt(random.nextBoolean() ? 4 : 400));
    int kind = random.nextInt(100);
    if (kind < 70) {
      return new Change.Put(name(table), value(), late, 0);
    } else if (kind < 78) {
      return new Change.Put(name(table), value(), 2 * ++timestamp + 1, 1 + random.nextInt(20));
    } else if (kind < 92 || !mayDeleteRange) {
      return new Change.DeleteCell(name(table), late);
    }
    return new Change.DeleteRange(kind == 99 ? NameRange.ALL : range(table), late);
  }

  Slice slice(Table table) {
    if (random.nextInt(4) == 0) {
      return Slice.ofNames(List.of(name(table), name(table), name(table)), table.comparator());
    }
    List<Bytes> bounds = sortedNames(table, 4);
    List<NameRange> ranges =
        random.nextBoolean()
            ? List.of(random.nextBoolean() ? NameRange.ALL : range(table))
            : List.of(between(bounds.get(0), bounds.get(1)), between(bounds.get(2), bounds.get(3)));
    return new Slice(ranges, random.nextBoolean(), 10);
  }

  private NameRange range(Table table) {
    List<Bytes> bounds = sortedNames(table, 4);
    return between(
        random.nextInt(8) == 0 ? Bytes.EMPTY : bounds.get(1),
        random.nextInt(8) == 0 ? Bytes.EMPTY : bounds.get(2));
  }

  private NameRange between(Bytes start, Bytes end) {
    return new NameRange(start, random.nextBoolean(), end, random.nextBoolean());
  }

  private List<Bytes> sortedNames(Table table, int count) {
    TreeSet<Bytes> sorted = new TreeSet<>(table.comparator());
    while (sorted.size() < count) {
      sorted.add(name(table));
    }
    return List.copyOf(sorted);
  }

  private Bytes name(Table table) {
    int number = random.nextInt(random.nextBoolean() ? 10 : names);
    if (table.comparator().equals(Types.INTEGER)) {
      // Two spellings of one name.
      return Bytes.fromHex(
          (random.nextBoolean() ? "00" : "")
              + Bytes.wrap(BigInteger.valueOf(number).toByteArray()).toHex());
    }
    return Bytes.utf8("n" + number + (number % 50 == 49 ? "-".repeat(3000) : ""));
  }

  private Bytes value() {
    int kind = random.nextInt(200);
    if (kind < 120) {
      return Bytes.utf8(TERMS.get(kind % TERMS.size()));
    }
    return Bytes.utf8(Integer.toString(kind).repeat(kind == 199 ? 15_000 : random.nextInt(100)));
  }
}
