package org.thriftstore.tool.conformance.cases;

import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.tool.conformance.Requests.LEVEL;
import static org.thriftstore.tool.conformance.cases.Expect.expect;
import static org.thriftstore.tool.conformance.cases.Expect.expectOrKnown;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;
import static org.thriftstore.tool.conformance.cases.Expect.knownIfRefused;

import com.google.common.collect.Lists;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.DeflaterOutputStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.CqlPreparedResult;
import org.thriftstore.tool.conformance.ProbedRow;
import org.thriftstore.tool.conformance.Requests;
import org.thriftstore.tool.conformance.SuiteTable;

/** CQL's schema statements, and where CQL meets Thrift. */
final class CqlSchemaCases {
  private static final String PAIRS = "(k int PRIMARY KEY, v text)";
  private static final String INSERT = "INSERT INTO $t (k, v) VALUES (1, 'x')";

  private CqlSchemaCases() {}

  static void changes(Cases cases) {
    cases.add(
        "a table that exists is made again only IF NOT EXISTS, and keeps its rows",
        probe -> {
          ScratchTable table = ScratchTable.create(probe, PAIRS).run(INSERT);
          table.refuses("already exist", "CREATE TABLE $t " + PAIRS);
          table.changeSchema("CREATE TABLE IF NOT EXISTS $t " + PAIRS);
          expect("1,x", table.rows("SELECT * FROM $t"));
        });
    cases.add(
        "a column that is dropped and added again has lost its values",
        probe -> {
          ScratchTable table = ScratchTable.create(probe, PAIRS).run(INSERT + " USING TIMESTAMP 1");
          table.changeSchema("ALTER TABLE $t DROP v");
          table.refuses("SELECT v FROM $t");
          table.changeSchema("ALTER TABLE $t ADD v text");
          expect("1,null", table.rows("SELECT * FROM $t"));
        });
    cases.add(
        "a primary key column can be renamed",
        probe -> {
          ScratchTable table = ScratchTable.create(probe, PAIRS).run(INSERT);
          table.changeSchema("ALTER TABLE $t RENAME k TO id");
          expect("x", table.rows("SELECT v FROM $t WHERE id = 1"));
        });
    cases.add(
        "TRUNCATE empties a table, and DROP removes it",
        probe -> {
          ScratchTable table = ScratchTable.create(probe, PAIRS).run(INSERT, "TRUNCATE $t");
          expect("", table.rows("SELECT * FROM $t"));
          table.changeSchema("DROP TABLE $t");
          table.refuses("unconfigured", "SELECT * FROM $t");
          table.changeSchema("DROP TABLE IF EXISTS $t");
        });
    cases.add(
        "a table is found by its keyspace's name, or after USE",
        probe -> {
          String name = ScratchTable.create(probe, PAIRS).run(INSERT).name();
          ScratchTable table = new ScratchTable(probe.anotherWithoutKeyspace(), name);
          String keyspace = '"' + probe.keyspace() + '"';
          table.refuses("SELECT v FROM $t");
          expect("x", table.rows("SELECT v FROM " + keyspace + ".$t"));
          expect("x", table.run("USE " + keyspace).rows("SELECT v FROM $t"));
        });
    cases.add(
        "system.local names the cluster and its partitioner",
        probe -> {
          expect(
              probe.call(new ModernCall.DescribeClusterName())
                  + ","
                  + probe.calls().describePartitioner(),
              new ScratchTable(probe, "system.local")
                  .rows("SELECT cluster_name, partitioner FROM $t WHERE key = 'local'"));
        });
  }

