package org.thriftstore.protocol.thrift;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.protocol.thrift.Structs.EVERYTHING;
import static org.thriftstore.protocol.thrift.Structs.ONE;
import static org.thriftstore.protocol.thrift.Structs.assertFault;
import static org.thriftstore.protocol.thrift.Structs.assertInvalid;
import static org.thriftstore.protocol.thrift.Structs.columns;
import static org.thriftstore.protocol.thrift.Structs.indexed;
import static org.thriftstore.protocol.thrift.Structs.keys;
import static org.thriftstore.protocol.thrift.Structs.ofCounters;
import static org.thriftstore.protocol.thrift.Structs.parent;
import static org.thriftstore.protocol.thrift.Structs.path;
import static org.thriftstore.protocol.thrift.Structs.standard;
import static org.thriftstore.protocol.thrift.Structs.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.db.NodeSettings;
import org.thriftstore.db.access.PasswordMode;
import org.thriftstore.db.access.SimpleAuthenticator;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.IndexClause;
import org.thriftstore.protocol.thrift.wire.struct.IndexExpression;
import org.thriftstore.protocol.thrift.wire.struct.IndexOperator;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.protocol.thrift.wire.struct.MultiSliceRequest;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.tool.client.ThriftClient;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AccessChecksTest {
  private static final Bytes KEY = text("k");
  private static final ColumnParent PARENT = parent("Rows", null);
  private static final ColumnPath PATH = path("Rows", null, "a");
  private static final Column COLUMN = columns("a=1", 1).get(0);
  private static final Map<Bytes, Map<String, List<Mutation>>> BATCH =
      Map.of(KEY, Map.of("Rows", List.of(Mutation.of(COLUMN))));
  private static final KeyRange ALL_KEYS = keys("", "", 9);
  private static final CfDef ROWS =
      standard("Rows")
          .with("keyspace", "Shop")
          .with("column_metadata", List.of(indexed("a", "UTF8Type")));
  private static final CfDef EXTRA = CfDef.of("Shop", "Extra");

  private static final List<Call<?>> READS =
      List.of(
          new ModernCall.Get(KEY, PATH, ONE),
          new ModernCall.GetSlice(KEY, PARENT, EVERYTHING, ONE),
          new ModernCall.GetCount(KEY, PARENT, EVERYTHING, ONE),
          new ModernCall.MultigetSlice(List.of(KEY), PARENT, EVERYTHING, ONE),
          new ModernCall.MultigetCount(List.of(KEY), PARENT, EVERYTHING, ONE),
          new ModernCall.GetRangeSlices(PARENT, EVERYTHING, ALL_KEYS, ONE),
          new ModernCall.GetPagedSlice("Rows", ALL_KEYS, Bytes.EMPTY, ONE),
          new ModernCall.GetIndexedSlices(
              PARENT,
              new IndexClause(
                  List.of(new IndexExpression(text("a"), IndexOperator.EQ, text("1"))),
                  Bytes.EMPTY,
                  9),
              EVERYTHING,
              ONE),
          new ModernCall.GetMultiSlice(
              new MultiSliceRequest(KEY, PARENT, List.of(), false, 9, ONE)),
          cql2("SELECT * FROM Rows"),
          cql2("SELECT COUNT(*) FROM Shop.Rows WHERE KEY = '6b'"),
          new ModernCall.DescribeSplits("Rows", "", "", 9),
          new ModernCall.DescribeSplitsEx("Rows", "", "", 9),
          new ModernCall.DescribeKeyspace("Shop"),
          new ClassicCall.Get("Shop", KEY, PATH, ONE),
          new ClassicCall.GetSlice("Shop", KEY, PARENT, EVERYTHING, ONE),
          new ClassicCall.Multiget("Shop", List.of(KEY), PATH, ONE),
          new ClassicCall.MultigetSlice("Shop", List.of(KEY), PARENT, EVERYTHING, ONE),
          new ClassicCall.GetCount("Shop", KEY, PARENT, ONE),
          new ClassicCall.GetRangeSlice(
              "Shop", PARENT, EVERYTHING, Bytes.EMPTY, Bytes.EMPTY, 9, ONE),
          new ClassicCall.GetRangeSlices("Shop", PARENT, EVERYTHING, ALL_KEYS, ONE),
          new ClassicCall.GetKeyRange("Shop", "Rows", Bytes.EMPTY, Bytes.EMPTY, 9, ONE),
          new ClassicCall.DescribeKeyspace("Shop"));

  private static final List<Call<?>> WRITES =
      List.of(
          cql2("TRUNCATE Rows"),
          cql2("DELETE FROM Rows USING TIMESTAMP 0 WHERE KEY = '6b'"),
          cql2("BEGIN BATCH UPDATE Shop.Rows SET b = '' WHERE KEY = '6b' APPLY BATCH"),
          new ModernCall.Truncate("Rows"),
          new ModernCall.Remove(KEY, PATH, 0, ONE),
          new ModernCall.Cas(KEY, "Rows", List.of(), List.of(COLUMN), ConsistencyLevel.SERIAL, ONE),
          new ModernCall.Insert(KEY, PARENT, COLUMN, ONE),
          new ModernCall.BatchMutate(BATCH, ONE),
          new ModernCall.AtomicBatchMutate(BATCH, ONE),
          new ClassicCall.Remove("Shop", KEY, PATH, 0, ONE),
          new ClassicCall.Insert("Shop", KEY, PATH, text("1"), 1, ONE),
          new ClassicCall.BatchInsert(
              "Shop", KEY, Map.of("Rows", List.of(ColumnOrSuperColumn.of(COLUMN))), ONE),
          new ClassicCall.BatchMutate("Shop", BATCH, ONE));

  private static final List<Call<?>> KEYSPACE_WRITES =
      List.of(
          new ModernCall.Add(KEY, parent("Hits", null), new CounterColumn(text("a"), 1), ONE),
          new ModernCall.RemoveCounter(KEY, path("Hits", null, "a"), ONE),
          new ModernCall.SystemAddColumnFamily(EXTRA),
          new ModernCall.SystemUpdateColumnFamily(EXTRA),
          new ModernCall.SystemDropColumnFamily("Extra"),
          cql2("CREATE TABLE Extra (KEY text PRIMARY KEY)"),
          cql2("ALTER TABLE Extra ADD a int"),
          cql2("CREATE INDEX ON Extra (a)"),
          cql2("DROP TABLE Extra"));

  private static final List<Call<?>> KEYSPACE_CHANGES =
      List.of(
          new ModernCall.SystemAddKeyspace(KsDef.simple("New", 1, List.of())),
          new ModernCall.SystemUpdateKeyspace(KsDef.simple("New", 2, List.of())),
          new ModernCall.SystemDropKeyspace("New"),
          cql2("CREATE KEYSPACE New WITH strategy_class = NetworkTopologyStrategy"),
          cql2("DROP KEYSPACE New"));

  private TestNode node;

  private static Call<?> cql2(String statement) {
    return new ModernCall.ExecuteCqlQuery(text(statement), Compression.NONE);
  }

  @BeforeAll
  void start(@TempDir Path directory) throws IOException {
    Path passwords =
        Files.writeString(
            directory.resolve("passwd"), "admin=pw\nwriter=pw\nreader=pw\nclerk=pw\nstranger=pw\n");
    Path access =
        Files.writeString(
            directory.resolve("access"),
            "<modify-keyspaces>=admin\nShop.<rw>=writer\nShop.<ro>=reader\nShop.Rows.<rw>=clerk\nOther=stranger\n");
    node =
        new TestNode(
            directory.resolve("data"),
            Partitioners.BYTE_ORDERED,
            new SimpleAuthenticator(passwords, access, PasswordMode.PLAIN),
            NodeSettings.named("Test"));
    List<CfDef> tables = List.of(ROWS, ofCounters(CfDef.of("Shop", "Hits")));
    modern("admin").call(new ModernCall.SystemAddKeyspace(KsDef.simple("Shop", 1, tables)));
    modern("admin").call(new ModernCall.SystemAddKeyspace(KsDef.simple("Other", 1, List.of())));
    modern("writer").put("Rows", "k", "a=1", 1);
  }

  @AfterAll
  void stop() {
    node.close();
  }

  /** Sets the keyspace before it logs in, as Hector and pycassa do. */
  private ModernClient modern(String user) {
    ModernClient client = new ModernClient(node.connect(true), "Shop");
    if (user != null) {
      client.call(new ModernCall.Login(AuthenticationRequest.of(user, "pw")));
    }
    return client;
  }

  private ThriftClient connectionFor(Call<?> call, String user) {
    if (call instanceof ModernCall) {
      return modern(user).connection();
    }
    ThriftClient classic = node.connect(false);
    if (user != null) {
      classic.call(
          new ClassicCall.Login(
              user.equals("stranger") ? "Other" : "Shop", AuthenticationRequest.of(user, "pw")));
    } else {
      classic.call(new ClassicCall.GetStringProperty("version"));
    }
    return classic;
  }

  private void assertOnlyFor(List<Call<?>> calls, String... allowed) {
    for (String user : Arrays.asList(null, "admin", "writer", "reader", "clerk", "stranger")) {
      for (Call<?> call : calls) {
        boolean describes = call.type().name().equals("describe_keyspace");
        try (ThriftClient client = connectionFor(call, user)) {
          if (Arrays.asList(allowed).contains(user) || (describes && "admin".equals(user))) {
            client.call(call);
          } else {
            String why =
                assertThrows(ThriftException.class, () -> client.call(call), user + ": " + call)
                    .why();
            assertTrue(why.contains(user == null ? "not logged in" : "no permission"), why);
          }
        }
      }
    }
  }

  @Test
  void everyReadNeedsReadAccess() {
    assertOnlyFor(READS, "writer", "reader", "clerk");
  }

  @Test
  void everyWriteNeedsWriteAccess() {
    assertOnlyFor(WRITES, "writer", "clerk");
  }

  @Test
  void accessToOneFamilyOpensNeitherOthersNorTheSchema() {
    assertOnlyFor(KEYSPACE_WRITES, "writer");
  }

  @Test
  void changingKeyspacesIsAPermissionOfItsOwn() {
    assertOnlyFor(KEYSPACE_CHANGES, "admin");
  }

  @Test
  void aCfDefIsCheckedAgainstItsOwnKeyspace() {
    assertInvalid(
        "no permission",
        () ->
            modern("writer")
                .call(new ModernCall.SystemAddColumnFamily(CfDef.of("Other", "Planted"))));
  }

  @Test
  void listingsShowOnlyPermittedKeyspaces() {
    assertEquals(
        List.of("Other", "system"),
        modern("stranger").call(new ModernCall.DescribeKeyspaces()).stream()
            .map(KsDef::name)
            .toList());
    Call<List<String>> keyspaces = new ClassicCall.GetStringListProperty("keyspaces");
    assertEquals(List.of("Shop", "system"), connectionFor(keyspaces, "reader").call(keyspaces));
    Call<String> file = new ClassicCall.GetStringProperty("config file");
    assertFault(Fault.APPLICATION, () -> connectionFor(file, null).call(file));
  }

  @Test
  void aClassicClientFindsItsKeyspaceBeforeItLogsIn() {
    assertEquals(
        List.of("Other", "Shop", "system"),
        node.connect(false).call(new ClassicCall.GetStringListProperty("keyspaces")));
  }

  @Test
  void eachKeyspaceKeepsTheUserOfItsLastClassicLogin() {
    ThriftClient classic = node.connect(false);
    Call<?> insert = new ClassicCall.Insert("Shop", KEY, PATH, text("1"), 1, ONE);
    classic.call(new ClassicCall.Login("Shop", AuthenticationRequest.of("writer", "pw")));
    classic.call(new ClassicCall.Login("Other", AuthenticationRequest.of("stranger", "pw")));
    classic.call(insert);
    assertEquals(
        Set.of("Other", "Shop", "system"), classic.call(new ClassicCall.DescribeKeyspaces()));

    classic.call(new ClassicCall.Login("Shop", AuthenticationRequest.of("reader", "pw")));
    assertInvalid("reader has no permission", () -> classic.call(insert));
    classic.call(new ModernCall.Login(AuthenticationRequest.of("stranger", "pw")));
    assertInvalid(
        "stranger has no permission",
        () -> classic.call(new ClassicCall.Get("Shop", KEY, PATH, ONE)));
  }

  @Test
  void aFailedLoginGrantsNothing() {
    ThriftClient classic = node.connect(false);
    assertFault(
        Fault.AUTHENTICATION,
        () ->
            classic.call(
                new ClassicCall.Login("Shop", AuthenticationRequest.of("reader", "wrong"))));
    assertFault(
        Fault.AUTHORIZATION,
        () ->
            classic.call(new ClassicCall.Login("Other", AuthenticationRequest.of("reader", "pw"))));
    assertInvalid("not logged in", () -> classic.call(new ClassicCall.Get("Shop", KEY, PATH, ONE)));
  }
}
