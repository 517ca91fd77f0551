package org.thriftstore.clients.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.datastax.driver.core.Cluster;
import com.datastax.driver.core.ColumnMetadata;
import com.datastax.driver.core.DataType;
import com.datastax.driver.core.PreparedStatement;
import com.datastax.driver.core.ProtocolOptions;
import com.datastax.driver.core.QueryTrace;
import com.datastax.driver.core.Row;
import com.datastax.driver.core.Session;
import com.datastax.driver.core.SimpleStatement;
import com.datastax.driver.core.TableMetadata;
import com.datastax.driver.core.exceptions.AlreadyExistsException;
import com.datastax.driver.core.exceptions.InvalidQueryException;
import com.datastax.driver.core.exceptions.SyntaxError;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Only what all three drivers have. They close in different words, so they end with the JVM. */
class DriverTest {
  private static Cluster cluster;
  private static Session session;

  @BeforeAll
  static void connect() {
    cluster = builder().build();
    session = cluster.connect();
    if (cluster.getMetadata().getKeyspace("driver") != null) {
      session.execute("DROP KEYSPACE driver");
    }
    session.execute(
        "CREATE KEYSPACE driver WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    session.execute("USE driver");
    session.execute(
        "CREATE TABLE posts (author text, at timestamp, body text, tags set<text>, votes map<text, int>,"
            + " edits list<timestamp>, PRIMARY KEY (author, at)) WITH CLUSTERING ORDER BY (at DESC)");
  }

  private static Cluster.Builder builder() {
    return Cluster.builder()
        .addContactPoint("127.0.0.1")
        .withPort(Integer.getInteger("native.port", 9042))
        .withoutMetrics();
  }

  @Test
  void readsTheSchema() {
    TableMetadata posts = cluster.getMetadata().getKeyspace("driver").getTable("posts");
    assertEquals(
        List.of("author", "at"),
        posts.getPrimaryKey().stream().map(ColumnMetadata::getName).toList());
    assertEquals(DataType.timestamp(), posts.getColumn("at").getType());
    assertEquals(
        DataType.map(DataType.text(), DataType.cint()), posts.getColumn("votes").getType());
    assertNotNull(posts.getOptions());
    assertTrue(posts.getOptions().getReplicateOnWrite());
    assertTrue(posts.exportAsString().contains("DESC"), posts.exportAsString());
  }

  @Test
  void bindsAndReadsCollections() {
    PreparedStatement insert =
        session.prepare(
            "INSERT INTO posts (author, at, tags, votes, edits) VALUES (?, ?, ?, ?, ?)");
    Date at = new Date(1_356_998_400_000L);
    session.execute(insert.bind("ann", at, Set.of("a", "b"), Map.of("bob", 2), List.of(at, at)));
    Row row =
        session.execute(session.prepare("SELECT * FROM posts WHERE author = ?").bind("ann")).one();
    assertEquals(at, row.getDate("at"));
    assertEquals(Set.of("a", "b"), row.getSet("tags", String.class));
    assertEquals(Map.of("bob", 2), row.getMap("votes", String.class, Integer.class));
    assertEquals(List.of(at, at), row.getList("edits", Date.class));
    assertTrue(row.isNull("body"));
  }

  /** The drivers that can page do so by 5,000 rows. */
  @Test
  void readsALongResult() {
    StringBuilder batch = new StringBuilder("BEGIN UNLOGGED BATCH ");
    for (int at = 0; at < 5100; at++) {
      batch.append("INSERT INTO posts (author, at) VALUES ('many', ").append(at).append(") ");
    }
    session.execute(batch + "APPLY BATCH");
    assertEquals(5100, session.execute("SELECT at FROM posts WHERE author = 'many'").all().size());
  }

  @Test
  void compressesInEachWayThatItKnows() {
    for (ProtocolOptions.Compression compression : ProtocolOptions.Compression.values()) {
      Session other = builder().withCompression(compression).build().connect("driver");
      String body = compression.name().repeat(20_000);
      other.execute(
          other.prepare("INSERT INTO posts (author, at, body) VALUES ('zip', 0, ?)").bind(body));
      assertEquals(
          body, other.execute("SELECT body FROM posts WHERE author = 'zip'").one().getString(0));
    }
  }

  @Test
  void hearsOfAnotherClientsTable() throws InterruptedException {
    builder().build().connect("driver").execute("CREATE TABLE heard (k int PRIMARY KEY)");
    for (int waited = 0; waited < 1200 && heard() == null; waited++) {
      Thread.sleep(50);
    }
    assertNotNull(heard());
  }

  private static TableMetadata heard() {
    return cluster.getMetadata().getKeyspace("driver").getTable("heard");
  }

  @Test
  void fetchesATrace() {
    String query = "SELECT * FROM posts WHERE author = 'nobody'";
    QueryTrace trace =
        session
            .execute(new SimpleStatement(query).enableTracing())
            .getExecutionInfo()
            .getQueryTrace();
    assertEquals(query, trace.getParameters().get("query"));
    assertFalse(trace.getEvents().isEmpty());
  }

  @Test
  void tellsErrorsApart() {
    assertThrows(SyntaxError.class, () -> session.execute("SELEC"));
    assertThrows(InvalidQueryException.class, () -> session.execute("SELECT * FROM absent"));
    assertThrows(
        AlreadyExistsException.class,
        () -> session.execute("CREATE TABLE posts (k int PRIMARY KEY)"));
  }
}
