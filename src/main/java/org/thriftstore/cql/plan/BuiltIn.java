package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/**
 * A built-in function. Each gives null if an argument is null.
 *
 * @param name in lower case
 */
public record BuiltIn(String name, DataType returns, List<DataType> parameters, Body body) {
  private static final String FROM_BLOB = "blobas";
  private static final String TO_BLOB = "asblob";

  /** Computes the result from valid arguments. */
  public interface Body {
    @Nullable Bytes apply(List<Bytes> arguments, Execution execution);
  }

  /**
   * The function of this lower-case name, if any. The parameters of {@code token} are the table's.
   */
  static @Nullable BuiltIn named(String name, CellLayout layout, Partitioner partitioner) {
    return switch (name) {
      case "token" ->
          new BuiltIn(
              name,
              Partitioners.tokenType(partitioner),
              layout.table().keyType().components(),
              (parts, execution) ->
                  partitioner.toValue(partitioner.tokenOf(layout.joinKey(parts))));
      case "now" ->
          new BuiltIn(
              name, Types.TIME_UUID, List.of(), (none, execution) -> execution.timeUuids().next());
      case "uuid" ->
          new BuiltIn(
              name,
              Types.UUID,
              List.of(),
              (none, execution) -> Types.UUID.parse(UUID.randomUUID().toString()));
      case "mintimeuuid" ->
          ofTime(name, Types.TIME_UUID, Types.TIMESTAMP, at -> TimeUuids.firstAt(at.longAt(0)));
      case "maxtimeuuid" ->
          ofTime(name, Types.TIME_UUID, Types.TIMESTAMP, at -> TimeUuids.lastAt(at.longAt(0)));
      case "dateof" -> ofTime(name, Types.TIMESTAMP, Types.TIME_UUID, BuiltIn::millisOf);
      case "unixtimestampof" -> ofTime(name, Types.LONG, Types.TIME_UUID, BuiltIn::millisOf);
      default -> blobConversion(name);
    };
  }

  /** Refuses a call with the wrong number of arguments. */
  public void checkArgumentCount(int count) {
    if (count != parameters.size()) {
      throw invalid(
          "Invalid number of arguments in call to function %s: %d required but %d provided"
              .formatted(name, parameters.size(), count));
    }
  }

  /** The refusal of an argument of the wrong type. */
  public RequestException wrongArgument(Object argument, int place) {
    return invalid(
        "Type error: %s cannot be passed as argument %d of function %s of type %s"
            .formatted(argument, place, name, CqlTypes.nameOf(parameters.get(place))));
  }

  private static BuiltIn ofTime(
      String name, DataType returns, DataType parameter, UnaryOperator<Bytes> convert) {
    return new BuiltIn(
        name,
        returns,
        List.of(parameter),
        (arguments, execution) ->
            arguments.get(0).isEmpty() ? null : convert.apply(arguments.get(0)));
  }

  private static Bytes millisOf(Bytes timeUuid) {
    return Bytes.ofLong(TimeUuids.epochMillisOf(timeUuid));
  }

  private static @Nullable BuiltIn blobConversion(String name) {
    boolean fromBlob = name.startsWith(FROM_BLOB);
    DataType type = null;
    if (fromBlob) {
      type = CqlTypes.scalar(name.substring(FROM_BLOB.length()));
    } else if (name.endsWith(TO_BLOB)) {
      type = CqlTypes.scalar(name.substring(0, name.length() - TO_BLOB.length()));
    }
    if (type == null || type.equals(Types.BYTES)) {
      return null;
    }
    return fromBlob
        ? new BuiltIn(name, type, List.of(Types.BYTES), readAs(name, type))
        : new BuiltIn(name, Types.BYTES, List.of(type), (arguments, execution) -> arguments.get(0));
  }

  private static Body readAs(String name, DataType type) {
    return (arguments, execution) -> {
      Bytes blob = arguments.get(0);
      try {
        type.validate(blob);
        return blob;
      } catch (RequestException e) {
        throw invalid(
            "In call to function %s, value %s is not a valid binary representation for type %s"
                .formatted(name, blob, CqlTypes.nameOf(type)));
      }
    };
  }
}
