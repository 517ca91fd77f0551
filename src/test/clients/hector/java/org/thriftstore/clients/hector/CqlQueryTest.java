package org.thriftstore.clients.hector;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import me.prettyprint.cassandra.model.CqlQuery;
import me.prettyprint.cassandra.model.CqlRows;
import me.prettyprint.cassandra.serializers.StringSerializer;
import me.prettyprint.hector.api.beans.HColumn;
import me.prettyprint.hector.api.exceptions.HInvalidRequestException;
import me.prettyprint.hector.api.factory.HFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Hector's CqlQuery, which sends CQL2. */
class CqlQueryTest {
  private static final StringSerializer TEXT = StringSerializer.get();

  @BeforeAll
  static void fill() {
    run("CREATE COLUMNFAMILY Towns (KEY text PRIMARY KEY, county text)");
    run("CREATE INDEX ON Towns (county)");
    run("INSERT INTO Towns (KEY, county, river) VALUES (leeds, yorks, aire)");
    run("UPDATE Towns USING CONSISTENCY ONE SET county = avon, river = avon WHERE KEY = bath");
  }

  private static CqlQuery<String, String, String> query(String statement) {
    return new CqlQuery<>(Server.KEYSPACE, TEXT, TEXT, TEXT).setQuery(statement);
  }

  private static CqlRows<String, String, String> run(String statement) {
    return query(statement).execute().get();
  }

  private static List<String> values(CqlRows<String, String, String> rows) {
    return rows.getList().stream()
        .flatMap(row -> row.getColumnSlice().getColumns().stream())
        .map(HColumn::getValue)
        .toList();
  }

  @Test
  void selectsByKeyAndByIndex() {
    assertEquals(
        List.of("leeds", "yorks", "aire"), values(run("SELECT * FROM Towns WHERE KEY = leeds")));
    assertEquals(List.of("aire"), values(run("SELECT river FROM Towns WHERE county = 'yorks'")));
  }

  @Test
  void counts() {
    assertEquals(2, run("SELECT COUNT(*) FROM Towns").getAsCount());
  }

  @Test
  void sharesItsRowsWithTheOtherQueries() {
    assertEquals(
        "avon",
        HFactory.createStringColumnQuery(Server.KEYSPACE)
            .setColumnFamily("Towns")
            .setKey("bath")
            .setName("river")
            .execute()
            .get()
            .getValue());
  }

  @Test
  void isToldOfAWrongStatement() {
    assertThrows(HInvalidRequestException.class, () -> run("SELECT * FROM Absent"));
  }
}
