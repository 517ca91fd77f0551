package org.thriftstore.cql.forward;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.RequestException;
import org.thriftstore.store.cluster.ClusterCql;

class RouterTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT JSON a FROM Users WHERE k = 'from x.y' GROUP BY k | SELECT | READ home.users
          select * from "Other" . "A""b"                           | SELECT | READ Other.A"b
          SELECT last_update FROM/* x.y */t                        | SELECT | READ home.t
          INSERT INTO t JSON $$ ' update x.y $$                    | WRITE  | WRITE home.t
          UPDATE a.t SET c = c-1 WHERE k = 1e-5                    | WRITE  | WRITE a.t
          BEGIN BATCH DELETE FROM t WHERE k=''UPDATE b.u SET v=1 APPLY BATCH | WRITE | WRITE home.t, WRITE b.u
          TRUNCATE TABLE t;                                        | WRITE  | WHOLE home.t
          USE Other                                                | USE    | WHOLE other.null
          CREATE TABLE IF NOT EXISTS a.t (id int PRIMARY KEY)      | DEFINE_IN_KEYSPACE | WHOLE a.t
          ALTER COLUMNFAMILY t ADD v int                           | DEFINE_IN_KEYSPACE | ALTER home.t
          CREATE CUSTOM INDEX i ON a.t (v) USING 'sai'             | DEFINE_IN_KEYSPACE | ALTER a.t
          DROP INDEX IF EXISTS i                                   | DEFINE_IN_KEYSPACE | WHOLE home.null
          ALTER TYPE a.point ADD z int                             | DEFINE_IN_KEYSPACE | WHOLE a.null
          DROP SCHEMA "A"                                          | DEFINE_KEYSPACE | WHOLE A.null
          """)
  void findsEverythingThatAStatementNames(String cql, Route.Kind kind, String targets) {
    Route route = Router.route(cql, "home");
    assertEquals(kind, route.kind());
    assertEquals(
        targets,
        route.targets().stream()
            .map(target -> target.use() + " " + target.keyspace() + "." + target.table())
            .collect(Collectors.joining(", ")));
  }

  @Test
  void sendsQualifiedNamesAndNoComments() {
    assertEquals(
        "SELECT a \n FROM \"home\".\"t\" WHERE k = 'it''s'",
        Router.route("SELECT a -- FROM x.y\n FROM T WHERE k = $$it's$$// end", "home")
            .cql()
            .replaceAll(" +", " ")
            .strip());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "GRANT ALL ON KEYSPACE a TO b",
        "LIST ROLES",
        "DESCRIBE SCHEMA",
        "CREATE ROLE r",
        "CREATE MATERIALIZED VIEW v AS SELECT * FROM other.t",
        "CREATE TABLE t LIKE other.t",
        "CREATE TABLE t (k int PRIMARY KEY) WITH id = '5a1c395e-b41f-11e5-9f22-ba0be0483c18'",
        "ALTER TABLE t WITH comment = '' AND \"id\" = '5a1c395e-b41f-11e5-9f22-ba0be0483c18'",
        "ALTER TABLE t WITH comment = '' id = '5a1c395e-b41f-11e5-9f22-ba0be0483c18'",
        "ALTER TABLE t WITH compression = {'class': ",
        "ALTER TABLE t WITH caching = 'sometimes'",
        "CREATE INDEX i",
        "SELECT 1",
        "SELECT * FROM",
        "SELECT * FROM 'other'.t",
        "SELECT * FROM t WHERE k = 'open",
        "SELECT * FROM t /* open",
        "SELECT * FROM t\u0000",
        "TRUNCATE t, other.t",
        "BEGIN BATCH DELETE FROM t WHERE k=1UPDATE other.t SET v=1 WHERE k=1 APPLY BATCH",
        "BEGIN BATCH DELETE FROM t WHERE k=1.e5UPDATE other.t SET v=1 WHERE k=1 APPLY BATCH",
        "BEGIN BATCH DELETE FROM t WHERE k=-NaNUPDATE other.t SET v=1 WHERE k=1 APPLY BATCH"
      })
  void refusesWhatItCannotPlace(String cql) {
    assertThrows(RequestException.class, () -> Router.route(cql, "home"));
  }

  @Test
  void needsAKeyspaceForAnUnqualifiedName() {
    RequestException refusal =
        assertThrows(RequestException.class, () -> Router.route("SELECT * FROM t", null));
    assertTrue(refusal.getMessage().startsWith("No keyspace has been specified"));
  }

  @Test
  void doesNotPageAnOrderOverSeveralPartitions() {
    assertEquals(
        ClusterCql.Form.UNPAGED_READ,
        Router.route("SELECT * FROM t WHERE k IN (1, 2) ORDER BY c", "a").form());
    assertEquals(
        ClusterCql.Form.READ, Router.route("SELECT * FROM t WHERE k = 1 ORDER BY c", "a").form());
  }
}
