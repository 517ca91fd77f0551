package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Ascii;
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
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.CollectionType.Kind;
import org.thriftstore.model.types.collection.MapType;

/** The table of a statement that is being planned: it resolves names and plans terms. */
public final class Scope {
  private static final String NULL_ELEMENT = "null is not supported inside collections";

  private final CellLayout layout;
  private final Markers markers;
  private final Partitioner partitioner;

  public Scope(CellLayout layout, Markers markers, Partitioner partitioner) {
    this.layout = layout;
    this.markers = markers;
    this.partitioner = partitioner;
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

  /** The function of that name. The refusal has a {@code %s} for the name. */
  public BuiltIn function(String name, String refusal) {
    BuiltIn function = BuiltIn.named(Ascii.toLowerCase(name), layout, partitioner);
    if (function == null) {
      throw MissingFeature.FUNCTIONS.refusal(refusal.replace("%s", name));
    }
    return function;
  }

  private BuiltIn function(Term.Call call) {
    return function(call.function(), "Unknown CQL3 function %s called");
  }

  public DataType tokenType() {
    return Partitioners.tokenType(partitioner);
  }

  /** Plans what follows an operator: the choices of IN, or else one value. */
  public Choices planOperand(Operator operator, Term operand, ColumnSpec receiver) {
    if (operator == Operator.IN && operand instanceof Term.Marker marker) {
      return markers.planChoices(marker, receiver, receiver.name());
    }
    List<Term> terms = operator == Operator.IN ? ((Term.Tuple) operand).items() : List.of(operand);
    List<Expression> choices = terms.stream().map(term -> plan(term, receiver)).toList();
    return execution -> {
      List<@Nullable Bytes> values = new ArrayList<>(choices.size());
      for (Expression choice : choices) {
        values.add(choice.evaluate(execution));
      }
      return values;
    };
  }

  public Expression plan(Term term, ColumnSpec receiver) {
    if (term instanceof Term.Literal literal) {
      return Literals.plan(literal, receiver);
    } else if (term instanceof Term.Marker marker) {
      return markers.plan(marker, receiver);
    } else if (term instanceof Term.Null) {
      if (receiver.type().isCounter()) {
        throw invalid("Invalid null value for counter increment/decrement");
      }
      return execution -> null;
    } else if (term instanceof Term.ListLiteral list) {
      return planCollection(Kind.LIST, list.items(), receiver);
    } else if (term instanceof Term.SetLiteral set) {
      boolean isEmptyMap = set.members().isEmpty() && receiver.type() instanceof MapType;
      return planCollection(isEmptyMap ? Kind.MAP : Kind.SET, set.members(), receiver);
    } else if (term instanceof Term.MapLiteral map) {
      return planCollection(Kind.MAP, map.keysAndValues(), receiver);
    } else if (term instanceof Term.Call call) {
      return planCall(call, receiver);
    } else if (term instanceof Term.Cast cast) {
      return planCast(cast, receiver);
    }
    throw term instanceof Term.Tuple
        ? MissingFeature.TUPLES.refusal(wrongLiteral("tuple type", receiver))
        : MissingFeature.USER_TYPES.refusal(wrongLiteral("user type", receiver));
  }

  /** Whether a term can be of a type, as far as that is told without planning what is inside it. */
  private boolean fits(Term term, DataType type) {
    if (term instanceof Term.Literal literal) {
      return Literals.fits(literal, type);
    } else if (term instanceof Term.Call call) {
      return type.canReadValuesOf(function(call).returns());
    } else if (term instanceof Term.Cast cast) {
      return type.canReadValuesOf(TypeNames.resolve(cast.type()));
    }
    boolean isCollection =
        term instanceof Term.ListLiteral
            || term instanceof Term.SetLiteral
            || term instanceof Term.MapLiteral;
    return !isCollection || type instanceof CollectionType;
  }

  private Expression planCollection(Kind kind, List<Term> terms, ColumnSpec receiver) {
    String kindName = Ascii.toLowerCase(kind.name());
    if (!(receiver.type() instanceof CollectionType type) || type.kind() != kind) {
      throw invalid(wrongLiteral(kindName, receiver));
    }
    ColumnSpec keys = CollectionValues.keySpec(receiver, type);
    ColumnSpec values = CollectionValues.valueSpec(receiver, type);
    List<Expression> parts = new ArrayList<>();
    for (Term term : terms) {
      boolean isKey = kind == Kind.MAP && parts.size() % 2 == 0;
      ColumnSpec part = isKey ? keys : values;
      if (!fits(term, part.type())) {
        throw invalid(
            "Invalid %s literal for %s: %s %s is not of type %s"
                .formatted(
                    kindName,
                    receiver.name(),
                    isKey ? "key" : "value",
                    term,
                    CqlTypes.nameOf(part.type())));
      }
      if (holdsMarker(term)) {
        throw invalid(
            "Invalid %s literal for %s: bind variables are not supported inside collection literals"
                .formatted(kindName, receiver.name()));
      }
      if (term instanceof Term.Null) {
        throw invalid(NULL_ELEMENT);
      }
      parts.add(plan(term, part));
    }
    return execution -> {
      List<Bytes> bytes = new ArrayList<>(parts.size());
      for (Expression part : parts) {
        Bytes value = part.require(execution, NULL_ELEMENT, "");
        bytes.add(CollectionValues.checkedLength(value));
      }
      return CollectionValues.inOrder(type, bytes);
    };
  }

  private static boolean holdsMarker(Term term) {
    return term instanceof Term.Marker
        || (term instanceof Term.Cast cast && holdsMarker(cast.term()))
        || (term instanceof Term.Call call
            && call.arguments().stream().anyMatch(Scope::holdsMarker));
  }

  private Expression planCall(Term.Call call, ColumnSpec receiver) {
    BuiltIn function = function(call);
    if (!receiver.type().canReadValuesOf(function.returns())) {
      throw invalid(
          "Type error: cannot assign result of function %s (type %s) to %s (type %s)"
              .formatted(
                  function.name(),
                  CqlTypes.nameOf(function.returns()),
                  receiver.name(),
                  CqlTypes.nameOf(receiver.type())));
    }
    function.checkArgumentCount(call.arguments().size());
    List<Expression> arguments = new ArrayList<>();
    for (Term argument : call.arguments()) {
      int place = arguments.size();
      DataType parameter = function.parameters().get(place);
      if (!fits(argument, parameter)) {
        throw function.wrongArgument(argument, place);
      }
      arguments.add(plan(argument, spec("arg" + place + "(" + function.name() + ")", parameter)));
    }
    boolean takesBoundValues = holdsMarker(call);
    return execution -> {
      List<Bytes> values = new ArrayList<>(arguments.size());
      for (Expression argument : arguments) {
        Bytes value =
            takesBoundValues
                ? argument.require(
                    execution, "Invalid null value for argument to ", function.name())
                : argument.evaluate(execution);
        if (value == null) {
          return null;
        }
        values.add(value);
      }
      return function.body().apply(values, execution);
    };
  }

  private Expression planCast(Term.Cast cast, ColumnSpec receiver) {
    if (!fits(cast.term(), TypeNames.resolve(cast.type()))) {
      throw invalid("Cannot cast value %s to type %s".formatted(cast.term(), cast.type()));
    }
    if (!fits(cast, receiver.type())) {
      throw invalid(
          "Cannot assign value %s to %s of type %s"
              .formatted(cast, receiver.name(), CqlTypes.nameOf(receiver.type())));
    }
    return plan(cast.term(), receiver);
  }

  private static String wrongLiteral(String kind, ColumnSpec receiver) {
    return "Invalid %s literal for %s of type %s"
        .formatted(kind, receiver.name(), CqlTypes.nameOf(receiver.type()));
  }
}
