package org.thriftstore.tool.transfer.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.tool.transfer.Transfers.modern;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.cli.Main;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;
import org.thriftstore.tool.shell.Scripts;
import org.thriftstore.tool.transfer.Loader;

/** The commands run in JVMs of their own with a 48 MB heap, which shows their memory is bounded. */
@Tag("reference")
class RealCassandraCopyTest {
  private static final int MILLION = 1_000_000;
  private static final String EQUAL = "No differences in 2,006 rows, 1,136,705 columns.";

  @TempDir Path directory;

  @ParameterizedTest
  @Timeout(600)
  @ValueSource(strings = {"1.2.19", "2.2.19"})
  void dataFromARealReleaseVerifiesEqual(String version) throws Exception {
    ReferenceCassandra cassandra =
        new ReferenceCassandra(version, directory.resolve("cassandra")).heap("1G");
    try (ServerProcess process = cassandra.start();
        TestServer copied = TestServer.start("<Storage/>");
        TestServer imported =
            TestServer.start("<Storage><Partitioner>Murmur3Partitioner</Partitioner></Storage>")) {
      HostAndPort real = HostAndPort.fromParts("127.0.0.1", cassandra.thriftAddress().getPort());
      load(modern(real));
      Object[] copy = {
        "copy", "--from", real, "--to", copied.hostAndPort(), "--checkpoint", "place", "--resume"
      };

      killWhileIn("Old.Counters", start(copy));
      killWhileIn("Old.Wide", start(copy));
      assertTrue(
          run(copy).stream().anyMatch(it -> it.matches("Old.Wide: 1 row, [\\d,]+ .*resumed")));
      assertFalse(Files.exists(directory.resolve("place")));
      assertVerifies(real, copied.hostAndPort());

      run("copy", "--from", real, "--to", copied.hostAndPort(), "--exclude", "Old.Wide");
      run("export", "--from", real, "all.jsonl");
      run("import", "--to", imported.hostAndPort(), "all.jsonl");
      assertVerifies(real, imported.hostAndPort());
      assertSameByPlainCalls(modern(real), modern(imported.hostAndPort()));

      Scripts.run(real, "drop keyspace Old");
      run("copy", "--from", imported.hostAndPort(), "--to", real, "--exclude", "Old.Wide");
      run("verify", "--from", imported.hostAndPort(), "--to", real, "--exclude", "Old.Wide");
      process.kill();
    }
  }

  private static void load(ThriftEndpoint real) {
    String supers = "comparator = LongType and column_type = Super and subcomparator = LongType";
    String counters = " and default_validation_class = CounterColumnType";
    Scripts.run(
        real.address(),
        """
        create keyspace Old; use Old;
        create column family Wide with comparator = LongType;
        create column family Narrow with comparator = LongType and column_metadata =
          [{column_name: 1, validation_class: UTF8Type, index_type: KEYS}];
        create column family Supers with %s;
        create column family Counters with comparator = LongType %s;
        create column family SuperCounters with %1$s %2$s;
        CREATE TABLE notes (a text, b int, c text, PRIMARY KEY (a, b));
        INSERT INTO notes (a, b, c) VALUES ('a', 1, 'c');
        INSERT INTO notes (a, b, c) VALUES ('a', 2, 'c') USING TTL 86400;
        set Narrow[00][1] = 'expires' with ttl = 86400; set Narrow[01][1] = gone; del Narrow[01];
        """
            .formatted(supers, counters));
    try (Loader loader = new Loader(real, "Old")) {
      loader.fill("Wide", "wide", MILLION, Loader::plain);
      for (int row = 0; row < 2000; row++) {
        loader.fill("Narrow", "row" + row, 3, Loader::plain);
      }
      loader.fill("Supers", "row", 30_000, i -> Loader.inSuper(i / 3, Loader.column(i)));
      loader.fill("Supers", "row", 50_000, i -> Loader.inSuper(-1, Loader.column(i)));
      loader.fill("Counters", "row", 50_000, Loader::counter);
      loader.fill("SuperCounters", "row", 700, Loader::superCounter);
    }
  }

  private static void assertSameByPlainCalls(ThriftEndpoint real, ThriftEndpoint ours) {
    SlicePredicate end = SlicePredicate.range(Bytes.EMPTY, Bytes.EMPTY, true, 5000);
    try (Loader expected = new Loader(real, "Old");
        Loader actual = new Loader(ours, "Old")) {
      assertEquals(expected.slice("Wide", "wide", end), actual.slice("Wide", "wide", end));
      for (String table : List.of("Supers", "Counters", "SuperCounters")) {
        assertEquals(expected.row(table, "row"), actual.row(table, "row"));
      }
    }
    assertEquals(
        MILLION + " cells", Scripts.run(ours.address(), "use Old; count Wide[utf8(wide)]").get(1));
  }

  private void assertVerifies(HostAndPort from, HostAndPort to) throws Exception {
    List<String> printed = run("verify", "--from", from, "--to", to);
    assertEquals(EQUAL, printed.get(printed.size() - 1));
  }

  private void killWhileIn(String table, Process copy) throws Exception {
    Path checkpoint = directory.resolve("place");
    String passedABatch = ".*\"" + table + "\":\\[\\{\"last\":\\{\"key\":\"\\w.*";
    while (!Files.exists(checkpoint) || !Files.readString(checkpoint).matches(passedABatch)) {
      assertTrue(copy.isAlive(), Files.readString(directory.resolve("output")));
      Thread.sleep(10);
    }
    copy.destroyForcibly().waitFor();
  }

  private List<String> run(Object... arguments) throws Exception {
    int status = start(arguments).waitFor();
    List<String> printed = Files.readAllLines(directory.resolve("output"));
    assertEquals(0, status, String.join("\n", printed));
    return printed;
  }

  private Process start(Object... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-Xmx48m", "-cp", System.getProperty("java.class.path"), Main.class.getName()));
    for (Object argument : arguments) {
      command.add(argument.toString());
    }
    return new ProcessBuilder(command)
        .directory(directory.toFile())
        .redirectErrorStream(true)
        .redirectOutput(directory.resolve("output").toFile())
        .start();
  }
}
