package org.thriftstore.tool.transfer.copy;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.CounterSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.SuperColumn;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.shell.Scripts;

/** Makes a keyspace of seeded random tables on a server, and plays random changes on them. */
final class RandomHistory implements AutoCloseable {
  private static final ConsistencyLevel ONE = ConsistencyLevel.ONE;
  private static final List<String> COMPARATORS =
      List.of(
          "LongType",
          "BytesType",
          "IntegerType",
          "ReversedType(LongType)",
          "CompositeType(LongType,ReversedType(LongType))");

  final List<CfDef> families = new ArrayList<>();
  final List<String> cqlTables = new ArrayList<>();

  private final Random random;
  private final ThriftClient client;
  private final String release;
  private final Map<String, String> dropped = new HashMap<>();
  private long timestamp = (Instant.now().getEpochSecond() - 50_000) * 1_000_000;

  RandomHistory(ThriftEndpoint server, String release, String keyspace, long seed) {
    this.random = new Random(seed);
    this.release = release;
    Scripts.run(server.address(), "create keyspace " + keyspace);
    client = server.connect(keyspace);
    for (int kind = 0; kind < 6; kind++) {
      createFamily(keyspace, kind);
    }
    boolean isOld = release.startsWith("1.");
    if (!isOld) {
      cql("CREATE TYPE place (town text, zip frozen<list<int>>)");
    }
    for (int i = 0; i < 2; i++) {
      cqlTables.add("t" + i);
      cql(
          "CREATE TABLE t%d (p int, q text, c int, d text, a text, b int, m map<int, text>, l list<int>%s, PRIMARY KEY ((p, q), c, d)) WITH CLUSTERING ORDER BY (c %s, d ASC)"
              .formatted(
                  i,
                  isOld
                      ? ""
                      : ", s text static, u frozen<place>, t frozen<tuple<int, text>>, n smallint, y date",
                  pick(List.of("ASC", "DESC"))));
    }
  }

  private void createFamily(String keyspace, int kind) {
    boolean isSuper = kind % 3 == 2;
    CfDef family =
        CfDef.of(keyspace, "F" + kind)
            .with("comparator_type", kind == 1 || isSuper ? "LongType" : pick(COMPARATORS));
    if (isSuper) {
      family = family.with("column_type", "Super").with("subcomparator_type", "LongType");
    }
    if (kind >= 4) {
      family = family.with("default_validation_class", "CounterColumnType");
    } else if (kind == 1) {
      family =
          family.with(
              "column_metadata",
              IntStream.of(2, 15, 300)
                  .mapToObj(i -> new ColumnDef(Bytes.ofLong(i), "BytesType"))
                  .toList());
    }
    client.call(new ModernCall.SystemAddColumnFamily(family));
    families.add(family);
  }

  void play(int steps) {
    for (int step = 0; step < steps; step++) {
      if (random.nextInt(3) == 0) {
        changeCqlTable(pick(cqlTables));
      } else {
        changeFamily(pick(families));
      }
    }
  }

  /** The columns that the table still has, for a SELECT. */
  String columnsOf(String table) {
    String later = release.startsWith("1.") ? "" : " s u t n y";
    return Stream.of(("p q c d a writetime(a) b m l" + later).split(" ", -1))
        .filter(
            it ->
                !dropped.containsKey(table)
                    || !it.replace("writetime(a)", "a").equals(dropped.get(table)))
        .collect(joining(", "));
  }

  /** Cassandra 1.2 cannot drop a column. */
  void dropAColumn() {
    String table = pick(cqlTables);
    String column = pick(List.of("a", "b", "m"));
    if (!release.startsWith("1.") && dropped.putIfAbsent(table, column) == null) {
      cql("ALTER TABLE " + table + " DROP " + column);
    }
  }

