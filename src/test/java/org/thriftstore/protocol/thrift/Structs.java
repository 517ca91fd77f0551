package org.thriftstore.protocol.thrift;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;

/** Requests from plain text, and results as plain text: {@code a=1 b=2}, or {@code s{a=1}}. */
final class Structs {
  static final ConsistencyLevel ONE = ConsistencyLevel.ONE;
  static final SlicePredicate EVERYTHING = SlicePredicate.first(1000);

  private Structs() {}

  static Bytes text(String text) {
    return text == null ? null : Bytes.utf8(text);
  }

  static List<Bytes> texts(String... texts) {
    return Stream.of(texts).map(Bytes::utf8).toList();
  }

  static CfDef standard(String name) {
    return CfDef.of("", name).with("comparator_type", "UTF8Type");
  }

  static CfDef superTable(String name) {
    return standard(name).with("column_type", "Super").with("subcomparator_type", "UTF8Type");
  }

  static CfDef ofCounters(CfDef table) {
    return table.with("default_validation_class", "CounterColumnType");
  }

  static ColumnDef indexed(String name, String validator) {
    return new ColumnDef(text(name), validator, IndexType.KEYS, null, null);
  }

  static ColumnParent parent(String table, String superColumn) {
    return new ColumnParent(table, text(superColumn));
  }

  static ColumnPath path(String table, String superColumn, String column) {
    return new ColumnPath(table, text(superColumn), text(column));
  }

  static SlicePredicate names(String... names) {
    return SlicePredicate.names(texts(names));
  }

  static SlicePredicate range(String start, String finish, boolean reversed, int count) {
    return SlicePredicate.range(text(start), text(finish), reversed, count);
  }

  static KeyRange keys(String start, String end, int count) {
    return KeyRange.keys(text(start), text(end), count);
  }

  /** Columns spelt {@code a=1 b=2}. */
  static List<Column> columns(String spelt, long timestamp) {
    return Stream.of(spelt.split(" "))
        .filter(pair -> !pair.isEmpty())
        .map(pair -> pair.split("=", -1))
        .map(pair -> new Column(text(pair[0]), text(pair[1]), timestamp))
        .toList();
  }

  static Mutation deletion(String superColumn, SlicePredicate predicate, long timestamp) {
    return Mutation.of(new Deletion(timestamp, text(superColumn), predicate));
  }

  static String show(List<ColumnOrSuperColumn> columns) {
    return columns.stream().map(Structs::showOne).collect(joining(" "));
  }

  static String showRows(List<KeySlice> rows) {
    return rows.stream()
        .map(row -> row.key().toUtf8() + "[" + show(row.columns()) + "]")
        .collect(joining(" "));
  }

  static String showOne(ColumnOrSuperColumn either) {
    if (either.superColumn() != null) {
      return either.name().toUtf8()
          + "{"
          + show(either.superColumn().columns().stream().map(ColumnOrSuperColumn::of).toList())
          + "}";
    }
    if (either.counterSuperColumn() != null) {
      return either.name().toUtf8()
          + "{"
          + show(
              either.counterSuperColumn().columns().stream().map(ColumnOrSuperColumn::of).toList())
          + "}";
    }
    return either.name().toUtf8()
        + (either.column() != null
            ? "=" + either.column().value().toUtf8()
            : "+" + either.counterColumn().value());
  }

  static ThriftException assertFault(Fault fault, Executable call) {
    ThriftException thrown = assertThrows(ThriftException.class, call);
    assertEquals(fault, thrown.fault(), thrown.getMessage());
    return thrown;
  }

  static void assertInvalid(String words, Executable call) {
    String why = assertFault(Fault.INVALID_REQUEST, call).why();
    assertTrue(why.contains(words), why);
  }
}
