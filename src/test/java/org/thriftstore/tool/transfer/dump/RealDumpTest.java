package org.thriftstore.tool.transfer.dump;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;
import org.thriftstore.tool.shell.Scripts;
import org.thriftstore.tool.transfer.Loader;
import org.thriftstore.tool.transfer.Transfers;

/**
 * Imports what a release's own sstable2json prints, and compares it with that release's answers.
 */
@Tag("reference")
class RealDumpTest {
  private static final List<String> FAMILIES = List.of("Prices", "Supers", "Counts", "events");

  /** Without durable writes, a clean stop flushes the keyspace. */
  private static final String FIRST =
      """
      create keyspace Old with durable_writes = false; use Old;
      create column family Prices with comparator = UTF8Type and key_validation_class = UTF8Type
        and default_validation_class = DecimalType;
      create column family Supers with column_type = Super and comparator = UTF8Type
        and subcomparator = UTF8Type and key_validation_class = UTF8Type
        and default_validation_class = UTF8Type;
      create column family Counts with comparator = UTF8Type and key_validation_class = UTF8Type
        and default_validation_class = CounterColumnType;
      CREATE TABLE events (k text, c int, v text, e set<text>, PRIMARY KEY (k, c));
      set Prices[gone][a] = '1.5'; set Prices[alice][gone] = '2'; set Supers[alice][gone][a] = b;
      INSERT INTO events (k, c, v) VALUES ('alice', 1, 'gone');
      """;

  private static final String LATER =
      """
      use Old;
      del Prices[gone]; del Prices[alice][gone]; del Supers[alice][gone];
      set Prices[alice]['a:b'] = '0.10'; set Prices['a:b'][expires] = '3' with ttl = 86400;
      set Supers[alice]['x:y'][a] = 'say "é"'; incr Counts[alice][n] by 100;
      DELETE FROM events WHERE k = 'alice' AND c = 1;
      INSERT INTO events (k, c, v, e) VALUES ('alice', 2, 'kept', {'a:b', 'c'});
      """;

  private static final String READS =
      "use Old; list Prices; list Supers; list Counts; SELECT * FROM events";

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"1.2.19", "2.1.0", "2.2.19"})
  void aDumpBringsItsColumnsAndItsDeletions(String release) throws Exception {
    ReferenceCassandra cassandra =
        new ReferenceCassandra(release, directory).jvmOption("-XX:TieredStopAtLevel=1");
    Transfers transfers = new Transfers(directory).only("Old");
    try (TestServer ours = TestServer.start("<Storage/>")) {
      ThriftEndpoint target = Transfers.modern(ours.hostAndPort());
      List<String> expected;
      List<String> launch;
      try (ServerProcess process = cassandra.start()) {
        ThriftEndpoint source =
            Transfers.modern(
                HostAndPort.fromParts("127.0.0.1", cassandra.thriftAddress().getPort()));
        Scripts.run(source.address(), FIRST);
        transfers.copy(source, target, false);
        Scripts.run(source.address(), LATER);
        try (Loader loader = new Loader(source, "Old")) {
          loader.put("Prices", "alice", new Column(Bytes.utf8("blank"), Bytes.EMPTY, 1));
        }
        expected = answersOf(source);
        launch = launchOf(process);
      }

      for (String family : FAMILIES) {
        transfers.importDumps(target, "Old." + family, release, List.of(dump(launch, family)));
      }

      assertEquals(expected, answersOf(target));
    }
  }

  /** An imported column's ttl is what was left of it. */
  private static List<String> answersOf(ThriftEndpoint server) {
    return Scripts.run(server.address(), READS).stream()
        .map(line -> line.replaceAll("ttl=86\\d{3}", "ttl=a day"))
        .toList();
  }

  /** The server's command line, up to its main class. */
  private static List<String> launchOf(ServerProcess server) {
    ProcessHandle.Info info = ProcessHandle.of(server.pid()).orElseThrow().info();
    List<String> words = new ArrayList<>(List.of(info.command().orElseThrow()));
    words.addAll(List.of(info.arguments().orElseThrow()));
    return words.subList(0, words.size() - 1);
  }

  private Path dump(List<String> launch, String family) throws IOException, InterruptedException {
    Files.writeString(directory.resolve("conf/logback.xml"), "<configuration/>");
    List<String> command = new ArrayList<>(launch);
    command.add("org.apache.cassandra.tools.SSTableExport");
    try (Stream<Path> files = Files.walk(directory.resolve("data/Old"))) {
      files
          .map(Path::toString)
          .filter(it -> it.matches(".*/Old/" + family + "\\b.*-Data\\.db"))
          .forEach(command::add);
    }
    Path dump = directory.resolve(family + ".json");
    Path errors = directory.resolve("errors");
    Process tool =
        new ProcessBuilder(command)
            .redirectOutput(dump.toFile())
            .redirectError(errors.toFile())
            .start();
    assertEquals(0, tool.waitFor(), Files.readString(errors));
    return dump;
  }
}