  private void changeFamily(CfDef family) {
    boolean isCounter = family.defaultValidationClass() != null;
    boolean isSuper = family.subcomparatorType() != null;
    List<Mutation> mutations = new ArrayList<>();
    int first = random.nextInt(30);
    Bytes parent = isSuper ? Bytes.ofLong(random.nextInt(random.nextBoolean() ? 3 : 300)) : null;
    // A counter that was deleted is undefined, so those are only added to.
    if (!isCounter && random.nextInt(5) == 0) {
      SlicePredicate names =
          SlicePredicate.names(
              IntStream.range(first, first + 1 + random.nextInt(40))
                  .mapToObj(i -> name(family, i))
                  .toList());
      mutations.add(
          Mutation.of(
              random.nextInt(4) == 0
                  ? new Deletion(++timestamp, null, null)
                  : new Deletion(++timestamp, parent, names)));
    } else {
      int count = random.nextInt(12) == 0 ? 700 : 1 + random.nextInt(5);
      Integer ttl = random.nextInt(3) == 0 ? 60_000 + random.nextInt(60_000) : null;
      for (int i = first; i < first + count; i++) {
        Bytes superName = isSuper && count > 100 && first % 2 == 0 ? Bytes.ofLong(i / 2) : parent;
        CounterColumn counter = new CounterColumn(name(family, i), random.nextInt(9) - 3);
        Column column =
            new Column(name(family, i), Bytes.utf8("v" + random.nextInt(99)), ++timestamp, ttl);
        if (isCounter) {
          mutations.add(
              Mutation.of(
                  isSuper
                      ? ColumnOrSuperColumn.of(new CounterSuperColumn(superName, List.of(counter)))
                      : ColumnOrSuperColumn.of(counter)));
        } else {
          mutations.add(
              Mutation.of(
                  isSuper
                      ? ColumnOrSuperColumn.of(new SuperColumn(superName, List.of(column)))
                      : ColumnOrSuperColumn.of(column)));
        }
      }
    }
    client.call(
        new ModernCall.BatchMutate(
            Map.of(Bytes.utf8("row" + random.nextInt(25)), Map.of(family.name(), mutations)), ONE));
  }

  private static Bytes name(CfDef family, int number) {
    return family.comparatorType().startsWith("Composite")
        ? Composites.of(Bytes.ofLong(number / 50), Bytes.ofLong(number))
        : Bytes.ofLong(number);
  }

  private void changeCqlTable(String table) {
    String partition = "p = %d AND q = 'q'".formatted(random.nextInt(6));
    int first = random.nextInt(20);
    String row = "%s AND c = %d AND d = 'd%d'".formatted(partition, first / 3, first);
    timestamp += 2;
    String using = "USING TIMESTAMP " + timestamp;
    String expiring =
        using + (random.nextInt(3) == 0 ? " AND TTL " + (60_000 + random.nextInt(60_000)) : "");
    Map<String, String> values = new LinkedHashMap<>();
    values.put("a", "'a" + first + "'");
    values.put("b", "" + first);
    values.put("m", "{1: 'one', " + first + ": 'it''s'}");
    values.put("l", "[3, " + first + "]");
    if (!release.startsWith("1.")) {
      values.put("u", "{town: 'Ely', zip: [" + first + "]}");
      values.put("t", "(" + first + ", null)");
      values.put("n", "-" + first);
      values.put("y", "'2015-03-04'");
    }
    values.remove(dropped.get(table));
    String column = pick(List.copyOf(values.keySet()));
    switch (random.nextInt(10)) {
      case 0 ->
          cql(
              "DELETE FROM %s %s WHERE %s"
                  .formatted(table, using, random.nextInt(4) == 0 ? partition : row));
      case 1 -> cql("DELETE %s FROM %s %s WHERE %s".formatted(column, table, using, row));
      case 2, 3 ->
          cql(
              "UPDATE %s %s SET %s = %s WHERE %s"
                  .formatted(table, expiring, column, values.get(column), row));
      case 4 -> {
        if (!release.startsWith("1.")) {
          cql("UPDATE %s %s SET s = 's%d' WHERE %s".formatted(table, expiring, first, partition));
        }
      }
      default -> {
        int p = random.nextInt(6);
        cql(
            IntStream.range(first, first + (random.nextInt(8) == 0 ? 60 : 1))
                .mapToObj(
                    i ->
                        "INSERT INTO %s (p, q, c, d, %s) VALUES (%d, 'q', %d, 'd%d', %s) %s;"
                            .formatted(
                                table,
                                String.join(", ", values.keySet()),
                                p,
                                i / 3,
                                i,
                                String.join(", ", values.values()),
                                expiring))
                .collect(joining(" ", "BEGIN UNLOGGED BATCH ", " APPLY BATCH")));
      }
    }
  }

  private void cql(String statement) {
    client.call(new ModernCall.ExecuteCql3Query(Bytes.utf8(statement), Compression.NONE, ONE));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Override
  public void close() {
    client.close();
  }
}
