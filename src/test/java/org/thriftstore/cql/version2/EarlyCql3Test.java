package org.thriftstore.cql.version2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlPreparedResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;

class EarlyCql3Test extends SharedServerTest {
  private static final String ID = "8ae19ba8-1111-4222-8333-114e3e2a3f8f";

  @BeforeEach
  void createTable() {
    cql.thrift.call(new ModernCall.SetCqlVersion("3.0.0"));
    cql.run(
        "CREATE TABLE t (k text, c int, b blob, f boolean, u uuid, at timestamp, PRIMARY KEY (k, c))");
  }

  @Test
  void constantsAreReadByTheirColumnsTypes() {
    cql.run("INSERT INTO t (k, c, b, f, u) VALUES (7, '1', 'cafe', 'true', '" + ID + "')");
    cql.run("UPDATE t SET f = 'false', u = '' WHERE k = '7' AND c = '2'");
    assertEquals(
        List.of("cafe", "true", ID, "null", "false", ""),
        cql.values("SELECT b, f, u FROM t WHERE k IN (7, 8) AND c >= '1';"));
    assertEquals(
        List.of("2"), cql.values("SELECT c FROM t WHERE token(k) >= token(7) AND c = '2'"));
    cql.assertRefused("", "UPDATE t SET f = 'true WHERE k = 7 --' WHERE k = 7 AND c = 1");
  }

  @Test
  void aTimestampIsDescribedAsDateTypeAndSurvivesBeingSentBack() {
    cql.run(
        "CREATE TABLE dated (k timestamp, c timestamp, v timestamp, PRIMARY KEY (k, c)) WITH COMPACT STORAGE");
    CfDef told = cql.describe().cfDefs().get(0);
    assertEquals("org.apache.cassandra.db.marshal.DateType", told.comparatorType());
    cql.thrift.call(new ModernCall.SystemUpdateColumnFamily(told));
    cql.thrift.call(new ModernCall.SetCqlVersion("3.3.1"));
    CfDef kept = cql.describe().cfDefs().get(0);
    assertEquals(
        Collections.nCopies(3, "org.apache.cassandra.db.marshal.TimestampType"),
        List.of(kept.keyValidationClass(), kept.comparatorType(), kept.defaultValidationClass()));
  }

  @Test
  void textStaysText() {
    String text = "USING CONSISTENCY ALL where c = ''1''";
    cql.run("INSERT INTO t (k, c) VALUES ('" + text + "', 1)");
    assertEquals(List.of(text.replace("''", "'")), cql.values("SELECT k FROM t"));
  }

  @Test
  void aStatementNamesItsOwnConsistency() {
    cql.run(
        "BEGIN BATCH USING CONSISTENCY ANY TIMESTAMP 5 UPDATE t USING TTL 99 SET b = '01' WHERE k = 'a' AND c = 1 APPLY BATCH");
    assertEquals(List.of("5"), cql.values("SELECT writetime(b) FROM t USING CONSISTENCY QUORUM"));
    cql.assertRefused(
        "only supported for writes", "SELECT b FROM t USING CONSISTENCY ANY WHERE k = 'a'");
  }

  @Test
  void propertiesBecomeMaps() {
    cql.run(
        "ALTER KEYSPACE "
            + cql.keyspace
            + " WITH strategy_class = SimpleStrategy AND strategy_options:replication_factor = 3");
    cql.run(
        "CREATE TABLE wide (k int, c int, v int, PRIMARY KEY (k, c)) WITH COMPACT STORAGE AND compaction_strategy_class = 'LeveledCompactionStrategy' AND comment = 'a AND b';");
    cql.run("ALTER TABLE wide WITH compaction_strategy_options:sstable_size_in_mb = 12");
    assertEquals(Map.of("replication_factor", "3"), cql.describe().strategyOptions());
    CfDef wide = cql.describe().cfDefs().get(0);
    assertTrue(wide.compactionStrategy().endsWith(".LeveledCompactionStrategy"));
    assertEquals(Map.of("sstable_size_in_mb", "12"), wide.compactionStrategyOptions());
    assertEquals("a AND b", wide.comment());
  }

  @Test
  void laterSyntaxPassesThrough() {
    cql.run(
        "CREATE TABLE IF NOT EXISTS m (k int PRIMARY KEY, s set<int>, b blob, d double) WITH compaction = {'class': 'LeveledCompactionStrategy'}");
    cql.run("INSERT INTO m (k, b, s, d) VALUES (1, 0xcafe, {1, 2}, 1.5e-3)");
    cql.run("UPDATE m SET d = 2.5e-3 WHERE k = 1");
    assertEquals(
        List.of("cafe", "0.0025"), cql.values("SELECT b, d FROM m WHERE k = 1 ALLOW FILTERING"));
  }

  @Test
  void aPreparedStatementGivesRowsWithTheirKeysAndShortTypeNames() {
    cql.run("INSERT INTO t (k, c, at) VALUES ('a', 1, 0)");
    CqlPreparedResult select =
        cql.thrift.call(
            new ModernCall.PrepareCqlQuery(
                Bytes.utf8("SELECT at, k FROM t USING CONSISTENCY ALL WHERE k = ?"),
                Compression.NONE));
    CqlResult result =
        cql.thrift.call(
            new ModernCall.ExecutePreparedCqlQuery(select.itemId(), List.of(Bytes.utf8("a"))));
    assertEquals(Bytes.utf8("a"), result.rows().get(0).key());
    assertEquals("DateType", result.schema().valueTypes().get(Bytes.utf8("at")));
  }

  @ParameterizedTest
  @CsvSource({"3.0.0, DateType", "3.0.5, DateType", "3.1.0, TimestampType"})
  void aClientIsToldOfTimestampsByTheNameThatItKnows(String version, String name) {
    cql.thrift.call(new ModernCall.SetCqlVersion(version));
    CqlResult result =
        cql.thrift.call(
            new ModernCall.ExecuteCql3Query(
                Bytes.utf8("SELECT at FROM t"), Compression.NONE, ConsistencyLevel.ONE));
    assertEquals(
        "org.apache.cassandra.db.marshal." + name,
        result.schema().valueTypes().get(Bytes.utf8("at")));
  }
}
