package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.cql.syntax.MissingFeature;
import org.thriftstore.cql.syntax.Name;
import org.thriftstore.cql.syntax.Operator;
import org.thriftstore.cql.syntax.Term;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** The table of a statement that is being planned: it resolves names and plans terms. */
public final class Scope {

  private final CellLayout layout;
  private final Markers markers;
  private final Partitioner partitioner;
  private final TermPlanner terms;

  public Scope(CellLayout layout, Markers markers, Partitioner partitioner, TypeResolver types) {
    this.layout = layout;
    this.markers = markers;
    this.partitioner = partitioner;
    this.terms = new TermPlanner(this, types);
  }

  public CellLayout layout() {
    return layout;
  }

  public CqlView view() {
    return layout.view();
  }

  public Markers markers() {
    return markers;
  }

  /** The column of that name, if there is one. */
  public @Nullable CqlColumn find(Name name) {
    return find(view(), name);
  }

  /** As in Cassandra, a comparator other than UTF8Type is shown a name in the case it came in. */
  public static @Nullable CqlColumn find(CqlView view, Name name) {
    DataType nameType = view.columnNameType();
    CqlColumn asSpelt =
        nameType == null || nameType.equals(Types.UTF8) ? null : view.column(name.spelling());
    return asSpelt != null ? asSpelt : view.column(name.text());
  }

  /** The column of that name. The refusal has a {@code %s} for the name. */
  public CqlColumn column(Name name, String refusal) {
    CqlColumn column = find(name);
    if (column == null) {
      throw invalid(refusal.replace("%s", name.text()));
    }
    return column;
  }

  public ColumnSpec spec(CqlColumn column) {
    return new ColumnSpec(
        layout.table().keyspace(),
        layout.table().name(),
        column.name(),
        column.type(),
        new ColumnSpec.Declared(column.definition(), view().componentIndex(column)));
  }

  public ColumnSpec spec(String name, DataType type) {
    return new ColumnSpec(layout.table().keyspace(), layout.table().name(), name, type);
  }

  /** The functions of that name. The refusal has a {@code %s} for the name. */
  public List<BuiltIn> functions(String name, String refusal) {
    List<BuiltIn> overloads = BuiltIns.named(BuiltIns.plainName(name), layout, partitioner);
    if (overloads.isEmpty()) {
      throw MissingFeature.FUNCTIONS.refusal(refusal.replace("%s", name));
    }
    return overloads;
  }

  public DataType tokenType() {
    return Partitioners.tokenType(partitioner);
  }

  /** Plans what follows an operator: the choices of IN, or else one value. */
  public Choices planOperand(Operator operator, Term operand, ColumnSpec receiver) {
    if (operator == Operator.IN && operand instanceof Term.Marker marker) {
      return markers.planChoices(marker, receiver, receiver.name());
    }
    List<Term> written =
        operator == Operator.IN ? ((Term.Tuple) operand).items() : List.of(operand);
    List<Expression> choices = written.stream().map(term -> plan(term, receiver)).toList();
    return execution -> {
      List<@Nullable Bytes> values = new ArrayList<>(choices.size());
      for (Expression choice : choices) {
        values.add(choice.evaluate(execution));
      }
      return values;
    };
  }

  public Expression plan(Term term, ColumnSpec receiver) {
    return terms.plan(term, receiver);
  }
}
