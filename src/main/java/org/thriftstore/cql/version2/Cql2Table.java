package org.thriftstore.cql.version2;

import static org.thriftstore.model.RequestException.invalid;

import java.util.List;
import java.util.Locale;
import org.thriftstore.db.columns.ThriftTable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Table;

/** A table as CQL2 sees it, which reads the terms of one run as keys, names and values. */
final class Cql2Table {
  static final String DEFAULT_KEY_NAME = "KEY";

  private final ThriftTable thrift;
  private final Cql2Run run;
  private final String keyName;

  Cql2Table(ThriftTable thrift, Cql2Run run) {
    this.thrift = thrift;
    this.run = run;
    this.keyName = keyNameOf(thrift.table());
  }

  static String keyNameOf(Table table) {
    List<DeclaredColumn> key = table.columns(DeclaredColumn.Role.PARTITION_KEY);
    return key.size() == 1 ? key.get(0).name().toUtf8() : DEFAULT_KEY_NAME;
  }

  ThriftTable thrift() {
    return thrift;
  }

  Table definition() {
    return thrift.table();
  }

  String keyName() {
    return keyName;
  }

  /** The key's name is the only one that may be written in any case. */
  boolean namesKey(Cql2Term term) {
    return !term.isMarker() && term.text().equalsIgnoreCase(keyName);
  }

  List<Bytes> keys(Cql2Syntax.Keys keys) {
    if (!namesKey(keys.alias())) {
      throw invalid(
          "Expected key '%s' to be present in WHERE clause for '%s'"
              .formatted(keyName.toUpperCase(Locale.ROOT), definition().name()));
    }
    return keys.values().stream().map(this::key).toList();
  }

  Bytes key(Cql2Term term) {
    return run.bytesOf(term, definition().keyType());
  }

  Bytes name(Cql2Term term) {
    if (definition().isSuper()) {
      throw invalid(
          "CQL2 cannot name the columns of " + definition().name() + ", a super column family");
    }
    return run.bytesOf(term, definition().comparator());
  }

  Bytes value(Bytes name, Cql2Term term) {
    return run.bytesOf(term, thrift.checkedValueType(name));
  }
}
