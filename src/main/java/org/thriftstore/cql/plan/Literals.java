package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Ascii;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.syntax.Term.Literal;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.tuple.FieldsType;

/** Which constants each type takes, and their bytes. */
final class Literals {
  private static final int MAX_QUOTED_CHARACTERS = 100;

  private Literals() {}

  static boolean fits(Literal literal, DataType type) {
    Literal.Kind kind = literal.kind();
    return switch (CqlTypes.nameOf(type)) {
      case "ascii", "text", "inet" -> kind == Literal.Kind.STRING;
      case "bigint", "counter", "int", "smallint", "tinyint", "varint" ->
          kind == Literal.Kind.INTEGER;
      case "decimal", "double", "float" ->
          kind == Literal.Kind.INTEGER || kind == Literal.Kind.FLOAT;
      case "date", "time", "timestamp" ->
          kind == Literal.Kind.STRING || kind == Literal.Kind.INTEGER;
      case "uuid", "timeuuid" -> kind == Literal.Kind.UUID;
      case "boolean" -> kind == Literal.Kind.BOOLEAN;
      case "blob" -> kind == Literal.Kind.HEX;
      default ->
          !(type.unreversed() instanceof CollectionType || type.unreversed() instanceof FieldsType);
    };
  }

  static Expression plan(Literal literal, ColumnSpec receiver) {
    DataType type = receiver.type();
    String text = literal.text();
    if (!fits(literal, type)) {
      throw invalid(
          "Invalid %s constant (%s) for \"%s\" of type %s"
              .formatted(literal.kind(), text, receiver.name(), CqlTypes.nameOf(type)));
    }
    if (Ascii.equalsIgnoreCase(text, "now") && CqlTypes.nameOf(type).equals("timestamp")) {
      return execution -> Bytes.ofLong(execution.clock().millis());
    }
    Bytes value =
        literal.kind() == Literal.Kind.HEX
            ? Types.BYTES.parse(text.substring(2))
            : parse(text, type);
    type.validate(value);
    return execution -> value;
  }

  /** A refusal starts with Cassandra's words. */
  private static Bytes parse(String text, DataType type) {
    try {
      return type.parse(text);
    } catch (RequestException e) {
      String words =
          switch (CqlTypes.nameOf(type)) {
            case "int" -> "Unable to make int from '%s'";
            case "bigint", "counter" -> "Unable to make long from '%s'";
            case "decimal" -> "Unable to make BigDecimal from '%s'";
            case "inet" -> "Unable to make inetaddress from '%s'";
            case "double", "float" -> "Unable to make " + CqlTypes.nameOf(type) + " from '%s'";
            case "timestamp" -> "Unable to coerce '%s' to a formatted date (long)";
            case "smallint" -> "Unable to make short from '%s'";
            case "tinyint" -> "Unable to make byte from '%s'";
            case "date" -> "Unable to coerce '%s' to a formatted date (long)";
            case "time" -> "Unable to coerce '%s' to a formatted time (long)";
            case "timeuuid" -> "TimeUUID supports only version 1 UUIDs, and not %s";
            default -> throw e;
          };
      throw invalid(words.formatted(Ascii.truncate(text, MAX_QUOTED_CHARACTERS, "...")));
    }
  }
}
