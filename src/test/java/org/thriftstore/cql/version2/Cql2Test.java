package org.thriftstore.cql.version2;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;

/** What the conformance suite leaves out, as it is not the same on every release. */
class Cql2Test extends SharedServerTest {
  @BeforeEach
  void createTable() {
    cql.run("CREATE TABLE t (KEY text PRIMARY KEY)");
  }

  @Test
  void aDeletedRowIsToldFromOneNeverWritten() {
    cql.run("DELETE FROM t WHERE KEY = gone");
    assertEquals(List.of("null"), cql.values("SELECT a FROM t WHERE KEY IN (gone, never)"));
    assertEquals(List.of("gone"), cql.values("SELECT * FROM t"));
  }

  @Test
  void aMissingColumnIsListedIfItWasDeletedAndNotIfAnotherWas() {
    cql.run("UPDATE t SET a = 1, b = 2 WHERE KEY = k");
    cql.run("DELETE a FROM t WHERE KEY = k");
    assertEquals(List.of("null", "null"), cql.values("SELECT a, x FROM t WHERE KEY = k"));
    assertEquals(List.of(), cql.values("SELECT x FROM t WHERE KEY = k"));
  }

  @Test
  void theLaterWriteOfABatchWins() {
    cql.run(
        "BEGIN BATCH DELETE FROM t WHERE KEY = k UPDATE t SET a = z WHERE KEY = k UPDATE t SET a = b WHERE KEY = k APPLY BATCH");
    assertEquals(List.of("b"), cql.values("SELECT a FROM t WHERE KEY = k"));
  }

  @Test
  void aBatchWritesToTheKeyspaceThatItNames() {
    try (Cql2Client other = new Cql2Client(server)) {
      other.run("CREATE TABLE t (KEY text PRIMARY KEY)");
      other.run("BEGIN BATCH UPDATE " + cql.keyspace + ".t SET a = 1 WHERE KEY = k APPLY BATCH");
      assertEquals(List.of(), other.values("SELECT * FROM t"));
    }
    assertEquals(List.of("k", "1"), cql.values("SELECT * FROM t"));
  }

  @Test
  void aKeyHasItsAliasInAnyCaseAndKeepsItThroughAChangeOfType() {
    cql.run("CREATE TABLE people (Login ascii PRIMARY KEY, seen timestamp)");
    cql.run("UPDATE people SET seen = 5 WHERE LOGIN = ann");
    cql.assertRefused("Expected key 'LOGIN'", "DELETE FROM people WHERE KEY = ann");
    cql.run("ALTER TABLE people ALTER Login TYPE text");
    assertEquals(
        Map.of(Bytes.utf8("Login"), "UTF8Type", Bytes.utf8("seen"), "DateType"),
        cql.run("SELECT * FROM people WHERE login = ann").schema().valueTypes());
  }

  @Test
  void aTimeStandsForATimeUuid() {
    cql.run("CREATE TABLE log (KEY text PRIMARY KEY) WITH comparator = 'TimeUUIDType'");
    cql.run(
        "UPDATE log SET now = third, '2012-01-02+0000' = second, 1000 = earliest WHERE KEY = k");
    assertEquals(List.of("second", "third"), cql.values("SELECT '2011-01-01'..'' FROM log"));
  }

  @Test
  void theRowsOfASuperFamilyCanBeCountedAndDeletedButNotItsColumnsNamed() {
    cql.thrift.call(
        new ModernCall.SystemAddColumnFamily(
            CfDef.of(cql.keyspace, "s").with("column_type", "Super")));
    cql.run("DELETE FROM s WHERE KEY = '01'");
    assertEquals(List.of("1"), cql.values("SELECT COUNT(*) FROM s"));
    cql.assertRefused("super column family", "SELECT * FROM s");
    cql.assertRefused("super column family", "DELETE '01' FROM s WHERE KEY = '01'");
  }

  @Test
  void propertiesReadBackThroughThrift() {
    cql.run(
        "ALTER TABLE t WITH comment = 'it''s' AND gc_grace_seconds = 5 AND row_cache_size = 9 AND compaction_strategy_options:sstable_size_in_mb = 12");
    CfDef table = cql.describe().cfDefs().get(0);
    assertEquals("it's", table.comment());
    assertEquals(5, table.gcGraceSeconds());
    assertEquals(Map.of("sstable_size_in_mb", "12"), table.compactionStrategyOptions());
    cql.assertRefused("not a valid keyword", "ALTER TABLE t WITH colour = red");
    cql.assertRefused("comparator", "ALTER TABLE t WITH comparator = int");
  }

  @Test
  void aSyntaxErrorSaysWhere() {
    cql.assertRefused(
        "line 2:5 mismatched input 'ORDER'", "SELECT * FROM t -- all\n     ORDER BY a");
    cql.assertRefused("never closed", "SELECT * FROM t WHERE KEY = 'open");
    cql.assertRefused("an integer", "SELECT * FROM t LIMIT 99999999999");
  }

  @Test
  void sizesAreLimited() {
    cql.assertRefused("limit of 250000 tokens", "SELECT " + "a,".repeat(125_000) + "a FROM t");
    cql.assertRefused("mismatched input", "SELECT " + "(".repeat(100_000));
    cql.assertRefused(
        "nests deeper",
        "CREATE TABLE deep (KEY '" + "ReversedType(".repeat(1000) + "' PRIMARY KEY)");
    String keys = IntStream.range(0, 100).mapToObj(i -> "k" + i).collect(Collectors.joining(","));
    cql.assertRefused(
        "over the limit",
        "UPDATE t SET a = '" + "x".repeat(1 << 20) + "' WHERE KEY IN (" + keys + ")");
    assertEquals(List.of("0"), cql.values("SELECT COUNT(*) FROM t"));
  }

  @Test
  void aDamagedStatementNeverCausesAnInternalError() {
    List<String> statements =
        List.of(
            "SELECT FIRST 2 REVERSED b .. a FROM t USING CONSISTENCY ONE WHERE KEY > k AND a = 1 LIMIT 3",
            "SELECT a , b FROM t WHERE token ( KEY ) > token ( 1 ) AND KEY IN ( 'k' , ? )",
            "BEGIN BATCH USING TIMESTAMP 1 INSERT INTO t ( KEY , a ) VALUES ( k , 1.5 ) USING TTL 9 ; APPLY BATCH",
            "UPDATE t SET a = a + 1 , b = '' WHERE KEY = k",
            "ALTER TABLE absent WITH compression_parameters : x = 1 AND comment = 'a'");
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      List<String> words =
          new ArrayList<>(List.of(statements.get(round % statements.size()).split(" ")));
      String moved = words.remove(random.nextInt(words.size()));
      if (random.nextBoolean()) {
        words.add(random.nextInt(words.size()), moved);
      }
      String statement =
          String.join(" ", words.subList(0, Math.min(words.size(), 1 + random.nextInt(60))));
      cql.thrift.call(new ModernCall.SetCqlVersion(round % 2 == 0 ? "2.0.0" : "3.0.0"));
      try {
        cql.run(statement);
      } catch (ThriftException e) {
        assertEquals(Fault.INVALID_REQUEST, e.fault(), statement);
      }
    }
  }
}
