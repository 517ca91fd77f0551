package org.thriftstore.tool.shell;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementSplitterTest {
  private static List<ShellStatement> split(String script) {
    StatementSplitter splitter = new StatementSplitter();
    List<ShellStatement> statements = new ArrayList<>();
    script.lines().forEach(line -> statements.addAll(splitter.add(line)));
    splitter.finish().ifPresent(statements::add);
    return statements;
  }

  @Test
  void commentsAndEmptyStatementsAreLeftOut() {
    assertEquals(
        List.of(new ShellStatement("use A", 4), new ShellStatement("list   B", 5)),
        split("\uFEFF-- one;\n# it's two\n/* three;\n*/ use A;; // four\nlist /* ; */ B"));
  }

  @Test
  void onlyCassandraCliEscapesWithABackslash() {
    assertEquals(
        List.of(
            new ShellStatement("set A[k][c] = 'a\\'; -- b'", 1),
            new ShellStatement("INSERT INTO a (k) VALUES ('C:\\')", 1),
            new ShellStatement("SELECT \"a;b\" FROM a WHERE k = 'it'';s'", 2)),
        split(
            "set A[k][c] = 'a\\'; -- b'; INSERT INTO a (k) VALUES ('C:\\');\n"
                + "SELECT \"a;b\" FROM a WHERE k = 'it'';s';"));
  }

  @Test
  void aBatchIsOneStatement() {
    String batch = "begin unlogged batch\ndelete from a where k = 'apply batch';\napply  batch";
    assertEquals(
        List.of(new ShellStatement(batch, 1), new ShellStatement("quit", 3)),
        split(batch + "; quit;"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE users SET a = 1",
        "update keyspaces set a = 1",
        "create keyspace a with replication = {",
        "create keyspace a with durable_writes = false and replication={",
        "CREATE KEYSPACE IF NOT EXISTS a",
        "drop keyspace if exists a",
        "drop keyspace \"A\"",
        "create columnfamily a (k int primary key)",
        "create index on a (b)",
        "drop index by_age",
        "truncate table a",
        "truncate shop.a"
      })
  void cqlIsToldByItsFirstWords(String statement) {
    assertTrue(ShellStatement.isCql(statement));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "update  keyspace A",
        "UPDATE COLUMN\nFAMILY A",
        "create keyspace replication",
        "create keyspace A with replication_factor = 1",
        "create keyspace iffy",
        "drop index on A.b",
        "drop column family table",
        "truncate table",
        "list users"
      })
  void theRestIsCassandraCli(String statement) {
    assertFalse(ShellStatement.isCql(statement));
  }
}
