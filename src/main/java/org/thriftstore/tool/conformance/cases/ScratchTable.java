package org.thriftstore.tool.conformance.cases;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.tool.conformance.Requests.LEVEL;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.stream.Stream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionFormat;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.CqlMetadata;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.tool.conformance.Probe;

/**
 * A table, which statements call {@code $t}. A result reads as "1,a | 2,null": its rows, each with
 * its values.
 */
record ScratchTable(Probe probe, String name) {
  /** Makes a table from what follows its name in CREATE TABLE. */
  static ScratchTable create(Probe probe, String definition) {
    ScratchTable table = new ScratchTable(probe, probe.newName());
    table.changeSchema("CREATE TABLE $t " + asScratch(definition));
    probe.dropAfterwards(table.query("DROP TABLE IF EXISTS $t"));
    return table;
  }

  /** Adds the comment that spares a table its snapshots, in words that CQL2 has too. */
  static String asScratch(String definition) {
    return "%s %s comment = '%s'"
        .formatted(
            definition, definition.contains(" WITH ") ? "AND" : "WITH", Table.SCRATCH_COMMENT);
  }

  void changeSchema(String statement) {
    probe.changeSchema(query(statement));
  }

  ScratchTable run(String... statements) {
    for (String statement : statements) {
      probe.call(query(statement));
    }
    return this;
  }

  String rows(String statement) {
    return show(probe.call(query(statement)));
  }

  /** For a query over several partitions, whose order depends on the partitioner. */
  String sortedRows(String statement) {
    return eachRow(probe.call(query(statement))).sorted().collect(joining(" | "));
  }

  String columnNames(String statement) {
    List<CqlRow> rows = requireNonNullElse(probe.call(query(statement)).rows(), List.of());
    return rows.get(0).columns().stream()
        .map(column -> column.name().toUtf8())
        .collect(joining(","));
  }

  void refuses(String statement) {
    refuses("", statement);
  }

  void refuses(String words, String statement) {
    expectRefusal(words, () -> run(statement));
  }

  Bytes text(String statement) {
    return utf8(statement.replace("$t", name));
  }

  static String show(CqlResult result) {
    return eachRow(result).collect(joining(" | "));
  }

  private ModernCall.ExecuteCql3Query query(String statement) {
    return new ModernCall.ExecuteCql3Query(text(statement), Compression.NONE, LEVEL);
  }

  private static Stream<String> eachRow(CqlResult result) {
    List<CqlRow> rows = requireNonNull(result.rows(), "the result holds no rows");
    CqlMetadata schema = requireNonNull(result.schema(), "the result has no schema");
    return rows.stream()
        .map(
            row ->
                row.columns().stream().map(column -> show(column, schema)).collect(joining(",")));
  }

  static String show(Column column, CqlMetadata schema) {
    Bytes value = column.value();
    if (value == null) {
      return "null";
    }
    DataType type =
        TypeParser.parse(
            schema.valueTypes().getOrDefault(column.name(), schema.defaultValueType()));
    if (type instanceof CollectionType collection) {
      return show(value, collection);
    }
    return (type.isCounter() ? Types.LONG : type).format(value);
  }

  private static String show(Bytes value, CollectionType type) {
    boolean isMap = type.kind() == CollectionType.Kind.MAP;
    int partsPerEntry = isMap ? 2 : 1;
    DataType first = type.kind() == CollectionType.Kind.LIST ? type.valueType() : type.nameType();
    return Lists.partition(CollectionFormat.THRIFT.unpack(value, partsPerEntry), partsPerEntry)
        .stream()
        .map(
            entry ->
                first.format(entry.get(0))
                    + (isMap ? ":" + type.valueType().format(entry.get(1)) : ""))
        .collect(joining(" ", "[", "]"));
  }
}
