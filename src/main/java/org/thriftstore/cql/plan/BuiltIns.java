package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.scalar.SimpleDateType;

/** The built-in functions of single values, but for the two of JSON, which take any type. */
public final class BuiltIns {
  private static final String FROM_BLOB = "blobas";
  private static final String TO_BLOB = "asblob";
  private static final String KEYSPACE = "system.";
  private static final long MILLIS_IN_DAY = TimeUnit.DAYS.toMillis(1);
  private static final Pattern OF_CASSANDRA_21 =
      Pattern.compile(
          "(?i)token|now|uuid|(min|max)timeuuid|(date|unixtimestamp)of"
              + "|blobas(?!small|tiny|date|time$)\\w+|(?!small|tiny|date|timeas)\\w+asblob");

  private BuiltIns() {}

  /** The name under which a function that was written so is known. */
  public static String plainName(String written) {
    return Ascii.toLowerCase(
        written.startsWith(KEYSPACE) ? written.substring(KEYSPACE.length()) : written);
  }

  /** Whether Cassandra 2.1 had it, so that applications know it by a name without a keyspace. */
  public static boolean isOfCassandra21(String written) {
    return OF_CASSANDRA_21.matcher(written).matches();
  }

  /**
   * The functions of this plain name, which all return the same type. The parameters of {@code
   * token} are the table's.
   */
  static List<BuiltIn> named(String name, CellLayout layout, Partitioner partitioner) {
    return switch (name) {
      case "token" ->
          List.of(
              new BuiltIn(
                  name,
                  Partitioners.tokenType(partitioner),
                  layout.table().keyType().components(),
                  (parts, execution) ->
                      partitioner.toValue(partitioner.tokenOf(layout.joinKey(parts)))));
      case "now" ->
          List.of(
              new BuiltIn(
                  name,
                  Types.TIME_UUID,
                  List.of(),
                  (none, execution) -> execution.timeUuids().next()));
      case "uuid" ->
          List.of(
              new BuiltIn(
                  name,
                  Types.UUID,
                  List.of(),
                  (none, execution) -> Types.UUID.parse(UUID.randomUUID().toString())));
      case "mintimeuuid" -> ofTime(name, Types.TIME_UUID, TimeUuids::firstAt, Types.TIMESTAMP);
      case "maxtimeuuid" -> ofTime(name, Types.TIME_UUID, TimeUuids::lastAt, Types.TIMESTAMP);
      case "dateof" -> ofTime(name, Types.TIMESTAMP, Bytes::ofLong, Types.TIME_UUID);
      case "unixtimestampof" -> ofTime(name, Types.LONG, Bytes::ofLong, Types.TIME_UUID);
      case "todate" ->
          ofTime(name, Types.SIMPLE_DATE, BuiltIns::dateAt, Types.TIME_UUID, Types.TIMESTAMP);
      case "totimestamp" ->
          ofTime(name, Types.TIMESTAMP, Bytes::ofLong, Types.TIME_UUID, Types.SIMPLE_DATE);
      case "tounixtimestamp" ->
          ofTime(
              name, Types.LONG, Bytes::ofLong, Types.TIME_UUID, Types.TIMESTAMP, Types.SIMPLE_DATE);
      default -> blobConversion(name);
    };
  }

  /** Functions that turn a time of each of these types into another, by way of milliseconds. */
  private static List<BuiltIn> ofTime(
      String name, DataType returns, LongFunction<Bytes> fromMillis, DataType... parameters) {
    return Stream.of(parameters)
        .map(
            type ->
                new BuiltIn(
                    name,
                    returns,
                    List.of(type),
                    (arguments, execution) ->
                        arguments.get(0).isEmpty()
                            ? null
                            : fromMillis.apply(millisOf(arguments.get(0), type))))
        .toList();
  }

  private static long millisOf(Bytes time, DataType type) {
    if (type.equals(Types.SIMPLE_DATE)) {
      return SimpleDateType.epochDay(time) * MILLIS_IN_DAY;
    }
    return type.equals(Types.TIME_UUID) ? TimeUuids.epochMillisOf(time) : time.longAt(0);
  }

  /** As in Cassandra, a time before 1970 is rounded up. Stored keys were made so. */
  private static Bytes dateAt(long epochMillis) {
    return SimpleDateType.ofEpochDay((int) (epochMillis / MILLIS_IN_DAY));
  }

  private static List<BuiltIn> blobConversion(String name) {
    boolean fromBlob = name.startsWith(FROM_BLOB);
    DataType type = null;
    if (fromBlob) {
      type = CqlTypes.scalar(name.substring(FROM_BLOB.length()));
    } else if (name.endsWith(TO_BLOB)) {
      type = CqlTypes.scalar(name.substring(0, name.length() - TO_BLOB.length()));
    }
    if (type == null || type.equals(Types.BYTES)) {
      return List.of();
    }
    return List.of(
        fromBlob
            ? new BuiltIn(name, type, List.of(Types.BYTES), readAs(name, type))
            : new BuiltIn(
                name, Types.BYTES, List.of(type), (arguments, execution) -> arguments.get(0)));
  }

  private static BuiltIn.Body readAs(String name, DataType type) {
    return (arguments, execution) -> {
      Bytes blob = arguments.get(0);
      try {
        type.validate(blob);
        return blob;
      } catch (RequestException e) {
        throw invalid(
            "In call to function system.%s, value %s is not a valid binary representation for type %s"
                .formatted(name, blob, CqlTypes.nameOf(type)));
      }
    };
  }
}
