package org.thriftstore.tool.transfer.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.tool.transfer.Transfers.modern;

import com.google.common.io.Resources;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.shell.Scripts;
import org.thriftstore.tool.transfer.Surplus;
import org.thriftstore.tool.transfer.Transfers;

class ExportTest {
  private static TestServer sourceServer;
  private static TestServer targetServer;
  private static ThriftEndpoint source;
  private static ThriftEndpoint target;
  private static String export;

  @TempDir Path directory;
  private Transfers transfers;

  @BeforeAll
  static void start(@TempDir Path shared) throws IOException {
    sourceServer = TestServer.start("<Storage/>");
    targetServer = TestServer.start("<Storage/>");
    source = modern(sourceServer.hostAndPort());
    target = modern(targetServer.hostAndPort());
    Scripts.run(source.address(), Scripts.setup());
    export = Files.readString(new Transfers(shared).export(source));
  }

  @AfterAll
  static void stop() {
    sourceServer.close();
    targetServer.close();
  }

  @BeforeEach
  void prepare() {
    transfers = new Transfers(directory);
    if (targetHasShop()) {
      Scripts.run(target.address(), "drop keyspace Shop");
    }
  }

  private static boolean targetHasShop() {
    return Scripts.run(target.address(), "show schema").contains("use Shop;");
  }

  private void load(String text) throws IOException {
    transfers.importExport(target, Files.writeString(directory.resolve("file"), text));
  }

  private String refusal(String text) {
    return assertThrows(OperatorException.class, () -> load(text)).getMessage();
  }

  @Test
  void importingAnExportOnceOrTwiceGivesTheSameData() throws IOException {
    load(export);
    load("\uFEFF" + export.replace("\n", " \r\n\r\n"));
    assertEquals("Imported 6 rows, 14 columns.", transfers.lastLine());
    assertEquals("No differences in 6 rows, 14 columns.", transfers.verify(source, target));
  }

  /** The sample, and what these reads gave on its server, were written by release 0.1.0. */
  @Test
  void anExportOfTheFirstReleaseArrivesWhole() throws IOException {
    String sample = Resources.toString(Resources.getResource(getClass(), "0.1.0.jsonl"), UTF_8);
    Instant created =
        Instant.parse(
            JsonParser.parseString(sample.lines().findFirst().orElseThrow())
                .getAsJsonObject()
                .get("created")
                .getAsString());
    transfers.at(Clock.fixed(created, ZoneOffset.UTC));
    load(sample);

    String reads =
        """
        use Shop; list Users; get Events[7]; list Addresses; list Hits; SELECT * FROM notes;
        SELECT * FROM pairs; SELECT * FROM keys; SELECT * FROM leases WHERE m CONTAINS KEY 'x'
        """;
    assertEquals(
        Resources.readLines(Resources.getResource(getClass(), "0.1.0.txt"), UTF_8),
        Scripts.run(target.address(), reads).stream()
            .map(it -> it.replaceAll(", ttl=\\d+", ""))
            .toList());
    // Its timestamp is 20 days old, from which that release guessed that 10 of its 30 were left.
    assertEquals(
        30 * 86_400,
        Integer.parseInt(
            Scripts.run(target.address(), "SELECT ttl(v) FROM \"Shop\".leases").get(2).strip()),
        180);
  }

  @Test
  void aCounterWithAnotherTotalIsSetOnlyOnRequest() throws IOException {
    load(export);
    String read = "use Shop; get Hits[home]";
    Scripts.run(target.address(), "use Shop; incr Hits[home][total] by 900");

    assertTrue(refusal(export).startsWith("Shop.Hits: the target has counters with other totals"));
    transfers.with(Surplus.ACCEPT);
    load(export);
    assertEquals(List.of("(counter=total, value=904)"), Scripts.columns(target.address(), read));

    transfers.with(Surplus.REMOVE);
    load(export);
    assertEquals(List.of("(counter=total, value=4)"), Scripts.columns(target.address(), read));
  }

  @Test
  void theLinesAreAsDocumented() {
    List<String> lines = export.lines().toList();
    assertTrue(lines.get(0).startsWith("{\"format\":\"thriftstore-export\",\"version\":1,"));
    assertTrue(lines.get(1).startsWith("{\"keyspace\":{\"name\":\"Shop\",\"strategy_class\":"));
    assertTrue(
        lines.contains(
            "{\"family\":\"Shop.Hits\",\"key\":\"686f6d65\","
                + "\"columns\":[{\"name\":\"746f74616c\",\"count\":4}]}"));
    assertEquals("{\"end\":true,\"total_columns\":14}", lines.get(lines.size() - 1));
  }

  @Test
  void timeInTheFileCountsAgainstATtl() throws IOException {
    transfers.only("Shop.Users").at(Clock.offset(Clock.systemUTC(), Duration.ofDays(2)));
    load(export);
    assertEquals(
        List.of("(name=motto, value=one line)", "(name=state, value=UT)"),
        Scripts.columns(target.address(), "use Shop; get Users[bob]"));
  }

  @Test
  void aFileCutAnywhereIsReportedAsTruncatedAndNothingIsWritten() {
    for (int length = 0; length < export.length() - 1; length += length < 90 ? 7 : 211) {
      String message = refusal(export.substring(0, length));
      assertTrue(message.contains("is truncated"), length + ": " + message);
    }
    assertTrue(refusal(export.substring(0, export.indexOf("{\"end\""))).contains("is truncated"));
    assertFalse(targetHasShop());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version":1 | "version":2 | is in version 2 of the export format
          thriftstore-export | other | is not a Thriftstore export
          "686f6d65" | "home" | is not hexadecimal
          "count":4 | "total":4 | count is missing
          "count":4 | "count":4.5 | is damaged at line
          "read_repair_chance":0.5 | "read_repair_chance":"n/a" | is damaged at line 2
          "count":4} | "count":4 | it is not a JSON object
          "Shop.Hits" | "Shop.Misses" | no line before it defines Shop.Misses
          "strategy_class" | "strategy" | Required field 'strategy_class'
          "total_columns":14 | "total_columns":15 | it counts 15 columns, but the file holds 14
          """)
  void damageIsReportedWithItsCause(String before, String after, String cause) {
    String message = refusal(export.replace(before, after));
    assertTrue(message.contains(cause), message);
  }

  @Test
  void aFailedExportLeavesTheOlderFile() throws IOException {
    Path file = transfers.export(source);
    String older = Files.readString(file);
    assertThrows(OperatorException.class, () -> transfers.only("Nope").export(source));
    assertEquals(older, Files.readString(file));
    assertEquals(1, directory.toFile().list().length);
  }
}
