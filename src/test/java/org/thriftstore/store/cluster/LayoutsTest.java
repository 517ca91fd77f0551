package org.thriftstore.store.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.server.TestServer;
import org.thriftstore.store.cluster.driver.CqlText;
import org.thriftstore.tool.client.ThriftClient;

/**
 * Seeded histories over Thrift give the same answers on every layout of the cluster as on the
 * embedded engine. The layouts that an upgrade leaves are made by CQL.
 */
@Tag("cluster")
@ExtendWith(TestCluster.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public class LayoutsTest {
  private static final String KEYSPACE = "layouts";
  private static final int ROUNDS = 120;

  /** A former column family, with the comparator that Thrift must see in it. */
  private enum Former {
    DYNAMIC(
        "UTF8Type",
        "(key blob, column1 text, value blob, PRIMARY KEY (key, column1)) WITH COMPACT STORAGE"),
    REVERSED(
        "ReversedType(LongType)",
        "(key blob, column1 bigint, value bigint, PRIMARY KEY (key, column1))"
            + " WITH COMPACT STORAGE AND CLUSTERING ORDER BY (column1 DESC)"),
    COUNTERS(
        "UTF8Type",
        "(key blob, column1 text, value counter, PRIMARY KEY (key, column1)) WITH COMPACT STORAGE"),
    COMPOSITE(
        "CompositeType(UTF8Type,ReversedType(LongType),BytesType)",
        "(key bigint, key2 blob, column1 text, column2 bigint, column3 blob, value blob,"
            + " PRIMARY KEY ((key, key2), column1, column2, column3)) WITH COMPACT STORAGE"
            + " AND CLUSTERING ORDER BY (column1 ASC, column2 DESC, column3 ASC)"),
    ALL_DECLARED(
        "UTF8Type",
        "(key blob PRIMARY KEY, a blob, b bigint, c blob, d blob) WITH COMPACT STORAGE"),
    SOME_DECLARED("UTF8Type", "(key blob PRIMARY KEY, b bigint, d blob) WITH COMPACT STORAGE"),
    DECLARED_COUNTERS(
        "UTF8Type", "(key blob PRIMARY KEY, b counter, c counter) WITH COMPACT STORAGE");

    final String comparator;
    final String columns;

    Former(String comparator, String columns) {
      this.comparator = comparator;
      this.columns = columns;
    }
  }

  private TestCluster cluster;
  private TestServer gateway;
  private TestServer embedded;
  private ThriftClient actual;
  private ThriftClient expected;

  @BeforeAll
  void start(TestCluster shared) {
    cluster = shared;
    cluster.recreateKeyspace(KEYSPACE);
    gateway = cluster.startGateway("<Storage/>");
    embedded = TestServer.start("<Storage/>");
    actual = SampleTable.using(gateway.connect(), KEYSPACE);
    expected = embedded.connect();
    expected.call(new ModernCall.SystemAddKeyspace(KsDef.simple(KEYSPACE, 1, List.of())));
    SampleTable.using(expected, KEYSPACE);
  }

  @AfterAll
  void stop() {
    actual.close();
    expected.close();
    gateway.close();
    embedded.close();
    cluster.dropKeyspace(KEYSPACE);
  }

  @TestFactory
  List<DynamicTest> anUpgradedTableIsServedInPlace() {
    List<DynamicTest> tests = new ArrayList<>();
    for (Former former : Former.values()) {
      tests.add(dynamicTest(former.name(), () -> compareBeforeAndAfterTheDrop(former)));
    }
    return tests;
  }

  @TestFactory
  List<DynamicTest> aGatewaysOwnTableKeepsItsOrder() {
    CfDef composite =
        CfDef.of(KEYSPACE, "composite")
            .with("comparator_type", "CompositeType(LongType(reversed=true), AsciiType)");
    CfDef supers =
        CfDef.of(KEYSPACE, "supers")
            .with("column_type", "Super")
            .with("comparator_type", "LongType(reversed=true)")
            .with("subcomparator_type", "CompositeType(UTF8Type, LongType)");
    List<DynamicTest> tests = new ArrayList<>();
    for (CfDef own : List.of(composite, supers)) {
      tests.add(
          dynamicTest(
              own.name(),
              () -> {
                actual.call(new ModernCall.SystemAddColumnFamily(own));
                compare(mirror(own.name()), 1, true, true);
              }));
    }
    return tests;
  }

  private void compareBeforeAndAfterTheDrop(Former former) {
    String table = CqlText.name(KEYSPACE, former.name());
    changeSchema("CREATE TABLE " + table + " " + former.columns);
    CfDef family = mirror(former.name());
    assertEquals(
        former.comparator, family.comparatorType().replace("org.apache.cassandra.db.marshal.", ""));
    // Until the drop only declared columns can be written, and no range can be deleted.
    if (former != Former.SOME_DECLARED && former != Former.DECLARED_COUNTERS) {
      compare(family, 1, true, former != Former.ALL_DECLARED);
    }
    changeSchema("ALTER TABLE " + table + " DROP COMPACT STORAGE");
    assertEquals(family, new SampleTable(actual, former.name()).definition(KEYSPACE));
    compare(family, 2, false, true);
  }

  /** Straight on the cluster. The empty change spares the wait for the gateway to notice. */
  private void changeSchema(String cql) {
    cluster.cql(cql);
    gateway.database().store().changeCatalog(catalog -> catalog);
  }

  private CfDef mirror(String name) {
    CfDef family = new SampleTable(actual, name).definition(KEYSPACE);
    expected.call(new ModernCall.SystemAddColumnFamily(family));
    return family;
  }

  private void compare(CfDef family, int pass, boolean prefixNames, boolean rangeDeletions) {
    RandomCalls calls = new RandomCalls(pass, family, prefixNames);
    boolean counters = family.defaultValidationClass().endsWith("CounterColumnType");
    for (int round = 0; round < ROUNDS; round++) {
      both(calls.insertion());
      if (!counters && round % 2 == 0) {
        both(calls.deletion(rangeDeletions));
      }
      for (int i = 0; i < 4; i++) {
        both(calls.read(true));
      }
    }
    assertEquals(liveRows(expected, family), liveRows(actual, family));
  }

  private void both(Call<?> call) {
    assertEquals(expected.call(call), actual.call(call), call::toString);
  }

  private static List<KeySlice> liveRows(ThriftClient client, CfDef family) {
    KeyRange ring = KeyRange.keys(Bytes.EMPTY, Bytes.EMPTY, 100);
    return client
        .call(
            new ModernCall.GetRangeSlices(
                new ColumnParent(family.name()), SampleTable.ALL, ring, ONE))
        .stream()
        .filter(row -> !row.columns().isEmpty())
        .toList();
  }
}
