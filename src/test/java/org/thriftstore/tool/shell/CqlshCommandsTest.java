package org.thriftstore.tool.shell;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.TestServer;

class CqlshCommandsTest {
  private static final String COLUMNS =
      "(k int, c int, s text static, v text, w timestamp, m map<text, int>, PRIMARY KEY (k, c))";

  private static TestServer server;

  @TempDir Path directory;

  @BeforeAll
  static void start() {
    server = TestServer.start("<Storage><CommitLogSync>periodic</CommitLogSync></Storage>");
    Scripts.run(server.hostAndPort(), "create keyspace k");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private List<String> run(String script) {
    List<String> lines =
        Scripts.run(server.hostAndPort(), "use k; " + script.replace("DIR", directory.toString()));
    return lines.subList(1, lines.size());
  }

  private void assertRefused(String cause, String script) {
    String message = assertThrows(OperatorException.class, () -> run(script)).getMessage();
    assertTrue(message.contains(cause), message);
  }

  @Test
  void consistencyAndSourceEndWithTheirLines() throws IOException {
    Files.writeString(directory.resolve("inner.cql"), "\uFEFFCONSISTENCY QUORUM\r\nPAGING OFF\r\n");
    Files.writeString(
        directory.resolve("loop.cql"), "SOURCE '" + directory.resolve("loop.cql") + "'");

    assertEquals(
        List.of(
            "Consistency level set to QUORUM.",
            "Results are not paged.",
            "Current consistency level is QUORUM."),
        run("SOURCE 'DIR/inner.cql' -- the level\nconsistency;"));
    assertRefused("nested deeper than the limit", "SOURCE 'DIR/loop.cql'");
    assertRefused("there is no such file", "SOURCE 'DIR/gone.cql'");
  }

  @Test
  void aTableComesBackFromItsCsvFile() {
    String many =
        IntStream.range(0, 1100)
            .mapToObj(i -> "INSERT INTO a (k, c) VALUES (%d, %d);".formatted(10 + i % 3, i))
            .collect(joining(" "));
    run(
        """
        CREATE TABLE a %s; CREATE TABLE b %1$s; BEGIN UNLOGGED BATCH %s APPLY BATCH;
        INSERT INTO a (k, c, v, w, m) VALUES (1, 1, 'a, "b" \\n C:\\', 1234567890123, {'it''s': 1, '\\': 2});
        INSERT INTO a (k, c, v) VALUES (1, 2, ''); INSERT INTO a (k, c, v) VALUES (1, 3, ' two
        lines '); INSERT INTO a (k, s) VALUES (2, 'alone');
        """
            .formatted(COLUMNS, many));

    for (String options :
        List.of(
            "", " WITH HEADER = true AND DELIMITER = '|' AND NULL = 'none' AND ESCAPE = '\"'")) {
      assertEquals(List.of("1104 rows exported."), run("COPY k.a TO 'DIR/a.csv'" + options));
      assertEquals(
          List.of("1104 rows imported."),
          run("TRUNCATE b; COPY b FROM 'DIR/a.csv'" + options).subList(1, 2));
      assertEquals(run("SELECT * FROM a"), run("SELECT * FROM b"));
    }
  }

  @Test
  void dataMayFollowInTheScript() {
    run(
        "CREATE TABLE hits (page text PRIMARY KEY, n counter);\nCOPY hits (page, n) FROM STDIN;\n\"a;\"\"b\",2\n\"a;\"\"b\",3\n\\.\n");

    assertEquals(List.of("5,\"a;\"\"b\""), run("COPY hits (n, page) TO STDOUT WITH ESCAPE = '\"'"));
    assertRefused("line 5:", "\nCOPY hits FROM STDIN;\nc,1\n\\.\nnonsense;");
  }

  @Test
  void aFieldIsNeverMoreThanOneValue() {
    run("CREATE TABLE c (k int PRIMARY KEY, l list<int>)");
    String copy = "COPY c FROM STDIN WITH DELIMITER = '|';\n1|[1]\n";

    assertRefused(
        "Record 2: '[2]) USING TTL 1 --' is not a value of list<int>",
        copy + "2|[2]) USING TTL 1 --");
    assertRefused("is not a value of int", copy + "2, 3|[2]");
    assertRefused("it has 1 fields, not 2. The 1 rows before it were imported", copy + "2");
    assertRefused("does not support the option MAXROWS", "COPY c FROM STDIN WITH MAXROWS = 1");
  }
}
