package org.thriftstore.tool.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.server.TestServer;
import org.thriftstore.store.mapdb.disk.LocalDisk;
import org.thriftstore.store.mapdb.snapshot.Snapshots;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;

class BenchmarkTest {
  private static final String CLASSIC_SCHEMA =
      """
      <Storage>
        <Keyspaces><Keyspace Name="ThriftstoreBench"><ColumnFamily Name="Wide" CompareWith="BytesType"/></Keyspace></Keyspaces>
      </Storage>
      """;
  private static final BenchPlan PLAN =
      new BenchPlan(
          EnumSet.allOf(Workload.class), 2, 45, 130, 50, 40, Duration.ZERO, Duration.ofMillis(100));

  private static ThriftEndpoint endpoint(TestServer server, Generation generation) {
    return new ThriftEndpoint(
        server.hostAndPort(), ClientOptions.DEFAULT, Set.of(generation), true);
  }

  private static Benchmark benchmark(ThriftEndpoint endpoint) {
    return new Benchmark(endpoint, PLAN, new PrintWriter(new StringWriter()), Clock.systemUTC());
  }

  @ParameterizedTest
  @EnumSource
  void everyWorkloadThatAGenerationHasIsMeasuredAndNoSnapshotIsLeft(Generation generation)
      throws IOException {
    try (TestServer server = TestServer.start(CLASSIC_SCHEMA)) {
      String report = benchmark(endpoint(server, generation)).run();
      for (Workload workload : Workload.values()) {
        assertEquals(
            generation == Generation.MODERN || !workload.needsModernServer(),
            report.contains("| " + workload.title() + " "),
            report);
      }
      assertEquals(List.of(), new Snapshots(new LocalDisk(), server.dataDirectory()).list());
    }
  }

  @Test
  void aClassicServerWithoutTheKeyspaceIsToldWhatToAdd() {
    try (TestServer server = TestServer.start("<Storage/>")) {
      String message =
          assertThrows(
                  OperatorException.class, benchmark(endpoint(server, Generation.CLASSIC))::run)
              .getMessage();
      server.restart(
          "<Storage><Keyspaces>"
              + message.substring(message.indexOf('<'))
              + "</Keyspaces></Storage>");
      try (ThriftClient client = server.connect()) {
        assertEquals(
            Set.of("Wide"),
            client.call(new ClassicCall.DescribeKeyspace("ThriftstoreBench")).keySet());
      }
    }
  }

  @Test
  void missingColumnsAndWrongValuesStopEveryRead() {
    Dataset dataset = new Dataset(PLAN);
    Calls calls = new Calls(Generation.MODERN);
    try (TestServer server = TestServer.start("<Storage/>")) {
      ThriftEndpoint endpoint = endpoint(server, Generation.MODERN);
      new BenchKeyspace(endpoint).create();
      Benchmark benchmark = benchmark(endpoint);
      assertWrongAnswers(benchmark);
      benchmark.load();
      try (ThriftClient client = endpoint.connect(Calls.KEYSPACE)) {
        for (int row = 0; row < PLAN.rows(); row++) {
          for (String table : List.of(Calls.WIDE, Calls.INDEXED, Calls.RECORDS)) {
            calls.batch(
                client,
                table,
                Dataset.label(row),
                PLAN.columns(),
                dataset.cells(row + 1, 0, Long.MAX_VALUE));
          }
        }
      }
      assertWrongAnswers(benchmark);
    }
  }

  private static void assertWrongAnswers(Benchmark benchmark) {
    for (Workload workload :
        Iterables.concat(PLAN.workloads(Workload.Group.WIDE_READS), List.of(Workload.RECORD))) {
      String message =
          assertThrows(OperatorException.class, () -> benchmark.measure(List.of(workload)))
              .getMessage();
      assertTrue(message.startsWith("The server gave a wrong answer"), message);
    }
  }

  @Test
  void aLoadRepeatsACallThatTheServerCouldNotTakeAndGivesUpOnOneThatItNeverTakes() {
    try (TestServer server = TestServer.start("<Storage/>")) {
      ThriftEndpoint endpoint = endpoint(server, Generation.MODERN);
      new BenchKeyspace(endpoint).create();
      Loader loader = new Loader(endpoint, 3, new PrintWriter(new StringWriter()));
      Set<Long> refused = ConcurrentHashMap.newKeySet();
      Set<Long> taken = ConcurrentHashMap.newKeySet();
      Measurement result =
          loader.load(
              "",
              50,
              (client, number) -> {
                if (refused.add(number)) {
                  throw new ThriftException(Fault.TIMED_OUT, "busy");
                }
                taken.add(number);
              });
      assertEquals(50, taken.size());
      assertEquals(50, result.failedCalls());
      assertThrows(
          OperatorException.class,
          () ->
              loader.load(
                  "",
                  1,
                  (client, number) -> {
                    throw new ThriftException(Fault.UNAVAILABLE, "down");
                  }));
    }
  }

  @Test
  void eachRatioIsToThePeerThatIsBetterAtThatFigure() {
    assertEquals(
        """
        | Calls a second |  ours | old |   new | To the better peer |
        | -------------- | ----: | --: | ----: | -----------------: |
        | get            | 4,000 | 500 | 1,000 |              4.00x |

        | p50 / p99, ms |          ours |           old |           new | p99 to the better peer |
        | ------------- | ------------: | ------------: | ------------: | ---------------------: |
        | get           | 1.000 / 2.000 | 1.000 / 4.000 | 1.000 / 8.000 |                  0.50x |

        | Less is better | ours |  old |  new | To the better peer |
        | -------------- | ---: | ---: | ---: | -----------------: |
        | drop, ms       |  3.0 | 30.0 | 12.0 |              0.25x |
        """,
        Reports.ofComparison(
            card("ours", 4000, 2, 3), List.of(card("old", 500, 4, 30), card("new", 1000, 8, 12))));
  }

  private static Scorecard card(String server, double rate, int p99Millis, double dropMillis) {
    return new Scorecard(
        server,
        Map.of("get", new Measurement(rate, Duration.ofMillis(1), Duration.ofMillis(p99Millis), 0)),
        Map.of("drop, ms", dropMillis));
  }
}
