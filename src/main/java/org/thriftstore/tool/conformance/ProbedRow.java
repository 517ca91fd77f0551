package org.thriftstore.tool.conformance;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.tool.conformance.Requests.LEVEL;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;

/**
 * A row, or one of its super columns. Names go in and come out as cassandra-cli spells them, and a
 * slice reads as "a=1 b=2", or "s{a=1 b=2}" for a super column.
 */
public record ProbedRow(
    CommonCalls calls, SuiteTable family, Bytes key, @Nullable Bytes superColumn) {
  public ProbedRow inSuper(String name) {
    return new ProbedRow(calls, family, key, family.comparator().parse(name));
  }

  /** The row of the same key in another family. */
  public ProbedRow in(SuiteTable other) {
    return new ProbedRow(calls, other, key, null);
  }

  public ProbedRow withKey(Bytes otherKey) {
    return new ProbedRow(calls, family, otherKey, superColumn);
  }

  /** The same row, over another probe's connection. */
  public ProbedRow through(Probe other) {
    return new ProbedRow(other.calls(), family, key, superColumn);
  }

  public ColumnParent parent() {
    return new ColumnParent(family.name(), superColumn);
  }

  public ColumnPath path(String name) {
    return superColumn == null && family.subcomparator() != null
        ? new ColumnPath(family.name(), name(name), null)
        : new ColumnPath(family.name(), superColumn, name(name));
  }

  Bytes name(String text) {
    return nameType().parse(text);
  }

  public SlicePredicate range(String start, String finish, boolean reversed, int count) {
    return SlicePredicate.range(name(start), name(finish), reversed, count);
  }

  public void insert(String name, String value, long timestamp) {
    insert(name(name), utf8(value), timestamp);
  }

  public void insert(Bytes name, Bytes value, long timestamp) {
    calls.insert(key, parent(), name, value, timestamp);
  }

  /** Modern only. */
  public void insertExpiring(String name, String value, long timestamp, int ttlSeconds) {
    Column column = new Column(name(name), utf8(value), timestamp, ttlSeconds);
    calls.probe().call(new ModernCall.Insert(key, parent(), column, LEVEL));
  }

  /** Modern only. */
  public void add(String name, long delta) {
    CounterColumn counter = new CounterColumn(name(name), delta);
    calls.probe().call(new ModernCall.Add(key, parent(), counter, LEVEL));
  }

  /** Writes the value "v" under each name, at timestamp 1. */
  public ProbedRow fill(String... names) {
    for (String name : names) {
      insert(name, "v", 1);
    }
    return this;
  }

  public void remove(String name, long timestamp) {
    calls.remove(key, path(name), timestamp);
  }

  public void removeAll(long timestamp) {
    calls.remove(key, new ColumnPath(family.name(), superColumn, null), timestamp);
  }

  public Mutation deletion(SlicePredicate predicate, long timestamp) {
    return Mutation.of(new Deletion(timestamp, superColumn, predicate));
  }

  /** Modern only. */
  public void removeRange(String start, String finish, long timestamp) {
    mutate(deletion(range(start, finish, false, 1000), timestamp));
  }

  public void mutate(Mutation... mutations) {
    calls.batchMutate(Map.of(key, Map.of(family.name(), List.of(mutations))));
  }

  public ColumnOrSuperColumn get(String name) {
    return calls.get(key, path(name));
  }

  public Column column(String name) {
    return requireNonNull(get(name).column(), "the reply holds no column");
  }

  public int count() {
    return calls.getCount(key, parent());
  }

  public List<ColumnOrSuperColumn> slice(SlicePredicate predicate) {
    return calls.getSlice(key, parent(), predicate);
  }

  public String contents() {
    return show(slice(Requests.EVERYTHING));
  }

  public String names() {
    return names(Requests.EVERYTHING);
  }

  public String names(String start, String finish) {
    return names(range(start, finish, false, 1000));
  }

  public String names(SlicePredicate predicate) {
    return namesOf(slice(predicate));
  }

  public String namesOf(List<ColumnOrSuperColumn> columns) {
    return columns.stream().map(column -> nameType().format(column.name())).collect(joining(" "));
  }

  public String show(List<ColumnOrSuperColumn> columns) {
    return columns.stream().map(this::show).collect(joining(" "));
  }

  public String show(ColumnOrSuperColumn any) {
    String name = nameType().format(any.name());
    if (any.column() != null) {
      return name + "=" + requireNonNull(any.column().value(), "a column has no value").toUtf8();
    }
    if (any.counterColumn() != null) {
      return name + "=" + any.counterColumn().value();
    }
    List<ColumnOrSuperColumn> inside =
        any.superColumn() != null
            ? Lists.transform(any.superColumn().columns(), ColumnOrSuperColumn::of)
            : Lists.transform(
                requireNonNull(any.counterSuperColumn()).columns(), ColumnOrSuperColumn::of);
    return name + "{" + new ProbedRow(calls, family, key, any.name()).show(inside) + "}";
  }

  private DataType nameType() {
    return superColumn == null || family.subcomparator() == null
        ? family.comparator()
        : family.subcomparator();
  }
}
