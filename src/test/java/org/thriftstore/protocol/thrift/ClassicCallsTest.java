package org.thriftstore.protocol.thrift;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.protocol.thrift.Structs.EVERYTHING;
import static org.thriftstore.protocol.thrift.Structs.ONE;
import static org.thriftstore.protocol.thrift.Structs.assertFault;
import static org.thriftstore.protocol.thrift.Structs.assertInvalid;
import static org.thriftstore.protocol.thrift.Structs.columns;
import static org.thriftstore.protocol.thrift.Structs.deletion;
import static org.thriftstore.protocol.thrift.Structs.ofCounters;
import static org.thriftstore.protocol.thrift.Structs.parent;
import static org.thriftstore.protocol.thrift.Structs.path;
import static org.thriftstore.protocol.thrift.Structs.show;
import static org.thriftstore.protocol.thrift.Structs.showRows;
import static org.thriftstore.protocol.thrift.Structs.standard;
import static org.thriftstore.protocol.thrift.Structs.superTable;
import static org.thriftstore.protocol.thrift.Structs.text;
import static org.thriftstore.protocol.thrift.Structs.texts;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.db.NodeSettings;
import org.thriftstore.db.access.AllowAll;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.EndpointDetails;
import org.thriftstore.protocol.thrift.wire.struct.SuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.TokenRange;
import org.thriftstore.tool.client.ThriftClient;

class ClassicCallsTest extends SharedNodeTest {
  private ModernClient modern;
  private ThriftClient classic;
  private String keyspace;

  @BeforeEach
  void connect() {
    modern =
        node.withKeyspace(
            standard("Plain"),
            superTable("Super"),
            ofCounters(standard("Hits")),
            standard("Ascii").with("comparator_type", "AsciiType"));
    keyspace = modern.keyspace();
    classic = node.connect(false);
  }

  private void insert(String key, ColumnPath path, String value) {
    classic.call(new ClassicCall.Insert(keyspace, text(key), path, text(value), 1, ONE));
  }

  @Test
  void bothGenerationsSeeTheSameRows() {
    insert("ключ", path("Plain", null, "a"), "1");
    modern.put("Plain", "ключ", "b=2", 1);
    assertEquals("a=1 b=2", modern.row("Plain", "ключ"));
    assertEquals(
        "a=1 b=2",
        show(
            classic.call(
                new ClassicCall.GetSlice(
                    keyspace, text("ключ"), parent("Plain", null), EVERYTHING, ONE))));
    assertEquals(
        2,
        classic.call(new ClassicCall.GetCount(keyspace, text("ключ"), parent("Plain", null), ONE)));
  }

  @Test
  void multigetGivesAnEmptyStructForAMissingColumn() {
    SuperColumn column = new SuperColumn(text("s"), columns("a=1 b=2", 1));
    classic.call(
        new ClassicCall.BatchInsert(
            keyspace,
            text("k"),
            Map.of("Super", List.of(ColumnOrSuperColumn.of(column))),
            ConsistencyLevel.ZERO));
    assertEquals(
        Map.of(text("k"), ColumnOrSuperColumn.of(column), text("none"), ColumnOrSuperColumn.EMPTY),
        classic.call(
            new ClassicCall.Multiget(keyspace, texts("k", "none"), path("Super", "s", null), ONE)));
  }

  @Test
  void getKeyRangeSkipsTheDeletedRowsThatRangeSlicesList() {
    List.of("a", "b", "c").forEach(key -> insert(key, path("Plain", null, "x"), "1"));
    classic.call(new ClassicCall.Remove(keyspace, text("a"), path("Plain", null, "x"), 2, ONE));
    assertEquals(
        texts("b", "c"),
        classic.call(
            new ClassicCall.GetKeyRange(keyspace, "Plain", Bytes.EMPTY, Bytes.EMPTY, 2, ONE)));
    assertEquals(
        "a[] b[x=1]",
        showRows(
            classic.call(
                new ClassicCall.GetRangeSlice(
                    keyspace,
                    parent("Plain", null),
                    EVERYTHING,
                    Bytes.EMPTY,
                    Bytes.EMPTY,
                    2,
                    ONE))));
  }

  @Test
  void onlyClassicCallsTakeHighBytesInAnAsciiName() {
    insert("k", path("Ascii", null, "é"), "1");
    assertEquals("é=1", modern.row("Ascii", "k"));
    assertInvalid("ascii", () -> modern.put("Ascii", "k", "é=2", 2));
  }

