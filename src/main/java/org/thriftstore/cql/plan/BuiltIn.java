package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.DataType;

/**
 * A built-in function of single values, with one list of parameters. It gives null if an argument
 * is null.
 *
 * @param name in lower case
 */
public record BuiltIn(String name, DataType returns, List<DataType> parameters, Body body) {
  /** Computes the result from valid arguments. */
  public interface Body {
    @Nullable Bytes apply(List<Bytes> arguments, Execution execution);
  }

  /** How well an argument suits a parameter. */
  public enum Fit {
    NONE,
    WEAK,
    EXACT;

    /** Of an argument whose type is known. */
    public static Fit of(DataType argument, DataType parameter) {
      if (CqlTypes.nameOf(argument).equals(CqlTypes.nameOf(parameter))) {
        return EXACT;
      }
      return parameter.canReadValuesOf(argument) ? WEAK : NONE;
    }
  }

  /** The one among the functions of a name that takes these arguments. */
  public static <A> BuiltIn choose(
      List<BuiltIn> overloads, List<A> arguments, BiFunction<A, DataType, Fit> fit) {
    BuiltIn first = overloads.get(0);
    if (arguments.size() != first.parameters.size()) {
      throw invalid(
          "Invalid number of arguments in call to function system.%s: %d required but %d provided"
              .formatted(first.name, first.parameters.size(), arguments.size()));
    }
    if (overloads.size() == 1) {
      for (int place = 0; place < arguments.size(); place++) {
        DataType parameter = first.parameters.get(place);
        if (fit.apply(arguments.get(place), parameter) == Fit.NONE) {
          throw invalid(
              "Type error: %s cannot be passed as argument %d of function system.%s of type %s"
                  .formatted(arguments.get(place), place, first.name, CqlTypes.nameOf(parameter)));
        }
      }
      return first;
    }
    // Each function that is overloaded has one parameter.
    for (Fit wanted : List.of(Fit.EXACT, Fit.WEAK)) {
      List<BuiltIn> suited =
          overloads.stream()
              .filter(it -> fit.apply(arguments.get(0), it.parameters.get(0)) == wanted)
              .toList();
      if (suited.size() > 1) {
        throw invalid(
            "Ambiguous call to function %s: use type casts to disambiguate".formatted(first.name));
      } else if (suited.size() == 1) {
        return suited.get(0);
      }
    }
    throw noSignature(first.name);
  }

  public static RequestException noSignature(String name) {
    return invalid(
        "Invalid call to function %s, none of its type signatures match".formatted(name));
  }

  /** The result, given a way to evaluate each argument. */
  public <A> @Nullable Bytes call(
      List<A> arguments, Function<A, @Nullable Bytes> evaluate, Execution execution) {
    List<Bytes> values = new ArrayList<>(arguments.size());
    for (A argument : arguments) {
      Bytes value = evaluate.apply(argument);
      if (value == null) {
        return null;
      }
      values.add(value);
    }
    return body.apply(values, execution);
  }
}
