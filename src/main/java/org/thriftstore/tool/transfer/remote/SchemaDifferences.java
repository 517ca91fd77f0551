package org.thriftstore.tool.transfer.remote;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.tool.client.schema.RemoteColumn;
import org.thriftstore.tool.client.schema.RemoteCqlTable;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.client.schema.TableTypes;

/** How the target's family differs from the source's. Tuning, such as caching, is not compared. */
public record SchemaDifferences(RemoteTable source, RemoteTable target) {
  /** The differences with which the same cells would mean something else, or sort otherwise. */
  public List<String> inLayout() {
    List<String> found = new ArrayList<>();
    compare("kind", kindOf(source), kindOf(target), found);
    RemoteCqlTable from = source.cql();
    RemoteCqlTable to = target.cql();
    if (from != null && to != null && source.hasCqlLayout() && target.hasCqlLayout()) {
      compare("primary key", from.primaryKey(), to.primaryKey(), found);
      compare("ordering", from.layoutOptions(), to.layoutOptions(), found);
      for (RemoteColumn column : from.columns()) {
        cqlTwin(column)
            .ifPresent(
                twin ->
                    compare(
                        "column",
                        RemoteCqlTable.declare(column),
                        RemoteCqlTable.declare(twin),
                        found));
      }
    } else if (found.isEmpty()) {
      compareTypes(
          "comparator",
          source.definition().comparatorType(),
          target.definition().comparatorType(),
          found);
      compareTypes(
          "subcomparator",
          source.definition().subcomparatorType(),
          target.definition().subcomparatorType(),
          found);
    }
    return found;
  }

  /** The differences in validators, declared columns, indexes and the default time to live. */
  public List<String> inDetail() {
    List<String> found = new ArrayList<>();
    compare("default time to live", source.defaultTtlSeconds(), target.defaultTtlSeconds(), found);
    if (source.hasCqlLayout()) {
      for (RemoteColumn column : missingCqlColumns()) {
        found.add("the target lacks the column " + column.name());
      }
      for (RemoteColumn column : missingCqlIndexes()) {
        found.add("the target lacks the index on " + column.name());
      }
      return found;
    }
    compareTypes(
        "key validator",
        source.definition().keyValidationClass(),
        target.definition().keyValidationClass(),
        found);
    compareTypes(
        "default validator",
        source.definition().defaultValidationClass(),
        target.definition().defaultValidationClass(),
        found);
    TableTypes types = TableTypes.of(source);
    for (ColumnDef column : source.declaredColumns()) {
      String name =
          TableTypes.format(source.isSuper() ? types.subname() : types.name(), column.name());
      Optional<ColumnDef> twin = twin(column);
      if (twin.isEmpty()) {
        found.add("the target does not declare the column " + name);
      } else if (column.indexType() != null && twin.get().indexType() == null) {
        found.add("the target lacks the index on " + name);
      } else {
        compareTypes(
            "validator of " + name, column.validationClass(), twin.get().validationClass(), found);
      }
    }
    return found;
  }

  /** The target's declared columns, with the columns and indexes that only the source has. */
  List<ColumnDef> mergedColumns() {
    List<ColumnDef> merged = new ArrayList<>(target.declaredColumns());
    for (ColumnDef column : source.declaredColumns()) {
      Optional<ColumnDef> twin = twin(column);
      if (twin.isEmpty()) {
        merged.add(column);
      } else if (column.indexType() != null && twin.get().indexType() == null) {
        merged.set(
            merged.indexOf(twin.get()),
            new ColumnDef(
                column.name(),
                twin.get().validationClass(),
                column.indexType(),
                column.indexName(),
                column.indexOptions()));
      }
    }
    return merged;
  }

  List<RemoteColumn> missingCqlColumns() {
    return cqlColumns(source).stream().filter(column -> cqlTwin(column).isEmpty()).toList();
  }

  List<RemoteColumn> missingCqlIndexes() {
    return cqlColumns(source).stream()
        .filter(column -> column.indexName() != null)
        .filter(column -> cqlTwin(column).map(RemoteColumn::indexName).isEmpty())
        .toList();
  }

  private Optional<ColumnDef> twin(ColumnDef column) {
    return target.declaredColumns().stream()
        .filter(it -> it.name().equals(column.name()))
        .findFirst();
  }

  private Optional<RemoteColumn> cqlTwin(RemoteColumn column) {
    return cqlColumns(target).stream().filter(it -> it.name().equals(column.name())).findFirst();
  }

  private static List<RemoteColumn> cqlColumns(RemoteTable table) {
    RemoteCqlTable cql = table.cql();
    return cql == null ? List.of() : cql.columns();
  }

  private static String kindOf(RemoteTable table) {
    return (table.hasCqlLayout() ? "CQL table" : table.isSuper() ? "Super" : "Standard")
        + (table.isCounter() ? " with counters" : "");
  }

  /** An old server does not report every type, and then there is nothing to compare. */
  private void compareTypes(
      String what, @Nullable String from, @Nullable String to, List<String> found) {
    if (from != null && to != null) {
      compare(what, spell(from), spell(to), found);
    }
  }

  /** CQL's timestamp was a DateType until 2.0, so a table that CQL makes again has the other. */
  private String spell(String className) {
    try {
      String name = TypeParser.parse(className).shortName();
      return source.cql() == null ? name : name.replace("DateType", "TimestampType");
    } catch (RequestException e) {
      // Cassandra 3 gives this type to the values of a table that has none, and 2 gives BytesType.
      return className.endsWith(".EmptyType") ? "BytesType" : className;
    }
  }

  private static void compare(String what, Object from, Object to, List<String> found) {
    if (!Objects.equals(from, to)) {
      found.add("the " + what + " is " + from + " on the source and " + to + " on the target");
    }
  }
}
