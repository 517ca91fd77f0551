package org.thriftstore.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.store.Threads;
import org.thriftstore.tool.client.ConnectionException;
import org.thriftstore.tool.client.ThriftClient;

/**
 * Kills the real server under concurrent writes. A writer's step n adds two columns, deletes an
 * earlier one and adds one to a counter, so the counter says exactly what its rows must hold.
 */
class KillTest {
  private static final int WRITERS = 4;
  private static final int STEPS_PER_ROW = 100;
  private static final int MAX_STEPS_PER_ROUND = 100_000;
  private static final Bytes HITS = utf8("hits");

  @TempDir Path directory;

  private final long[] acknowledged = new long[WRITERS];

  @ParameterizedTest
  @ValueSource(strings = {"batch", "periodic"})
  void everyAcknowledgedWriteSurvivesAKill(String sync) throws Exception {
    killRepeatedly(sync, 4);
  }

  @Tag("soak")
  @ParameterizedTest
  @ValueSource(strings = {"batch", "periodic"})
  void everyAcknowledgedWriteSurvivesAHundredKills(String sync) throws Exception {
    killRepeatedly(sync, 100);
  }

  @Test
  void eightClientsAddingAThousandEachReadEightThousandAfterAKill() throws Exception {
    try (ChildServer server = ChildServer.start(directory, configuration("batch"))) {
      Threads.run(
          8,
          thread -> {
            try (ThriftClient client = connect(server)) {
              for (int i = 0; i < 1000; i++) {
                client.call(
                    new ModernCall.Add(
                        utf8("page"),
                        new ColumnParent("Counters"),
                        new CounterColumn(HITS, 1),
                        ONE));
              }
            }
          });
      server.kill();
      server.start();
      try (ThriftClient client = connect(server)) {
        assertEquals(8000, count(client, utf8("page")));
      }
    }
  }

  private void killRepeatedly(String sync, int kills) throws Exception {
    Random random = new Random(1);
    try (ChildServer server = ChildServer.start(directory, configuration(sync))) {
      for (int round = 0; round < kills; round++) {
        long[] before = acknowledged.clone();
        int stepsBeforeKill = 1 + random.nextInt(1500);
        server.killAmid(
            WRITERS, stepsBeforeKill, (writer, steps) -> writeUntilKilled(server, writer, steps));
        server.start();
        check(server, round + 1 == kills ? new long[WRITERS] : before);
      }
      System.out.printf(
          "%d kills under %s sync: all %d acknowledged writes found%n",
          kills, sync, Arrays.stream(acknowledged).sum());
    }
  }

  private void writeUntilKilled(ChildServer server, int writer, Semaphore steps) {
    try (ThriftClient client = connect(server)) {
      for (int i = 0; i < MAX_STEPS_PER_ROUND; i++) {
        long step = acknowledged[writer];
        List<Mutation> columns =
            new ArrayList<>(
                List.of(Mutation.of(column(step, "kept")), Mutation.of(column(step, "newest"))));
        if (step % STEPS_PER_ROW > 0) {
          columns.add(
              Mutation.of(
                  new Deletion(
                      step,
                      null,
                      SlicePredicate.names(List.of(column(step - 1, "newest").name())))));
        }
        List<Mutation> increment =
            List.of(Mutation.of(ColumnOrSuperColumn.of(new CounterColumn(HITS, 1))));
        client.call(
            new ModernCall.BatchMutate(
                Map.of(
                    rowOf(writer, step),
                    Map.of("Rows", columns),
                    utf8("writer" + writer),
                    Map.of("Counters", increment)),
                ONE));
        acknowledged[writer]++;
        steps.release();
      }
    } catch (ConnectionException killed) {
      // The step under way is now in doubt, and the check allows for either outcome.
    }
  }

  private void check(ChildServer server, long[] fromSteps) {
    try (ThriftClient client = connect(server)) {
      for (int writer = 0; writer < WRITERS; writer++) {
        long steps = count(client, utf8("writer" + writer));
        assertTrue(
            steps == acknowledged[writer] || steps == acknowledged[writer] + 1,
            steps + " steps, of which " + acknowledged[writer] + " were acknowledged");
        acknowledged[writer] = steps;
        for (long first = fromSteps[writer] / STEPS_PER_ROW * STEPS_PER_ROW;
            first <= steps;
            first += STEPS_PER_ROW) {
          assertEquals(
              expectedRow(first, Math.min(steps, first + STEPS_PER_ROW)),
              read(client, "Rows", rowOf(writer, first)).stream()
                  .map(ColumnOrSuperColumn::column)
                  .toList());
        }
      }
    }
  }

  private static List<Column> expectedRow(long firstStep, long endStep) {
    List<Column> columns = new ArrayList<>();
    for (long step = firstStep; step < endStep; step++) {
      columns.add(column(step, "kept"));
    }
    if (endStep > firstStep) {
      columns.add(column(endStep - 1, "newest"));
    }
    return columns;
  }

  private static Column column(long step, String kind) {
    return new Column(
        utf8((1_000_000_000 + step) + kind), utf8(("value " + step).repeat(80)), step);
  }

  private static Bytes rowOf(int writer, long step) {
    return utf8(writer + "-" + step / STEPS_PER_ROW);
  }

  private static long count(ThriftClient client, Bytes key) {
    return read(client, "Counters", key).stream()
        .mapToLong(found -> found.counterColumn().value())
        .sum();
  }

  private static List<ColumnOrSuperColumn> read(ThriftClient client, String table, Bytes key) {
    return client.call(
        new ModernCall.GetSlice(key, new ColumnParent(table), SlicePredicate.first(1000), ONE));
  }

  private static ThriftClient connect(ChildServer server) {
    ThriftClient client = server.connect();
    client.call(new ModernCall.SetKeyspace("Kills"));
    return client;
  }

  /** The memtable is small, so that kills land in flushes and compactions too. */
  private static String configuration(String sync) {
    return """
        <Storage>
          <Keyspaces>
            <Keyspace Name="Kills">
              <ColumnFamily Name="Rows"/>
              <ColumnFamily Name="Counters" DefaultValidationClass="CounterColumnType"/>
            </Keyspace>
          </Keyspaces>
          <CommitLogSync>%s</CommitLogSync>
          <CommitLogSyncPeriodInMS>10000</CommitLogSyncPeriodInMS>
          <MemtableTotalSpaceInMB>1</MemtableTotalSpaceInMB>
        </Storage>
        """
        .formatted(sync);
  }
}
