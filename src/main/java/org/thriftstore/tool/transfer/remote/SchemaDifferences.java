package org.thriftstore.tool.transfer.remote;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.tuple.UserType;
import org.thriftstore.tool.client.CellTypes;
import org.thriftstore.tool.client.CqlDefinitions;

/** How the target's table differs from the source's. Tuning, such as caching, is not compared. */
public record SchemaDifferences(Table source, Table target) {
  /** The differences with which the same cells would mean something else, or sort otherwise. */
  public List<String> inLayout() {
    List<String> found = new ArrayList<>();
    compare("kind", kindOf(source), kindOf(target), found);
    if (source.layout() == Layout.CQL && target.layout() == Layout.CQL) {
      CqlView from = new CqlView(source);
      CqlView to = new CqlView(target);
      compare("primary key", CqlDefinitions.primaryKey(from), CqlDefinitions.primaryKey(to), found);
      compare(
          "ordering", CqlDefinitions.layoutOptions(from), CqlDefinitions.layoutOptions(to), found);
      for (CqlColumn column : from.columns()) {
        CqlColumn twin = to.column(column.name());
        if (twin != null) {
          compare("column", CqlDefinitions.declare(column), CqlDefinitions.declare(twin), found);
        }
      }
    } else if (found.isEmpty()) {
      for (int level = 0; level < source.thriftComparators().size(); level++) {
        compareTypes(
            level == 0 ? "comparator" : "subcomparator",
            source.thriftComparators().get(level),
            target.thriftComparators().get(level),
            found);
      }
    }
    return found;
  }

  /** The differences in validators, declared columns, indexes and the default time to live. */
  public List<String> inDetail() {
    List<String> found = new ArrayList<>();
    compare("default time to live", source.defaultTtlSeconds(), target.defaultTtlSeconds(), found);
    if (source.layout() != Layout.CQL) {
      compareTypes("key validator", source.keyType(), target.keyType(), found);
      compareTypes(
          "default validator", source.defaultValueType(), target.defaultValueType(), found);
    }
    for (DeclaredColumn column : comparedColumns(source)) {
      String name =
          source.layout() == Layout.CQL
              ? column.name().toUtf8()
              : CellTypes.format(new CellTypes(source).innerName(), column.name());
      Optional<DeclaredColumn> twin = twin(column);
      if (twin.isEmpty()) {
        found.add("the target does not declare the column " + name);
      } else if (lacksIndex(column)) {
        found.add("the target lacks the index on " + name);
      } else if (source.layout() != Layout.CQL) {
        compareTypes("validator of " + name, column.type(), twin.get().type(), found);
      }
    }
    return found;
  }

  /** How a user type differs, unless the target's only has fewer or more fields at its end. */
  public static Optional<String> between(UserType source, UserType target) {
    List<String> from = CqlDefinitions.declareFields(source);
    List<String> to = CqlDefinitions.declareFields(target);
    int shared = Math.min(from.size(), to.size());
    return from.subList(0, shared).equals(to.subList(0, shared))
        ? Optional.empty()
        : Optional.of(
            "the type %s has %s on the source and %s on the target"
                .formatted(source.name(), from, to));
  }

  /** The target's declared columns, with the columns and indexes that only the source has. */
  List<DeclaredColumn> mergedColumns() {
    List<DeclaredColumn> merged = new ArrayList<>(target.columns());
    for (DeclaredColumn column : comparedColumns(source)) {
      Optional<DeclaredColumn> twin = twin(column);
      if (twin.isEmpty()) {
        merged.add(column);
      } else if (lacksIndex(column)) {
        merged.set(merged.indexOf(twin.get()), twin.get().withIndex(column.index()));
      }
    }
    return merged;
  }

  boolean lacksIndex(DeclaredColumn column) {
    return column.index() != null && twin(column).map(DeclaredColumn::index).isEmpty();
  }

  Optional<DeclaredColumn> twin(DeclaredColumn column) {
    return comparedColumns(target).stream()
        .filter(it -> it.name().equals(column.name()))
        .findFirst();
  }

  private static List<DeclaredColumn> comparedColumns(Table table) {
    return table.layout() == Layout.CQL ? table.columns() : table.columns(Role.REGULAR);
  }

  private static String kindOf(Table table) {
    return (table.layout() == Layout.CQL ? "CQL table" : table.isSuper() ? "Super" : "Standard")
        + (table.isCounter() ? " with counters" : "");
  }

  private void compareTypes(String what, DataType from, DataType to, List<String> found) {
    compare(what, spell(from), spell(to), found);
  }

  /** CQL's timestamp was a DateType until 2.0, so a table that CQL makes again has the other. */
  private String spell(DataType type) {
    return CqlDefinitions.areNeededFor(source)
        ? type.shortName().replaceAll("\\bDateType", "TimestampType")
        : type.shortName();
  }

  private static void compare(String what, Object from, Object to, List<String> found) {
    if (!from.equals(to)) {
      found.add("the " + what + " is " + from + " on the source and " + to + " on the target");
    }
  }
}
