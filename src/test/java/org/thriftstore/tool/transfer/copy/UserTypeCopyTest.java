package org.thriftstore.tool.transfer.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.CqlNames;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.shell.Scripts;
import org.thriftstore.tool.transfer.Transfers;

class UserTypeCopyTest {
  private static final String SCRIPT =
      """
      create keyspace K; use K;
      CREATE TYPE "Zip" (code int);
      CREATE TYPE place (town text, zips list<frozen<"Zip">>);
      CREATE TYPE unused (a date);
      CREATE TABLE t (k frozen<place>, c tuple<int, text>, f frozen<set<tinyint>>, m map<text, frozen<place>>,
        p place, d date, w time, n smallint, PRIMARY KEY (k, c)) WITH CLUSTERING ORDER BY (c DESC);
      CREATE INDEX ON t (FULL(f)); CREATE INDEX ON t (ENTRIES(m));
      INSERT INTO t (k, c, f, m, p, d, w, n) VALUES ({town: 'Ely', zips: [{code: 1}]}, (1, 'it''s'), {2, 1},
        {'a': {town: 'Rye'}}, {town: 'Ayr'}, '2015-03-04', '12:00:00', -3);
      """;
  private static final String READS =
      "use K; SELECT k, c, f, m, p, d, w, n FROM t WHERE f = {1, 2}; show schema";

  @ParameterizedTest
  @ValueSource(strings = {"copy", "export", "shell"})
  void userTypesTuplesAndFrozenCollectionsArrive(String way, @TempDir Path directory)
      throws IOException {
    try (TestServer old = TestServer.start("<Storage/>");
        TestServer ours = TestServer.start("<Storage/>")) {
      ThriftEndpoint source = Transfers.modern(old.hostAndPort());
      ThriftEndpoint target = Transfers.modern(ours.hostAndPort());
      Scripts.run(source.address(), SCRIPT);
      Transfers transfers = new Transfers(directory);
      switch (way) {
        case "copy" -> transfers.copy(source, target, false);
        case "export" -> transfers.importExport(target, transfers.export(source));
        default -> {
          String file = CqlNames.literal(directory.resolve("t.csv").toString());
          Scripts.run(source.address(), "COPY \"K\".t TO " + file);
          Scripts.run(
              target.address(),
              String.join("\n", Scripts.run(source.address(), "show schema"))
                  + "COPY t FROM "
                  + file);
        }
      }

      List<String> printed = Scripts.run(target.address(), READS);
      assertEquals(Scripts.run(source.address(), READS), printed);
      assertEquals(
          " {town: 'Ely', zips: [{code: 1}]} | (1, 'it''s') | {1, 2} | {'a': {town: 'Rye', zips: null}}"
              + " | {town: 'Ayr', zips: null} | 2015-03-04 | 12:00:00.000000000 | -3",
          printed.get(3));
      if (!way.equals("shell")) {
        assertEquals("No differences in 1 row, 7 columns.", transfers.verify(source, target));
        Scripts.run(source.address(), "use K; ALTER TYPE unused ADD b int");
        assertThrows(OperatorException.class, () -> transfers.verify(source, target));
        transfers.copy(source, target, false);
        assertEquals("No differences in 1 row, 7 columns.", transfers.verify(source, target));
      }
    }
  }
}
