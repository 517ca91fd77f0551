package org.thriftstore.cql.define;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.thriftstore.cql.plan.TypeResolver;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.cql.syntax.Definition;
import org.thriftstore.cql.syntax.Definition.ColumnDeclaration;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.FreezableType;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.tuple.UserType;

/** Lays out the table of a CREATE TABLE statement. */
final class NewTable {
  static final String STATIC_NEEDS_CLUSTERING =
      "Static columns are only useful (and thus allowed) if the table has at least one clustering"
          + " column";

  private final Definition.CreateTable create;
  private final TypeResolver resolver;

  /** The columns by name, from which those of the primary key are taken one by one. */
  private final Map<String, DeclaredColumn> others = new TreeMap<>();

  private final List<DeclaredColumn> columns = new ArrayList<>();
  private final Map<String, Boolean> isDescending = new LinkedHashMap<>();

  private NewTable(Definition.CreateTable create, TypeResolver resolver) {
    this.resolver = resolver;
    this.create = create;
    create.clusteringOrder().forEach(by -> isDescending.put(by.column().text(), by.descending()));
  }

  static Table of(Definition.CreateTable create, TypeResolver resolver) {
    return TableSettings.apply(new NewTable(create, resolver).build(), create.properties());
  }

  static DeclaredColumn declare(
      ColumnDeclaration declaration, Bytes storedName, TypeResolver resolver) {
    if (storedName.length() >= CellLayout.MAX_BYTES) {
      throw invalid("A column's name must be shorter than " + CellLayout.MAX_BYTES + " bytes");
    }
    Role role = declaration.isStatic() ? Role.STATIC : Role.REGULAR;
    return new DeclaredColumn(storedName, resolver.resolve(declaration.type()), role, 0, null);
  }

  private Table build() {
    for (ColumnDeclaration declaration : create.columns()) {
      String name = declaration.name().text();
      if (others.put(name, declare(declaration, Bytes.utf8(name), resolver)) != null) {
        throw invalid("Multiple definition of identifier " + name);
      }
    }
    if (create.primaryKeys().size() != 1) {
      throw invalid(
          (create.primaryKeys().isEmpty() ? "No PRIMARY KEY" : "Multiple PRIMARY KEYs")
              + " specifed (exactly one required)");
    }
    Definition.PrimaryKey primaryKey = create.primaryKeys().get(0);
    List<DataType> keyTypes = takeKeyColumns(primaryKey.partitionKey(), Role.PARTITION_KEY);
    List<DataType> clustering = takeKeyColumns(primaryKey.clustering(), Role.CLUSTERING);
    TableBuilder table =
        Table.builder(create.subject().keyspace(), create.subject().name())
            .keyType(oneOrComposite(keyTypes));
    if (create.compact()) {
      layOutCompact(table, clustering);
    } else {
      layOut(table, clustering);
    }
    checkClusteringOrder(primaryKey.clustering());
    return table.columns(columns).build();
  }

  private List<DataType> takeKeyColumns(List<String> names, Role role) {
    List<DataType> types = new ArrayList<>();
    for (String name : names) {
      DeclaredColumn column = others.remove(name);
      if (column == null) {
        throw invalid("Unknown definition " + name + " referenced in PRIMARY KEY");
      }
      if (column.type().unreversed().isMultiCell()) {
        throw invalid(
            "Invalid %s type for PRIMARY KEY component %s"
                .formatted(
                    column.type() instanceof UserType ? "non-frozen user-defined" : "collection",
                    name));
      }
      if (column.type().isCounter()) {
        throw invalid("counter type is not supported for PRIMARY KEY part " + name);
      }
      if (column.role() == Role.STATIC) {
        throw invalid("Static column " + name + " cannot be part of the PRIMARY KEY");
      }
      DataType type =
          isDescending.getOrDefault(name, false) ? new ReversedType(column.type()) : column.type();
      columns.add(new DeclaredColumn(column.name(), type, role, types.size(), null));
      types.add(type);
    }
    return types;
  }

  private void layOut(TableBuilder table, List<DataType> clustering) {
    if (hasStatics() && clustering.isEmpty()) {
      throw invalid(STATIC_NEEDS_CLUSTERING);
    }
    Map<Bytes, FreezableType> multiCell = new HashMap<>();
    for (DeclaredColumn column : others.values()) {
      if (column.type() instanceof FreezableType type && type.isMultiCell()) {
        multiCell.put(column.name(), type);
      }
    }
    addNamedColumns(
        table.layout(Layout.CQL).comparator(CompositeType.ofCqlTable(clustering, multiCell)));
  }

  private void layOutCompact(TableBuilder table, List<DataType> clustering) {
    if (others.values().stream().anyMatch(column -> column.type().isMultiCell())) {
      throw invalid(
          (clustering.isEmpty() ? "Non-frozen collection" : "Collection")
              + " types are not supported with COMPACT STORAGE");
    }
    if (hasStatics()) {
      throw invalid("Static columns are not supported in COMPACT STORAGE tables");
    }
    if (clustering.isEmpty()) {
      if (others.isEmpty()) {
        throw invalid("No definition found that is not part of the PRIMARY KEY");
      }
      addNamedColumns(table.layout(Layout.FLAT).comparator(Types.UTF8));
      return;
    }
    if (others.size() > 1) {
      throw invalid(
          ("COMPACT STORAGE with composite PRIMARY KEY allows no more than one column not part of"
                  + " the PRIMARY KEY (got: %s)")
              .formatted(String.join(", ", others.keySet())));
    }
    DeclaredColumn value =
        others.values().stream()
            .findFirst()
            .orElse(DeclaredColumn.regular(Bytes.EMPTY, Types.BYTES));
    columns.add(new DeclaredColumn(value.name(), value.type(), Role.COMPACT_VALUE, 0, null));
    table
        .layout(Layout.DENSE)
        .comparator(oneOrComposite(clustering))
        .defaultValueType(value.type());
  }

  /** The first column says whether the table holds counters, and the catalog refuses a mix. */
  private void addNamedColumns(TableBuilder table) {
    columns.addAll(others.values());
    boolean counters =
        others.values().stream().limit(1).anyMatch(first -> first.type().isCounter());
    table.defaultValueType(counters ? Types.COUNTER : Types.BYTES);
  }

  private boolean hasStatics() {
    return others.values().stream().anyMatch(column -> column.role() == Role.STATIC);
  }

  private void checkClusteringOrder(List<String> clustering) {
    if (isDescending.size() > clustering.size()) {
      throw invalid("Only clustering key columns can be defined in CLUSTERING ORDER directive");
    }
    int position = 0;
    for (String name : isDescending.keySet()) {
      String expected = clustering.get(position++);
      if (!name.equals(expected)) {
        throw invalid(
            isDescending.containsKey(expected)
                ? ("The order of columns in the CLUSTERING ORDER directive must be the one of the"
                        + " clustering key (%s must appear before %s)")
                    .formatted(expected, name)
                : "Missing CLUSTERING ORDER for column " + expected);
      }
    }
  }

  private static DataType oneOrComposite(List<DataType> types) {
    return types.size() == 1 ? types.get(0) : new CompositeType(types);
  }
}
