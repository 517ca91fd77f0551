package org.thriftstore.tool.transfer.dump;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.shell.Scripts;
import org.thriftstore.tool.shell.Shell;
import org.thriftstore.tool.transfer.Loader;
import org.thriftstore.tool.transfer.Transfers;

/** The dumps are in the shapes that each release writes, with ' in place of ". */
class DumpImporterTest {
  private static final String SHARD = "540d58e004d611f2a22a4d68ff3ad20d0000000000000002";
  private static final String SEVEN = "00010000" + SHARD + "0000000000000007";
  private static final String FIVE =
      "00018000" + SHARD + "0000000000000008" + SHARD + "fffffffffffffffd";

  private static TestServer server;

  @TempDir Path directory;
  private Transfers transfers;

  @BeforeAll
  static void start() {
    server = TestServer.start("<Storage/>");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void prepare() {
    transfers =
        new Transfers(directory).at(Clock.fixed(Instant.ofEpochSecond(2000), ZoneOffset.UTC));
  }

  private static void create(String statement) {
    Shell.setUp(
        server.hostAndPort(),
        ClientOptions.DEFAULT,
        Clock.systemUTC(),
        "setup",
        "drop keyspace K; create keyspace K; use K; " + statement);
  }

  private static void createTable(String attributes) {
    create(
        "create column family f with comparator = UTF8Type and key_validation_class = UTF8Type and "
            + attributes);
  }

  private void load(String release, String... dumps) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String dump : dumps) {
      files.add(
          Files.writeString(directory.resolve("dump" + files.size()), dump.replace('\'', '"')));
    }
    transfers.importDumps(Transfers.modern(server.hostAndPort()), "K.f", release, files);
  }

  private static List<String> columns(String reads) {
    return Scripts.columns(server.hostAndPort(), "use K; " + reads);
  }

  private void assertRefused(String cause, String... dumps) {
    String message = assertThrows(OperatorException.class, () -> load(null, dumps)).getMessage();
    assertTrue(message.contains(cause), message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ 'johnny': [['616765', '000000000000002a', 5, false], ['6f6c64', '4b35e021', 5, true]] }",
        "{'6a6f686e6e79': [['616765', '000000000000002a', 5, false], ['6f6c64', '', 5, true]]}",
        "{'6a6f686e6e79': [['age','42',5], ['old','4b35e021',5,'d']]}",
        "[{'key': '6a6f686e6e79','columns': [['age','42',5], ['old','4b35e021',5,'d']]}]",
        "[{'cells': [['age','42',5], ['old',1261821985,5,'d']], 'key': 'johnny'}]",
        "\uFEFF[\r\n{'key': 'johnny',\r\n 'cells': [['age','42',5], ['old',1261821985,5,'d']]}]\r\n"
      })
  void columnsAndTheirDeletionsAreReadFromEachRelease(String dump) throws IOException {
    createTable("default_validation_class = LongType");
    load(null, dump, "{'6a6f686e6e79': [['age','41',4], ['old','1',4]]}");
    assertEquals(List.of("(name=age, value=42)"), columns("get f[johnny]"));
    assertTrue(
        Scripts.run(server.hostAndPort(), "use K; list f").toString().contains("timestamp=5)"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        {'k': {'613a62': {'deletedAt': -9223372036854775808, 'subColumns':
                 [['0000000000000001', '6f6e65', 5, false], ['0000000000000002', '', 5, true]]},
               '776f726b': {'deletedAt': 5, 'subColumns': []}}}""",
        """
        {'6b': {'a:b': {'deletedAt': -9223372036854775808, 'subColumns':
                  [['1','one',5], ['2','4b35e021',5,'d']]},
                'work': {'deletedAt': 5, 'subColumns': []}}}""",
        """
        [{'key': '6b','columns': {'a:b': {'subColumns': [['1','one',5], ['2','4b35e021',5,'d']]},
          'work': {'metadata': {'deletionInfo': {'markedForDeleteAt':5,'localDeletionTime':9}},
                   'subColumns': []}}}]""",
        """
        [{'key': '6b','columns':
          [['a\\\\:b:1','one',5], ['a\\\\:b:2','4b35e021',5,'d'], ['work','work:!',5,'t',9]]}]""",
        """
        [{'key': 'k', 'cells':
          [['a\\\\:b:1','one',5], ['a\\\\:b:2','a\\\\:b:3',5,'t',9], ['work:_','work:!',5,'t',9]]}]"""
      })
  void superColumnsAndTheirDeletionsAreReadFromEachRelease(String dump) throws IOException {
    createTable(
        "column_type = Super and subcomparator = LongType and default_validation_class = UTF8Type");
    load(null, dump, "[{'key': 'k', 'cells': [['a\\\\:b:2','two',4], ['work:1','old',4]]}]");
    assertEquals(List.of("(super_column=a:b,", "(name=1, value=one))"), columns("get f[k]"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'key': '6b', 'columns': [['a:b','1',5], ['c!','2',5], ['d\\\\','3',5], ['e:_','4',5]]}]",
        "[{'key': 'k', 'cells': [['a\\\\:b','1',5], ['c!!','2',5], ['d\\\\!','3',5], ['e\\\\:_','4',5],"
            + " ['f\\\\:1','5',4], ['f\\\\:0','f\\\\:2',5,'t',9]]}]"
      })
  void aPlainNameIsEscapedOnlyFromRelease21On(String dump) throws IOException {
    createTable("default_validation_class = UTF8Type");

    load(null, dump);

    assertEquals(
        List.of(
            "(name=a:b, value=1)",
            "(name=c!, value=2)",
            "(name=d\\, value=3)",
            "(name=e:_, value=4)"),
        columns("get f[k]"));
  }

  @Test
  void aFinalUnderscoreIsAComponentAndAnEmptyNameIsARowMarker() throws IOException {
    create("CREATE TABLE f (a text, b text, c text, PRIMARY KEY ((a, b)))");
    load(null, "[{'key': 'k:_', 'cells': [['','',5]]}]");
    assertEquals(" k | _", Scripts.run(server.hostAndPort(), "use K; SELECT a, b FROM f").get(3));

    createTable("column_type = Super and subcomparator = UTF8Type");
    load(null, "[{'key': 'k', 'cells': [['a:_','01',5]]}]");
    assertEquals(List.of("(super_column=a,", "(name=_, value=01))"), columns("get f[k]"));

    load(null, "[{'key': '6b', 'columns': [['a:A','02',5], ['a:_','a:_:!',6,'t',9]]}]");
    assertEquals(List.of("(name=A, value=02)"), columns("get f[k][a]"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'key': '6b', 'columns': {'a': {'subColumns': [['n','26',5], ['t','30',5]]}}}]",
        "[{'key': '6b', 'columns': [['a:n','000000000000001a',5], ['a:t','3330',5]]}]",
        "[{'key': 'k', 'cells': [['a:t','30',5], ['a:n','26',5]]}]",
        "[{'key': 'k', 'cells': [['a:t','3330',5], ['a:n','000000000000001a',5]]}]"
      })
  void aDeclaredSubcolumnIsSpeltByItsOwnTypeOrTheDefault(String dump) throws IOException {
    createTable(
        "column_type = Super and subcomparator = UTF8Type and column_metadata ="
            + " [{column_name: n, validation_class: LongType}, {column_name: t, validation_class: UTF8Type}]");

    load(null, dump);

    assertRefused("\"3330\" may be spelt", "[{'key': 'k', 'cells': [['a:t','3330',6]]}]");
    assertEquals(List.of("(name=n, value=26)", "(name=t, value=30)"), columns("get f[k][a]"));
  }

  @Test
  void aRowThatAnOldDumpShowsAsDeletedDoesNotComeBack() throws IOException {
    createTable("default_validation_class = UTF8Type");
    String older = "{'gone': [['61', '62', 5, false]], 'kept': [['61', '62', 5, false]]}";
    String later = "{'gone': [], 'other': []}";

    assertRefused("shows the row 'gone' of K.f as deleted", older, later);
    assertRefused("'adopt' reads the SSTables", later, older);
    assertEquals(List.of(), columns("list f"));

    load(null, older, "{'other': []}");
    assertRefused("and the target has columns of it", later);
  }

  @Test
  void theKeysOfRelease06AreNotEscaped() throws IOException {
    createTable("default_validation_class = UTF8Type");
    List<String> keys =
        List.of("CORP\\tom", "\\\\host", "C:\\users\\", "say \"hi\"", "a\tb", "[x]: {y}");

    load(
        null,
        keys.stream()
            .map(key -> "  '" + key + "': [['61', '62', 5, false]]")
            .collect(joining(",\n", "{\n", "\n}\n")));

    try (Loader loader = new Loader(Transfers.modern(server.hostAndPort()), "K")) {
      keys.forEach(key -> assertEquals(1, loader.row("f", key).size(), key));
    }
    assertRefused("or escaped by a JSON tool", "{'caf\\u00e9': [['61', '62', 5, false]]}");
  }

  @Test
  void theKeysOfRelease210AreHexadecimal() throws IOException {
    createTable("default_validation_class = UTF8Type");
    String dump = "[{'key': '616c696365', 'cells': [['a\\\\:b','1',5]]}]";
    assertRefused("add --release 2.1.0", dump);
    assertThrows(OperatorException.class, () -> load("2.1", dump));
    load("2.1.0", dump);
    assertEquals(List.of("RowKey: alice", "(name=a:b, value=1)"), columns("list f"));

    create("create column family f with key_validation_class = LongType");
    load(
        null,
        "[{'key': '0000000000000010', 'cells': [['01','01',5]]}]",
        "[{'key': '20', 'cells': [['01','02',5]]}]");
    assertEquals(
        List.of("(name=01, value=01)", "(name=01, value=02)"), columns("get f[16]; get f[20]"));
  }

  @Test
  void roundedDatesAreRefused() {
    create("create column family f with comparator = DateType");
    assertRefused("add --round-dates", "{'6b': [['2012-03-04 05:06:07+0000','01',5]]}");
    assertRefused(
        "add --round-dates", "[{'key': '6b', 'cells': [['2012-03-04 05\\\\:06+0000','01',5]]}]");
  }

  @Test
  void otherFilesOfCassandraPointToAdopt() throws IOException {
    createTable("default_validation_class = UTF8Type");
    Path dump =
        Files.writeString(
            directory.resolve("dump.json"),
            "[\n  {\n    \"partition\" : {\n      \"key\" : [ \"k\" ]");
    Path data = Files.write(directory.resolve("K-f-ka-1-Data.db"), new byte[] {0, 1, 'k'});
    ThriftEndpoint target = Transfers.modern(server.hostAndPort());

    for (Path file : List.of(dump, data)) {
      for (Executable attempt :
          List.<Executable>of(
              () -> transfers.importExport(target, file),
              () -> transfers.importDumps(target, "K.f", null, List.of(file)))) {
        String message = assertThrows(OperatorException.class, attempt).getMessage();
        assertTrue(
            message.matches(".* is (an SSTable|the output of sstabledump).*'adopt .*"), message);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"IntegerType", "DecimalType"})
  void anEmptyNumberIsRead(String type) throws IOException {
    createTable("default_validation_class = " + type);
    load(null, "{'6b': [['a','empty',5]]}");
    assertEquals(List.of("(name=a, value=)"), columns("get f[k]"));
  }

  @Test
  void deletedRowsRangesAndExpiredColumnsHideOlderValues() throws IOException {
    createTable("default_validation_class = UTF8Type");
    load(
        null,
        """
        [{'key': 'gone', 'metadata': {'deletionInfo': {'markedForDeleteAt':5,'localDeletionTime':9}},
          'cells': [['new','kept',6]]},
         {'key': 'k', 'cells': [['a','b',5,'t',9], ['c','x',5,'e',900,2000], ['d','x',5,'e',900,2500]]}]
        """,
        "[{'key': 'gone', 'cells': [['a','1',4]]}, {'key': 'k', 'cells': [['b','1',4], ['c','1',4]]}]");
    assertEquals(
        List.of("(name=new, value=kept)", "(name=d, value=x, ttl=500)"),
        columns("get f[gone]; get f[k]"));
  }

  @Test
  void keysThatCouldBeOfTwoReleasesNeedTheRelease() throws IOException {
    createTable("default_validation_class = UTF8Type");
    String dump = "{'3132': [['61', '62', 5, false]]}";
    assertRefused("add --release 0.6 or --release 0.7", dump);
    load("0.6.13", dump);
    load("0.7", dump);
    assertEquals(
        List.of("(name=a, value=b)", "(name=a, value=b)"), columns("get f['3132']; get f['12']"));
  }

  @Test
  void aCounterIsTheSumOfItsShardsHoweverOftenItIsImported() throws IOException {
    createTable("default_validation_class = CounterColumnType");
    String dump =
        """
        [{'key': 'k', 'metadata': {'deletionInfo': {'markedForDeleteAt':5,'localDeletionTime':9}},
          'cells': [['a','%s',6,'c',-1], ['b','%s',6,'c',-1], ['hidden','%1$s',5,'c',-1]]}]
        """
            .formatted(SEVEN, FIVE);
    load(null, dump);
    load(null, dump);
    assertEquals(List.of("(counter=a, value=7)", "(counter=b, value=5)"), columns("get f[k]"));
    assertRefused("nodetool compact", dump, dump);
    assertRefused("already has another value", "{'6b': [['a','" + FIVE + "',7,'c',-1]]}");
  }

  @Test
  void aCqlTableGetsItsStaticColumnsAndCollections() throws IOException {
    create("CREATE TABLE f (a text, b int, s text static, m map<text, int>, PRIMARY KEY (a, b))");
    load(
        null,
        """
        [{'key': 'k', 'cells': [[':s','shared',5], ['1:','',5], ['1:m:_','1:m:!',4,'t',9],
          ['1:m:6d','00000002',5], ['2:_','2:!',5,'t',9]]}]
        """,
        "[{'key': 'k', 'cells': [['1:m:6e','00000003',3], ['2:','',3]]}]");
    assertEquals(
        List.of(" k | 1 | shared | {'m': 2}", "", "(1 row)"),
        Scripts.run(server.hostAndPort(), "use K; SELECT a, b, s, m FROM f").subList(3, 6));
  }

  @Test
  void aDumpThatIsCutOrDoesNotFitWritesNothing() {
    createTable("default_validation_class = LongType");
    String whole = "[{'key': 'k', 'cells': [['a','1',5],\n['b','2',5,'e',10,9000]]}]";
    for (int length = 0; length < whole.length(); length += 3) {
      assertRefused("is truncated", whole, whole.substring(0, length));
    }
    assertRefused("line 2: 'two' is not a value of LongType", whole.replace("'2'", "'two'"));
    assertRefused("the dump has super columns", "{'6b': {'s': {'subColumns': [['a','1',5]]}}}");
    assertRefused("the dump has counters", "{'6b': [['a','" + SEVEN + "',5,'c',-1]]}");
    assertRefused("is a Thriftstore export", "{'format':'thriftstore-export'}");
    assertRefused("is not sstable2json output at line 1", "{'format':'other'}");
    assertEquals(List.of(), columns("list f"));
  }
}
