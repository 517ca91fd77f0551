package org.thriftstore.cql;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;

/**
 * Compares CQL with real Cassandra 2.2.19. The property {@code histories} sets how many are run.
 */
@Tag("reference")
class RealCassandraTest {
  private static final int STATEMENTS_PER_HISTORY = 2000;

  private static ReferenceCassandra cassandra;
  private static ServerProcess process;
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path directory) {
    cassandra = new ReferenceCassandra("2.2.19", directory);
    process = cassandra.start();
    server = TestServer.start("<Storage/>", new Overrides().nativePort(0), Clock.systemUTC());
  }

  @AfterAll
  static void stop() {
    process.kill();
    server.close();
  }

  static List<String> scripts() {
    return Script.AS_IN_CASSANDRA;
  }

  static LongStream seeds() {
    return LongStream.rangeClosed(1, Long.getLong("histories", 3));
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void cassandraGivesTheAnswersThatTheScriptsExpect(String name) throws IOException {
    try (ScriptConnection real = connectToCassandra()) {
      assertEquals(List.of(), Script.load(name).differencesOn(real, RealCassandraTest::awaitIndex));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomHistoryGivesTheSameAnswers(long seed) {
    try (ScriptConnection real = connectToCassandra().inNewKeyspace("history" + seed);
        ScriptConnection ours =
            new ScriptConnection(server.connect()).inNewKeyspace("history" + seed)) {
      for (String definition : RandomHistory.SCHEMA) {
        real.execute(definition);
        ours.execute(definition);
      }
      RandomHistory history = new RandomHistory(seed);
      for (int step = 0; step < STATEMENTS_PER_HISTORY; step++) {
        String statement = history.next();
        assertEquals(real.answer(statement), ours.answer(statement), step + ": " + statement);
      }
    }
  }

  /** Over Thrift, Cassandra 2.2 gets frozen collections wrong. */
  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomHistoryOfTheNewerTypesGivesTheSameBytes(long seed) {
    List<String> setUp =
        Lists.newArrayList(
            "CREATE KEYSPACE typed%d WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}"
                .formatted(seed),
            "USE typed" + seed);
    setUp.addAll(TypedHistory.schema());
    try (DriverConnection real = new DriverConnection(cassandra.nativeAddress());
        DriverConnection ours = new DriverConnection(server.nativeAddress())) {
      setUp.forEach(real::execute);
      setUp.forEach(ours::execute);
      TypedHistory history = new TypedHistory(seed);
      for (int step = 0; step < STATEMENTS_PER_HISTORY; step++) {
        String statement = history.next();
        assertEquals(real.answer(statement), ours.answer(statement), step + ": " + statement);
      }
    }
  }

  private static ScriptConnection connectToCassandra() {
    return new ScriptConnection(ThriftClient.open(cassandra.thriftAddress()));
  }

  /** Cassandra fills a new index in the background. */
  private static void awaitIndex(String statement) {
    if (statement.startsWith("CREATE INDEX")) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
    }
  }
}