  static void withThrift(Cases cases) {
    cases.add(
        "a dynamic column family reads as key, column1 and value",
        probe -> {
          ProbedRow row =
              probe.row(
                  probe.newTable(
                      Types.LONG,
                      Map.of(
                          "key_validation_class",
                          "UTF8Type",
                          "default_validation_class",
                          "UTF8Type")));
          row = row.withKey(utf8("k")).fill("2", "1");
          ScratchTable table = new ScratchTable(probe, row.family().name());
          expect("key,column1,value", table.columnNames("SELECT * FROM $t"));
          expectOrKnown(
              "k,1,v | k,2,v",
              table.rows("SELECT * FROM $t"),
              "6b,1,76 | 6b,2,76",
              "A gateway keeps keys and values as blobs");
          table.run("INSERT INTO $t (key, column1, value) VALUES ('k', 3, 'cql')");
          expect("1=v 2=v 3=cql", row.contents());
        });
    cases.add(
        "a column family with declared columns reads by their names",
        probe -> {
          SuiteTable family =
              probe.newTable(
                  Types.UTF8,
                  Map.of("column_metadata", List.of(new ColumnDef(utf8("name"), "UTF8Type"))));
          probe.row(family).fill("name", "undeclared");
          knownIfRefused(
              "Undefined column name",
              "A gateway keeps declared columns as rows",
              () ->
                  expect("v", new ScratchTable(probe, family.name()).rows("SELECT name FROM $t")));
        });
    cases.add(
        "a CQL row is sliced as a marker and a cell for each column",
        probe -> {
          ScratchTable table =
              ScratchTable.create(probe, "(k text, c int, v text, PRIMARY KEY (k, c))")
                  .run("INSERT INTO $t (k, c, v) VALUES ('k', 1, 'x')");
          ProbedRow row =
              probe.row(SuiteTable.standard(table.name(), Types.BYTES)).withKey(utf8("k"));
          knownIfRefused(
              "looks like a CQL3 table",
              "A gateway serves CQL3 tables through CQL only",
              () ->
                  expect(
                      List.of(
                          Composites.of(Bytes.ofInt(1), Bytes.EMPTY),
                          Composites.of(Bytes.ofInt(1), utf8("v"))),
                      Lists.transform(row.slice(Requests.EVERYTHING), ColumnOrSuperColumn::name)));
        });
    cases.add(
        "a compact table is a column family that Thrift can write",
        probe -> {
          ScratchTable table =
              ScratchTable.create(
                  probe, "(k text, c text, v text, PRIMARY KEY (k, c)) WITH COMPACT STORAGE");
          ProbedRow row =
              probe.row(SuiteTable.standard(table.name(), Types.UTF8)).withKey(utf8("k")).fill("a");
          expect("k,a,v", table.rows("SELECT * FROM $t"));
          expect(Types.UTF8.className(), probe.describe(row.family()).comparatorType());
        });
    cases.add(
        "a prepared statement describes its markers, and checks their values",
        probe -> {
          ScratchTable table = ScratchTable.create(probe, PAIRS);
          CqlPreparedResult insert =
              probe.call(
                  new ModernCall.PrepareCql3Query(
                      table.text("INSERT INTO $t (k, v) VALUES (?, :word)"), Compression.NONE));
          expect(2, insert.count());
          expect(List.of(Types.INT32.className(), Types.UTF8.className()), insert.variableTypes());
          Consumer<List<Bytes>> execute =
              values ->
                  probe.call(
                      new ModernCall.ExecutePreparedCql3Query(insert.itemId(), values, LEVEL));
          execute.accept(List.of(Bytes.ofInt(1), utf8("it's")));
          expectRefusal(() -> execute.accept(List.of(Bytes.ofInt(2))));
          expectRefusal(() -> execute.accept(List.of(utf8("not an int"), utf8("x"))));
          expect("1,it's", table.rows("SELECT * FROM $t"));
        });
    cases.add(
        "a statement may be compressed",
        probe -> {
          ScratchTable table = ScratchTable.create(probe, PAIRS).run(INSERT);
          probe.call(new ModernCall.SetCqlVersion("3.0.0"));
          expect(
              "1,x",
              ScratchTable.show(
                  probe.call(
                      new ModernCall.ExecuteCql3Query(
                          deflate(table.text("SELECT * FROM $t")), Compression.GZIP, LEVEL))));
        });
  }

  /** What Cassandra calls GZIP is the zlib format. */
  static Bytes deflate(Bytes text) {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(compressed)) {
      out.write(text.toArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Bytes.wrap(compressed.toByteArray());
  }
}
