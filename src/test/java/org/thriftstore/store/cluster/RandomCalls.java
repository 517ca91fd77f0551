package org.thriftstore.store.cluster;

import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.SuperColumn;

/** Seeded Thrift calls on one column family, over so few keys and names that they often meet. */
final class RandomCalls {
  private static final int VALUES = 4;

  /** So that the calls of a greater seed can follow those of a lesser one. */
  private static final long TIMESTAMPS_PER_SEED = 100_000;

  private final Random random;
  private final CfDef table;
  private final DataType keyType;
  private final DataType comparator;
  private final DataType subcomparator;
  private final boolean prefixNames;
  private long timestamp;

  /** With {@code prefixNames}, composite names that are written may lack components. */
  RandomCalls(long seed, CfDef table, boolean prefixNames) {
    this.random = new Random(seed);
    this.table = table;
    this.keyType = TypeParser.parse(table.keyValidationClass());
    this.comparator = TypeParser.parse(table.comparatorType());
    this.subcomparator =
        table.subcomparatorType() == null ? null : TypeParser.parse(table.subcomparatorType());
    this.prefixNames = prefixNames;
    this.timestamp = seed * TIMESTAMPS_PER_SEED;
  }

  Call<?> insertion() {
    return batch(Stream.generate(this::put).limit(1 + random.nextInt(8)).toList());
  }

  Call<?> deletion(boolean ranges) {
    Bytes parent = parent();
    DataType type = parent == null ? comparator : subcomparator;
    int choice = random.nextInt(10);
    SlicePredicate predicate = null;
    if (choice > 0) {
      predicate = ranges && choice > 5 ? range(type, false, prefixNames) : names(type, prefixNames);
    }
    return batch(List.of(Mutation.of(new Deletion(nextTimestamp(), parent, predicate))));
  }

  /**
   * A slice. Without {@code anyForm} it avoids those on which 3.11 departs from 2.1: reversed ones,
   * and bounds that lack both components and an end-of-component byte.
   */
  Call<?> read(boolean anyForm) {
    Bytes parent = parent();
    DataType type = parent == null ? comparator : subcomparator;
    SlicePredicate predicate =
        random.nextInt(3) == 0
            ? names(type, true)
            : range(type, anyForm && random.nextBoolean(), anyForm);
    return new ModernCall.GetSlice(key(), new ColumnParent(table.name(), parent), predicate, ONE);
  }

  private Call<?> batch(List<Mutation> mutations) {
    return new ModernCall.BatchMutate(Map.of(key(), Map.of(table.name(), mutations)), ONE);
  }

  private Mutation put() {
    Bytes name = name(comparator, prefixNames);
    if (table.defaultValidationClass().endsWith("CounterColumnType")) {
      return Mutation.of(ColumnOrSuperColumn.of(new CounterColumn(name, random.nextInt(9))));
    }
    Bytes value = Bytes.ofLong(random.nextInt(VALUES));
    if (subcomparator == null) {
      return Mutation.of(new Column(name, value, nextTimestamp()));
    }
    Column subcolumn = new Column(name(subcomparator, prefixNames), value, nextTimestamp());
    return Mutation.of(ColumnOrSuperColumn.of(new SuperColumn(name, List.of(subcolumn))));
  }

  /** Mostly rising, so that some writes arrive late and some tie. */
  private long nextTimestamp() {
    return ++timestamp - random.nextInt(12);
  }

  private Bytes key() {
    Bytes part = Bytes.ofLong(random.nextInt(3));
    return keyType instanceof CompositeType ? Composites.of(part, part) : part;
  }

  private Bytes parent() {
    return subcomparator == null || random.nextBoolean() ? null : name(comparator, prefixNames);
  }

  private SlicePredicate names(DataType type, boolean prefixes) {
    return SlicePredicate.names(
        Stream.generate(() -> name(type, prefixes)).limit(1 + random.nextInt(4)).toList());
  }

  private SlicePredicate range(DataType type, boolean reversed, boolean prefixes) {
    Bytes start = bound(type, prefixes);
    Bytes finish = bound(type, prefixes);
    boolean swap =
        !start.isEmpty() && !finish.isEmpty() && (type.compare(start, finish) > 0) != reversed;
    int count = random.nextBoolean() ? 1 + random.nextInt(3) : 1000;
    return SlicePredicate.range(swap ? finish : start, swap ? start : finish, reversed, count);
  }

  private Bytes bound(DataType type, boolean prefixes) {
    if (random.nextInt(6) == 0) {
      return Bytes.EMPTY;
    }
    Composites.End end = List.of(Composites.End.values()).get(random.nextInt(3));
    return value(type, prefixes || end != Composites.End.EXACT, end);
  }

  private Bytes name(DataType type, boolean prefixes) {
    return value(type, prefixes, Composites.End.EXACT);
  }

  private Bytes value(DataType type, boolean prefixes, Composites.End end) {
    if (!(type instanceof CompositeType)) {
      int number = random.nextInt(VALUES);
      return type.unreversed().equals(Types.LONG)
          ? Bytes.ofLong(number)
          : Bytes.utf8(Character.toString('a' + number));
    }
    int all = type.components().size();
    List<Bytes> components = new ArrayList<>();
    for (int count = prefixes ? Math.min(all, 1 + random.nextInt(2 * all)) : all;
        components.size() < count; ) {
      components.add(name(type.components().get(components.size()), false));
    }
    return Composites.build(false, components, end);
  }
}
