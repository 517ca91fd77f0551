package org.thriftstore.tool.conformance.cases;

import static java.util.Objects.requireNonNull;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;

import java.util.StringJoiner;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.CqlMetadata;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.tool.conformance.Probe;

/**
 * A column family that CQL2 made, which statements call {@code $t}. A result reads as "k: a=1 b |
 * l: a=2": its rows, each with its key and its columns, of which b has no value.
 */
record ScratchCql2Table(Probe probe, String name) {
  static ScratchCql2Table create(Probe probe, String definition) {
    ScratchCql2Table family = new ScratchCql2Table(probe, probe.newName());
    family.changeSchema("CREATE COLUMNFAMILY $t " + ScratchTable.asScratch(definition));
    probe.dropAfterwards(new ModernCall.SystemDropColumnFamily(family.name));
    return family;
  }

  void changeSchema(String statement) {
    probe.changeSchema(query(statement));
  }

  ScratchCql2Table run(String... statements) {
    for (String statement : statements) {
      probe.call(query(statement));
    }
    return this;
  }

  String rows(String statement) {
    return show(probe.call(query(statement)));
  }

  void refuses(String statement) {
    expectRefusal(() -> run(statement));
  }

  /** Cassandra 2.1.22 fails on a write that names no keyspace, and no definition may name one. */
  Bytes text(String statement) {
    boolean defines = statement.startsWith("CREATE") || statement.startsWith("ALTER");
    return Bytes.utf8(
        statement.replace("$t", defines ? name : "'" + probe.keyspace() + "'." + name));
  }

  private ModernCall.ExecuteCqlQuery query(String statement) {
    return new ModernCall.ExecuteCqlQuery(text(statement), Compression.NONE);
  }

  static String show(CqlResult result) {
    CqlMetadata schema = requireNonNull(result.schema(), "the result has no schema");
    StringJoiner rows = new StringJoiner(" | ");
    for (CqlRow row : requireNonNull(result.rows(), "the result holds no rows")) {
      StringJoiner columns = new StringJoiner(" ").add(row.key().toUtf8() + ":");
      for (Column column : row.columns()) {
        String nameType = schema.nameTypes().getOrDefault(column.name(), schema.defaultNameType());
        String name = TypeParser.parse(nameType).format(column.name());
        columns.add(column.value() == null ? name : name + "=" + ScratchTable.show(column, schema));
      }
      rows.add(columns.toString());
    }
    return rows.toString();
  }
}
