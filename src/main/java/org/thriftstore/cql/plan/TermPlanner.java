package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.plan.BuiltIn.Fit;
import org.thriftstore.cql.syntax.Term;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.CollectionType.Kind;
import org.thriftstore.model.types.collection.MapType;
import org.thriftstore.model.types.tuple.FieldsType;
import org.thriftstore.model.types.tuple.UserType;

/** Checks terms against the types that receive them. */
final class TermPlanner {
  private static final String NULL_ELEMENT = "null is not supported inside collections";
  private static final String FROM_JSON = "fromjson";

  private final Scope scope;
  private final TypeResolver types;

  TermPlanner(Scope scope, TypeResolver types) {
    this.scope = scope;
    this.types = types;
  }

  Expression plan(Term term, ColumnSpec receiver) {
    if (term instanceof Term.Literal literal) {
      return Literals.plan(literal, receiver);
    } else if (term instanceof Term.Marker marker) {
      return scope.markers().plan(marker, receiver);
    } else if (term instanceof Term.ListLiteral list) {
      return planCollection(Kind.LIST, list.items(), receiver);
    } else if (term instanceof Term.SetLiteral set) {
      boolean isEmptyMap =
          set.members().isEmpty() && receiver.type().unreversed() instanceof MapType;
      return planCollection(isEmptyMap ? Kind.MAP : Kind.SET, set.members(), receiver);
    } else if (term instanceof Term.MapLiteral map) {
      return planCollection(Kind.MAP, map.keysAndValues(), receiver);
    } else if (term instanceof Term.Tuple tuple) {
      return planTuple(tuple.items(), receiver);
    } else if (term instanceof Term.UserTypeLiteral fields) {
      return planFields(fields, receiver);
    } else if (term instanceof Term.Call call) {
      return planCall(call, receiver);
    } else if (term instanceof Term.Cast cast) {
      return planCast(cast, receiver);
    } else if (receiver.type().isCounter()) {
      throw invalid("Invalid null value for counter increment/decrement");
    }
    return execution -> null;
  }

  /** How well a term suits a type, as far as that is told without planning what is inside it. */
  private Fit fit(Term term, DataType declared) {
    DataType type = declared.unreversed();
    if (term instanceof Term.Call call) {
      return Fit.of(overloads(call, type).get(0).returns(), type);
    } else if (term instanceof Term.Cast cast) {
      return Fit.of(types.resolve(cast.type()).frozen(), type.frozen());
    }
    boolean fits = true;
    if (term instanceof Term.Literal literal) {
      fits = Literals.fits(literal, type);
    } else if (term instanceof Term.Tuple || term instanceof Term.UserTypeLiteral) {
      fits = type instanceof FieldsType;
    } else if (!(term instanceof Term.Marker || term instanceof Term.Null)) {
      fits = type instanceof CollectionType;
    }
    return fits ? Fit.WEAK : Fit.NONE;
  }

  private Expression planCollection(Kind kind, List<Term> terms, ColumnSpec receiver) {
    String kindName = Ascii.toLowerCase(kind.name());
    if (!(receiver.type().unreversed() instanceof CollectionType type) || type.kind() != kind) {
      throw wrongLiteral(kindName, receiver);
    }
    ColumnSpec keys = CollectionValues.keySpec(receiver, type);
    ColumnSpec values = CollectionValues.valueSpec(receiver, type);
    List<Expression> parts = new ArrayList<>();
    for (Term term : terms) {
      boolean isKey = kind == Kind.MAP && parts.size() % 2 == 0;
      ColumnSpec part = isKey ? keys : values;
      if (fit(term, part.type()) == Fit.NONE) {
        throw invalid(
            "Invalid %s literal for %s: %s %s is not of type %s"
                .formatted(
                    kindName,
                    receiver.name(),
                    isKey ? "key" : "value",
                    term,
                    CqlTypes.nameOf(part.type())));
      }
      if (term instanceof Term.Null) {
        throw invalid(NULL_ELEMENT);
      }
      int markersBefore = scope.markers().count();
      parts.add(plan(term, part));
      if (scope.markers().count() > markersBefore) {
        throw invalid(
            "Invalid %s literal for %s: bind variables are not supported inside collection literals"
                .formatted(kindName, receiver.name()));
      }
    }
    return execution -> {
      List<Bytes> bytes = new ArrayList<>(parts.size());
      long size = 0;
      for (Expression part : parts) {
        Bytes value = CollectionValues.checkedLength(part.require(execution, NULL_ELEMENT, ""));
        bytes.add(value);
        size += value.length();
        // A user type's value is as long as all of its fields, however few the text gives.
        if (size > execution.limits().maxResultBytes()) {
          throw invalid(
              "A collection is over the limit of "
                  + execution.limits().maxResultBytes()
                  + " bytes");
        }
      }
      return type.joinSorted(bytes);
    };
  }

