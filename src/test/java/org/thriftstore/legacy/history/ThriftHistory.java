package org.thriftstore.legacy.history;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.CounterSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.SuperColumn;
import org.thriftstore.tool.client.ThriftClient;

/** The column families of a {@link History}. */
final class ThriftHistory {
  private static final int KEYS = 6;
  private static final ConsistencyLevel ONE = ConsistencyLevel.ONE;

  private final Random random;
  private final PointRelease release;
  private final ThriftClient client;
  private final Map<String, CfDef> definitions = new LinkedHashMap<>();

  ThriftHistory(Random random, PointRelease release, ThriftClient client) {
    this.random = random;
    this.release = release;
    this.client = client;
    List<ColumnDef> declared =
        List.of(
            new ColumnDef(Bytes.ofLong(release.isAtLeast("1.2") ? -2 : 1), "LongType"),
            new ColumnDef(Bytes.ofLong(3), "LongType"));
    add(family("Plain"));
    add(family("Declared").with("column_metadata", declared));
    add(superFamily("Nested"));
    add(superFamily("NestedDeclared").with("column_metadata", declared));
    if (release.isAtLeast("0.8")) {
      add(family("Counted").with("default_validation_class", "CounterColumnType"));
      add(superFamily("NestedCounted").with("default_validation_class", "CounterColumnType"));
    }
    if (release.isAtLeast("1.0")) {
      add(family("Reversed").with("comparator_type", "ReversedType(LongType)"));
      add(
          family("Composite")
              .with("comparator_type", "CompositeType(LongType,ReversedType(LongType))"));
    }
  }

  List<CfDef> definitions() {
    return List.copyOf(definitions.values());
  }

  List<String> names() {
    return List.copyOf(definitions.keySet());
  }

  void write(boolean ending) {
    int key = random.nextInt(KEYS);
    Map<String, List<Mutation>> byFamily = new LinkedHashMap<>();
    String first = names().get(random.nextInt(definitions.size()));
    if (!first.endsWith("Counted") && random.nextInt(60) == 0) {
      byFamily.put(first, List.of(Mutation.of(new Deletion(timestamp() - 30, null, null))));
    } else {
      byFamily.put(
          first,
          List.of(first.endsWith("Counted") ? count(first, ending && key == 0) : change(first)));
      if (!first.endsWith("Counted") && random.nextBoolean()) {
        byFamily.putIfAbsent("Nested", List.of(change("Nested")));
      }
    }
    client.call(new ModernCall.BatchMutate(Map.of(key(key), byFamily), ONE));
  }

  List<String> answersOf(ThriftClient server, String family) {
    KeyRange ring = KeyRange.keys(Bytes.EMPTY, Bytes.EMPTY, 100);
    List<String> lines = new ArrayList<>();
    for (KeySlice row :
        server.call(
            new ModernCall.GetRangeSlices(
                new ColumnParent(family), SlicePredicate.first(100_000), ring, ONE))) {
      row.columns().forEach(column -> lines.add(row.key() + " " + column));
    }
    return lines;
  }

  private Mutation change(String family) {
    Bytes parent = family.startsWith("Nested") ? Bytes.ofLong(random.nextInt(5)) : null;
    Bytes name = name(family);
    int kind = random.nextInt(20);
    if (kind < 3) {
      return Mutation.of(new Deletion(timestamp(), parent, SlicePredicate.names(List.of(name))));
    }
    if (kind == 3 && parent != null) {
      return Mutation.of(new Deletion(timestamp(), parent, null));
    }
    if (kind == 3 && release.isAtLeast("2.0.6")) {
      Bytes last =
          family.equals("Composite")
              ? Composites.of(Bytes.ofLong(name.longAt(2) + 1), Bytes.ofLong(1))
              : Bytes.ofLong(name.longAt(0) + 1 + random.nextInt(12));
      boolean reversed = family.equals("Reversed");
      return Mutation.of(
          new Deletion(
              timestamp(),
              null,
              SlicePredicate.range(reversed ? last : name, reversed ? name : last, false, 100)));
    }
    byte[] value = new byte[family.endsWith("Declared") ? Long.BYTES : random.nextInt(300)];
    random.nextBytes(value);
    // A cell that expires gets a timestamp of its own: how its ties end depends on when they meet.
    Integer ttl = kind == 4 ? Integer.valueOf(1) : kind == 5 ? Integer.valueOf(100_000) : null;
    Column column =
        new Column(name, Bytes.wrap(value), timestamp() + (kind == 4 ? 1 : 0), ttl, null, null);
    return parent == null
        ? Mutation.of(column)
        : Mutation.of(ColumnOrSuperColumn.of(new SuperColumn(parent, List.of(column))));
  }

  /** What an increment after a deletion gives was never defined, so there is none. */
  private Mutation count(String family, boolean delete) {
    Bytes parent = family.startsWith("Nested") ? Bytes.ofLong(random.nextInt(2)) : null;
    Bytes name = Bytes.ofLong(random.nextInt(3));
    if (delete) {
      return Mutation.of(
          new Deletion(
              System.currentTimeMillis() * 1000 + 1_000_000,
              parent,
              SlicePredicate.names(List.of(name))));
    }
    CounterColumn add = new CounterColumn(name, random.nextInt(1000) - 100);
    return Mutation.of(
        parent == null
            ? ColumnOrSuperColumn.of(add)
            : ColumnOrSuperColumn.of(new CounterSuperColumn(parent, List.of(add))));
  }

  private Bytes name(String family) {
    if (family.equals("Composite")) {
      Bytes first = Bytes.ofLong(random.nextInt(4));
      // The first releases of 2.0 fail on a name with parts left out.
      boolean mayBeShort = !release.isAtLeast("2.0") || release.isAtLeast("2.0.6");
      return random.nextInt(5) == 0 && mayBeShort
          ? Composites.of(first)
          : Composites.of(first, Bytes.ofLong(random.nextInt(4)));
    }
    return Bytes.ofLong(random.nextInt(family.equals("Plain") ? 40 : 10) - 4);
  }

  private long timestamp() {
    return 2L * random.nextInt(30);
  }

  private static Bytes key(int number) {
    return Bytes.utf8("key" + number);
  }

  private void add(CfDef definition) {
    List<String> compressors =
        new ArrayList<>(List.of("", "SnappyCompressor", "DeflateCompressor"));
    if (release.isAtLeast("2.0")) {
      compressors.add("LZ4Compressor");
    }
    String compressor = compressors.get(random.nextInt(compressors.size()));
    Map<String, String> options =
        compressor.isEmpty() || !release.isAtLeast("1.1")
            ? Map.of("sstable_compression", compressor)
            : Map.of("sstable_compression", compressor, "chunk_length_kb", "4");
    boolean silent = !release.isAtLeast(compressor.isEmpty() ? "1.1" : "1.0");
    definitions.put(
        definition.name(), silent ? definition : definition.with("compression_options", options));
  }

  private static CfDef family(String name) {
    return CfDef.of(History.KEYSPACE, name).with("comparator_type", "LongType");
  }

  private static CfDef superFamily(String name) {
    return family(name).with("column_type", "Super").with("subcomparator_type", "LongType");
  }
}
