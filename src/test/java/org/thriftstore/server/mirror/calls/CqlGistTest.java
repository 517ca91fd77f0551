package org.thriftstore.server.mirror.calls;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Set;
import org.junit.jupiter.api.Test;

class CqlGistTest {
  private static void assertGist(
      String statement, boolean isCql3, Purpose purpose, String... names) {
    CqlGist gist = CqlGist.of(statement, isCql3);
    assertEquals(purpose, gist.purpose(), statement);
    assertEquals(Set.of(names), gist.namesIn("ks"), statement);
  }

  @Test
  void findsTheTablesWhateverCommentsAndStringsSay() {
    assertGist("/* update a */ -- from b\n SELECT * FROM Posts", true, Purpose.READ, "ks.posts");
    assertGist("select 'it''s from x' from 'Posts'", false, Purpose.READ, "ks.Posts");
    assertGist(
        "BEGIN BATCH UPDATE \"A\".\"B\" SET v = $$ from x $$; DELETE FROM c; APPLY BATCH",
        true,
        Purpose.WRITE,
        "A.B",
        "ks.c");
    assertGist("TRUNCATE TABLE other.t;", true, Purpose.TRUNCATE, "other.t");
  }

  @Test
  void aDefinitionNamesOnlyWhatItDrops() {
    assertGist("DROP TABLE IF EXISTS t", true, Purpose.DEFINE, "ks.t");
    assertGist("drop keyspace if exists \"Shop\"", true, Purpose.DEFINE, "Shop");
    assertGist("ALTER TABLE t DROP c", true, Purpose.DEFINE);
    assertGist("DROP USER ann", true, Purpose.USERS);
  }

  @Test
  void useFoldsTheCaseOnlyInCql3() {
    assertEquals("shop", CqlGist.of("USE Shop;", true).keyspace());
    assertEquals("Shop", CqlGist.of("USE Shop;", false).keyspace());
  }
}
