package org.thriftstore.store.cluster.driver;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatementBuilder;
import com.datastax.oss.driver.api.core.type.CustomType;
import com.datastax.oss.driver.api.core.type.DataType;
import com.datastax.oss.driver.api.core.type.DataTypes;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;

/**
 * A batch as one BEGIN BATCH statement. The protocol's own batch repeats a row's key, or a super
 * column's name, for every cell, which can make a small mutation too large to send. Here those are
 * named values, sent once, and all others are literals.
 */
final class SpeltBatch {
  /** The node must parse the text, so only a batch that nears its limits is worth spelling. */
  private static final long MIN_BATCH_BYTES = 4 << 20;

  /** The node looks each marker's name up in a list. */
  private static final int MAX_NAMED_VALUES = 256;

  private static final int MIN_NAMED_VALUE_BYTES = 32;
  private static final int MAX_MARKERS = 0xFFFF;

  private SpeltBatch() {}

  /** The statement, or null if the protocol's batch would do as well. */
  static @Nullable SimpleStatementBuilder of(
      List<Query> queries, BatchType type, Function<String, PreparedStatement> prepare) {
    long boundBytes = queries.stream().mapToLong(Query::valueBytes).sum();
    if (boundBytes < MIN_BATCH_BYTES) {
      return null;
    }
    Map<Bytes, String> names = repeatedValues(queries);
    if (names.isEmpty()) {
      return null;
    }
    StringBuilder text =
        new StringBuilder(type == BatchType.LOGGED ? "BEGIN BATCH " : "BEGIN " + type + " BATCH ");
    for (Query query : queries) {
      ColumnDefinitions markers = prepare.apply(query.text()).getVariableDefinitions();
      IntFunction<String> spelling =
          marker -> {
            Bytes value = requireNonNull(query.values().get(marker));
            String name = names.get(value);
            return name != null ? ":" + name : literal(value, markers.get(marker).getType());
          };
      if (text.append(query.textWith(spelling)).append(';').length() >= boundBytes) {
        return null;
      }
    }
    SimpleStatementBuilder batch = SimpleStatement.builder(text.append(" APPLY BATCH").toString());
    names.forEach((value, name) -> batch.addNamedValue(name, value.asBuffer()));
    return batch;
  }

  /** A name for each of the values whose repetition costs most; none if a marker is left unset. */
  private static Map<Bytes, String> repeatedValues(List<Query> queries) {
    Multiset<Bytes> uses = HashMultiset.create();
    for (Query query : queries) {
      for (Bytes value : query.values()) {
        if (value == null) {
          return Map.of();
        }
        if (value.length() >= MIN_NAMED_VALUE_BYTES) {
          uses.add(value);
        }
      }
    }
    List<Bytes> costliestFirst =
        uses.elementSet().stream()
            .filter(value -> uses.count(value) > 1)
            .sorted(Comparator.comparingLong(value -> -(long) uses.count(value) * value.length()))
            .limit(MAX_NAMED_VALUES)
            .toList();
    Map<Bytes, String> names = new HashMap<>();
    int markers = 0;
    for (Bytes value : costliestFirst) {
      if (markers + uses.count(value) <= MAX_MARKERS) {
        markers += uses.count(value);
        names.put(value, "v" + names.size());
      }
    }
    return names;
  }

  private static String literal(Bytes value, DataType type) {
    // Times to live and timestamps can only be written as numbers.
    if (type.equals(DataTypes.INT) && value.length() == Integer.BYTES) {
      return Integer.toString(value.intAt(0));
    }
    if ((type.equals(DataTypes.BIGINT) || type.equals(DataTypes.COUNTER))
        && value.length() == Long.BYTES) {
      return Long.toString(value.longAt(0));
    }
    String blob = "0x" + value.toHex();
    return type.equals(DataTypes.BLOB) || type instanceof CustomType
        ? blob
        : "blobAs" + type.asCql(false, true) + "(" + blob + ")";
  }
}
