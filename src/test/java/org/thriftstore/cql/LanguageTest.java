package org.thriftstore.cql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.thriftstore.server.TestServer;

/** The language, script by script. {@link RealCassandraTest} holds the scripts to the original. */
class LanguageTest {
  private static TestServer server;

  @BeforeAll
  static void start() {
    server = TestServer.start("<Storage/>");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  static Stream<String> scripts() {
    return Stream.concat(
        Script.AS_IN_CASSANDRA.stream(), Stream.of("departures", "later_releases"));
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void eachStatementGetsTheScriptsAnswer(String name) throws IOException {
    try (ScriptConnection connection = new ScriptConnection(server.connect())) {
      assertEquals(List.of(), Script.load(name).differencesOn(connection, statement -> {}));
    }
  }

  @Test
  void theWalkThroughInTheManualGivesWhatItShows() throws IOException {
    String manual = Files.readString(Path.of("docs/cql.md"));
    List<String> lines =
        Pattern.compile("```cql\n(.*?)```", Pattern.DOTALL)
            .matcher(manual)
            .results()
            .flatMap(block -> block.group(1).lines())
            .toList();
    Script script = Script.parse("manual", lines);
    assertTrue(script.steps().size() > 10);
    try (ScriptConnection connection = new ScriptConnection(server.connect())) {
      assertEquals(List.of(), script.differencesOn(connection, statement -> {}));
    }
  }
}