  @Test
  void aCounterReadsAsAColumnOfEightBytes() {
    modern.add(parent("Hits", null), "k", "a", 7);
    assertEquals(
        Bytes.ofLong(7),
        classic
            .call(new ClassicCall.Get(keyspace, text("k"), path("Hits", null, "a"), ONE))
            .column()
            .value());
  }

  @Test
  void invalidCallsAreRefused() {
    assertInvalid(
        "Keyspace None does not exist",
        () ->
            classic.call(new ClassicCall.GetCount("None", text("k"), parent("Plain", null), ONE)));
    assertInvalid("not optional", () -> insert("k", path("Super", "s", null), "1"));
    assertInvalid(
        "column cannot be specified without",
        () ->
            classic.call(
                new ClassicCall.Remove(keyspace, text("k"), path("Super", null, "a"), 1, ONE)));
    assertInvalid(
        "SliceRange",
        () ->
            classic.call(
                new ClassicCall.BatchMutate(
                    keyspace,
                    Map.of(text("k"), Map.of("Plain", List.of(deletion(null, EVERYTHING, 1)))),
                    ONE)));
    assertFault(Fault.NOT_FOUND, () -> classic.call(new ClassicCall.DescribeKeyspace("None")));
  }

  @Test
  void eitherGenerationMayOpenWithADescription() {
    ThriftClient unsettled = node.connect(true);
    assertTrue(
        unsettled
            .call(new ClassicCall.DescribeKeyspaces())
            .containsAll(List.of(keyspace, "system")));
    assertEquals(
        "Super",
        unsettled.call(new ClassicCall.DescribeKeyspace(keyspace)).get("Super").get("Type"));
    assertEquals(4, unsettled.call(new ModernCall.DescribeKeyspace(keyspace)).cfDefs().size());
  }

  @Test
  void theVersionFollowsTheFramingUntilACallSettlesIt() {
    assertEquals("2.2.0", classic.call(new ClassicCall.DescribeVersion()));
    ThriftClient framed = node.connect(true);
    assertEquals("19.39.0", framed.call(new ClassicCall.DescribeVersion()));
    assertEquals("Test", framed.call(new ClassicCall.GetStringProperty("cluster name")));
    assertEquals("2.2.0", framed.call(new ClassicCall.DescribeVersion()));
  }

  @Test
  void theRingNamesTheAddressThatTheClientReached() {
    TokenRange range = modern.call(new ModernCall.DescribeRing(keyspace)).get(0);
    assertEquals(List.of("127.0.0.1"), range.rpcEndpoints());
    assertEquals(
        List.of(new EndpointDetails("127.0.0.1", "datacenter1", "rack1")), range.endpointDetails());
    assertEquals(
        "{\"" + range.endToken() + "\":\"127.0.0.1\"}",
        classic.call(new ClassicCall.GetStringProperty("token map")));
    assertInvalid("no ring", () -> classic.call(new ClassicCall.DescribeRing("system")));
  }

  @Test
  void advertisedServersShareTheRingAndSplitsCountEveryFamily(@TempDir Path directory) {
    NodeSettings settings =
        new NodeSettings("Test", List.of("a.example", "b.example"), "<Storage/>");
    try (TestNode other =
        new TestNode(directory, Partitioners.ORDER_PRESERVING, new AllowAll(), settings)) {
      ModernClient client = other.withKeyspace(standard("One"), standard("Two"));
      List<TokenRange> ring = client.call(new ModernCall.DescribeRing(client.keyspace()));
      assertEquals(
          List.of("a.example", "b.example"),
          ring.stream().map(range -> range.endpoints().get(0)).toList());
      assertEquals(ring.get(0).endToken(), ring.get(1).startToken());
      assertEquals(ring.get(1).endToken(), ring.get(0).startToken());

      List.of("a", "c", "e").forEach(key -> client.put("One", key, "x=1", 1));
      List.of("b", "d").forEach(key -> client.put("Two", key, "x=1", 1));
      ThriftClient old = other.connect(false);
      assertEquals(List.of("", "b", "d", ""), old.call(new ClassicCall.DescribeSplits("", "", 2)));
      assertEquals("<Storage/>", old.call(new ClassicCall.GetStringProperty("config file")));
    }
  }
}