  /** As in Cassandra, a tuple may stop early, and may stand for a user type's value. */
  private Expression planTuple(List<Term> items, ColumnSpec receiver) {
    if (!(receiver.type().unreversed() instanceof FieldsType type)) {
      throw wrongLiteral("tuple type", receiver);
    }
    if (items.size() > type.fieldTypes().size()) {
      throw invalid(
          "Invalid tuple literal for %s: too many elements. Type %s expects %d but got %d"
              .formatted(
                  receiver.name(), CqlTypes.nameOf(type), type.fieldTypes().size(), items.size()));
    }
    Map<Integer, Expression> fields = new HashMap<>();
    for (int place = 0; place < items.size(); place++) {
      ColumnSpec part =
          receiver.renamed(receiver.name() + "[" + place + "]", type.fieldTypes().get(place));
      if (fit(items.get(place), part.type()) == Fit.NONE) {
        throw invalid(
            "Invalid tuple literal for %s: component %d is not of type %s"
                .formatted(receiver.name(), place, CqlTypes.nameOf(part.type())));
      }
      fields.put(place, plan(items.get(place), part));
    }
    return joined(fields, items.size());
  }

  private Expression planFields(Term.UserTypeLiteral literal, ColumnSpec receiver) {
    if (!(receiver.type().unreversed() instanceof UserType type)) {
      throw wrongLiteral("user type", receiver);
    }
    Map<Integer, Expression> fields = new HashMap<>();
    for (int i = 0; i < literal.fields().size(); i++) {
      int place = type.placeOf(literal.fields().get(i).text());
      ColumnSpec part = CollectionValues.fieldSpec(receiver, type, place);
      if (fit(literal.values().get(i), part.type()) == Fit.NONE) {
        throw invalid(
            "Invalid user type literal for %s: field %s is not of type %s"
                .formatted(receiver.name(), literal.fields().get(i), CqlTypes.nameOf(part.type())));
      }
      fields.put(place, plan(literal.values().get(i), part));
    }
    return joined(fields, type.fieldTypes().size());
  }

  private static Expression joined(Map<Integer, Expression> fields, int size) {
    return execution -> {
      @Nullable Bytes[] values = new Bytes[size];
      fields.forEach((place, field) -> values[place] = field.evaluate(execution));
      return FieldsType.join(Arrays.asList(values));
    };
  }

  private List<BuiltIn> overloads(Term.Call call, DataType receiver) {
    String name = BuiltIns.plainName(call.function());
    if (name.equals(FROM_JSON)) {
      return List.of(
          new BuiltIn(
              name,
              receiver,
              List.of(Types.UTF8),
              (arguments, execution) ->
                  execution.jsonInput().value(arguments.get(0).toUtf8(), receiver)));
    } else if (name.equals("tojson")) {
      throw invalid("toJson() may only be used within the selection clause of SELECT statements");
    } else if (Aggregate.NAMES.contains(name)) {
      throw invalid("Aggregation function are not supported in the where clause, nor in a write");
    }
    return scope.functions(call.function(), "Unknown function %s called");
  }

  private Expression planCall(Term.Call call, ColumnSpec receiver) {
    BuiltIn function =
        BuiltIn.choose(overloads(call, receiver.type()), call.arguments(), this::fit);
    if (Fit.of(function.returns(), receiver.type()) == Fit.NONE) {
      throw invalid(
          "Type error: cannot assign result of function system.%s (type %s) to %s (type %s)"
              .formatted(
                  function.name(),
                  CqlTypes.nameOf(function.returns()),
                  receiver.name(),
                  CqlTypes.nameOf(receiver.type())));
    }
    String label = (BuiltIns.isOfCassandra21(call.function()) ? "" : "system.") + function.name();
    List<Expression> arguments = new ArrayList<>();
    for (Term argument : call.arguments()) {
      int place = arguments.size();
      arguments.add(
          plan(
              argument,
              scope.spec("arg" + place + "(" + label + ")", function.parameters().get(place))));
    }
    return execution -> function.call(arguments, it -> it.evaluate(execution), execution);
  }

  private Expression planCast(Term.Cast cast, ColumnSpec receiver) {
    if (fit(cast.term(), types.resolve(cast.type())) == Fit.NONE) {
      throw invalid("Cannot cast value %s to type %s".formatted(cast.term(), cast.type()));
    }
    if (fit(cast, receiver.type()) == Fit.NONE) {
      throw invalid(
          "Cannot assign value %s to %s of type %s"
              .formatted(cast, receiver.name(), CqlTypes.nameOf(receiver.type())));
    }
    return plan(cast.term(), receiver);
  }

  private static RequestException wrongLiteral(String kind, ColumnSpec receiver) {
    return invalid(
        "Invalid %s literal for %s of type %s"
            .formatted(kind, receiver.name(), CqlTypes.nameOf(receiver.type())));
  }
}
