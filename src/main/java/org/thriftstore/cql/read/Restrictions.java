package org.thriftstore.cql.read;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.syntax.Name;
import org.thriftstore.cql.syntax.Operator;
import org.thriftstore.cql.syntax.Relation;
import org.thriftstore.cql.syntax.Relation.Subject;
import org.thriftstore.cql.syntax.Select;
import org.thriftstore.cql.syntax.Term;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.MapType;
import org.thriftstore.model.types.tuple.UserType;

/** A WHERE clause by column. It refuses relations that are wrong alone or clash on one column. */
final class Restrictions {
  private static final String ONLY_EQUALITY_ON_KEY =
      "Only EQ and IN relation are supported on the partition key (unless you use the token()"
          + " function)";

  private final Scope scope;
  private final List<Restriction> all = new ArrayList<>();
  private final List<Restriction> onToken = new ArrayList<>();
  private final Map<CqlColumn, List<Restriction>> byColumn = new LinkedHashMap<>();

  Restrictions(Select select, Scope scope) {
    this.scope = scope;
    for (Relation relation : select.where()) {
      add(relation, relation.columns().stream().map(it -> column(it, relation, select)).toList());
    }
  }

  /** Those on the token, which no other method here counts. */
  List<Restriction> onToken() {
    return onToken;
  }

  List<Restriction> all() {
    return all;
  }

  Set<CqlColumn> columns() {
    return byColumn.keySet();
  }

  /** One restriction, two bounds of a range, or any number of CONTAINS. */
  List<Restriction> on(CqlColumn column) {
    return byColumn.getOrDefault(column, List.of());
  }

  @Nullable Restriction firstOn(CqlColumn column) {
    return Iterables.getFirst(on(column), null);
  }

  boolean restricts(Role role) {
    return columns().stream().anyMatch(column -> column.role() == role);
  }

  private CqlColumn column(Name name, Relation relation, Select select) {
    CqlColumn column = scope.find(name);
    if (column != null) {
      return column;
    }
    throw invalid(
        select.hasAlias(name)
            ? "Aliases aren't allowed in the where clause ('%s')".formatted(relation)
            : "Undefined name %s in where clause ('%s')".formatted(name, relation));
  }

  private void add(Relation relation, List<CqlColumn> columns) {
    switch (relation.subject()) {
      case COLUMN -> checkColumn(relation, columns.get(0));
      case COLUMNS -> checkColumns(relation, columns);
      case TOKEN -> checkToken(columns);
    }
    if (relation.operator() == Operator.NOT_EQUAL) {
      throw invalid("Unsupported \"!=\" relation: " + relation);
    }
    if (relation.subject() == Subject.TOKEN) {
      onToken.forEach(earlier -> checkClash(earlier, relation, columns.get(0), columns.get(0)));
      onToken.add(Restriction.plan(relation, columns, scope));
      return;
    }
    for (CqlColumn column : columns) {
      // Two bounds at most, or else all are CONTAINS, so the first two stand for all.
      for (Restriction earlier : Iterables.limit(on(column), 2)) {
        checkClash(earlier, relation, columns.get(0), column);
      }
    }
    Restriction restriction = Restriction.plan(relation, columns, scope);
    all.add(restriction);
    columns.forEach(it -> byColumn.computeIfAbsent(it, key -> new ArrayList<>()).add(restriction));
  }

  private static void checkColumn(Relation relation, CqlColumn column) {
    Operator operator = relation.operator();
    DataType type = column.type().unreversed();
    if (operator.isBound() && column.role() == Role.PARTITION_KEY) {
      throw invalid(ONLY_EQUALITY_ON_KEY);
    }
    boolean oneChoice = relation.operand() instanceof Term.Tuple tuple && tuple.items().size() == 1;
    if (operator == Operator.IN && !column.isInPrimaryKey() && !oneChoice) {
      throw invalid(
          "IN predicates on non-primary-key columns (%s) is not yet supported".formatted(column));
    }
    if (column.isMultiCell() && !operator.isContains()) {
      throw invalid(
          "%s column '%s' (%s) cannot be restricted by a '%s' relation"
              .formatted(
                  type instanceof UserType ? "Non-frozen UDT" : "Collection",
                  column,
                  CqlTypes.nameOf(type),
                  operator));
    }
    if (operator == Operator.CONTAINS_KEY && !(type instanceof MapType)) {
      throw invalid("Cannot use CONTAINS KEY on non-map column " + column);
    }
    if (operator == Operator.CONTAINS && !(type instanceof CollectionType)) {
      throw invalid("Cannot use CONTAINS relation on non collection column " + column);
    }
    if (operator == Operator.CONTAINS_ENTRY && !(type instanceof MapType && type.isMultiCell())) {
      throw invalid(
          (type instanceof MapType
                  ? "Map-entry equality predicates on frozen map column %s are not supported"
                  : "Column %s cannot be used as a map")
              .formatted(column));
    }
  }

  private static void checkColumns(Relation relation, List<CqlColumn> columns) {
    for (int i = 0; i < columns.size(); i++) {
      CqlColumn column = columns.get(i);
      if (column.role() != Role.CLUSTERING) {
        throw invalid(
            "Multi-column relations can only be applied to clustering columns but was applied to: "
                + column);
      }
      if (columns.indexOf(column) < i) {
        throw invalid("Column \"%s\" appeared twice in a relation: %s".formatted(column, relation));
      }
      if (column.position() != columns.get(0).position() + i) {
        throw invalid(
            "Clustering columns must appear in the PRIMARY KEY order in multi-column relations: "
                + relation);
      }
    }
  }

  private void checkToken(List<CqlColumn> columns) {
    List<CqlColumn> key = scope.view().partitionKey();
    if (!columns.containsAll(key)) {
      throw invalid(
          "The token() function must be applied to all partition key components or none of them");
    }
    if (!columns.equals(key)) {
      throw invalid(
          "The token function arguments must be in the partition key order: "
              + Joiner.on(", ").join(key));
    }
  }

  private static void checkClash(
      Restriction earlier, Relation relation, CqlColumn first, CqlColumn column) {
    Operator operator = relation.operator();
    if (earlier.operator().isContains()) {
      if (operator.isContains()) {
        return;
      }
      throw invalid(
          "Collection column %s can only be restricted by CONTAINS, CONTAINS KEY, or map-entry equality"
              .formatted(column));
    }
    if (!earlier.operator().isBound()) {
      throw invalid(
          "%s cannot be restricted by more than one relation if it includes %s"
              .formatted(column, earlier.operator() == Operator.IN ? "a IN" : "an Equal"));
    }
    if (!operator.isBound()) {
      throw invalid(
          "Column \"%s\" cannot be restricted by both an equality and an inequality relation"
              .formatted(column));
    }
    if (!earlier.column().equals(first)) {
      throw invalid(
          ("Column \"%s\" cannot be restricted by two inequalities not starting with the same"
                  + " column: %s")
              .formatted(column, relation));
    }
    if (earlier.operator().isLowerBound() == operator.isLowerBound()) {
      throw invalid(
          "More than one restriction was found for the %s bound on %s"
              .formatted(operator.isLowerBound() ? "start" : "end", column));
    }
  }
}
