package org.thriftstore.cql.json;

import static org.thriftstore.model.RequestException.invalid;

import java.text.SimpleDateFormat;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.scalar.DecimalType;
import org.thriftstore.model.types.tuple.TupleType;
import org.thriftstore.model.types.tuple.UserType;

/** Writes one JSON text. Its spacing is Cassandra's, since applications compare and cut it. */
public final class JsonOutput {
  private static final String SHORT_ESCAPES = "\"\\\b\f\n\r\t";
  private static final String THEIR_LETTERS = "\"\\bfnrt";

  private final StringBuilder text = new StringBuilder();
  private final long maxCharacters;
  private @Nullable SimpleDateFormat timestamps;

  public JsonOutput(long maxCharacters) {
    this.maxCharacters = maxCharacters;
  }

  public Bytes toUtf8() {
    return Bytes.utf8(text.toString());
  }

  /** A row or a user type's value. A name that has capitals is quoted twice. */
  public JsonOutput object(List<String> names, List<DataType> types, List<@Nullable Bytes> values) {
    append("{");
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      append(i == 0 ? "" : ", ");
      string(name.equals(name.toLowerCase(Locale.ROOT)) ? name : '"' + name + '"');
      append(": ").value(types.get(i), i < values.size() ? values.get(i) : null);
    }
    return append("}");
  }

  public JsonOutput value(DataType declared, @Nullable Bytes value) {
    DataType type = declared.unreversed();
    if (value == null) {
      return append("null");
    } else if (type instanceof UserType user) {
      return object(user.fieldNames(), user.fieldTypes(), user.split(value));
    } else if (type instanceof TupleType tuple) {
      return array(tuple.fieldTypes().size(), tuple.fieldTypes()::get, tuple.split(value));
    } else if (type instanceof CollectionType collection) {
      List<Bytes> parts = collection.split(value);
      return collection.kind() == CollectionType.Kind.MAP
          ? map(collection, parts)
          : array(parts.size(), collection::partType, parts);
    } else if (type.equals(Types.BYTES)) {
      return append("\"0x").append(value.toHex()).append("\"");
    }
    return value.isEmpty() ? string("") : scalar(type, value);
  }

  private JsonOutput scalar(DataType type, Bytes value) {
    return switch (CqlTypes.nameOf(type)) {
      case "bigint", "boolean", "counter", "int", "smallint", "tinyint", "varint" ->
          append(type.format(value));
      case "decimal" -> append(DecimalType.toNumber(value).toString());
      case "double", "float" -> {
        String number = type.format(value);
        yield append(Double.isFinite(Double.parseDouble(number)) ? number : "null");
      }
      case "timestamp" -> string(timestamp(value.longAt(0)));
      default -> string(type.format(value));
    };
  }

  /** In the calendar that timestamps are read in, which is Julian before 1582. */
  private String timestamp(long epochMillis) {
    if (timestamps == null) {
      timestamps = new SimpleDateFormat("yyyy-MM-dd HH:mm:ss.SSSX", Locale.US);
      timestamps.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
    }
    return timestamps.format(epochMillis);
  }

  private JsonOutput array(
      int size, IntFunction<DataType> types, List<? extends @Nullable Bytes> items) {
    append("[");
    for (int i = 0; i < size; i++) {
      append(i == 0 ? "" : ", ").value(types.apply(i), i < items.size() ? items.get(i) : null);
    }
    return append("]");
  }

  /** A key that is not a string is its own JSON, inside a string. */
  private JsonOutput map(CollectionType type, List<Bytes> parts) {
    append("{");
    for (int i = 0; i < parts.size(); i += 2) {
      int start = append(i == 0 ? "" : ", ").text.length();
      value(type.nameType(), parts.get(i));
      if (text.charAt(start) != '"') {
        String key = text.substring(start);
        text.setLength(start);
        string(key);
      }
      append(": ").value(type.valueType(), parts.get(i + 1));
    }
    return append("}");
  }

  private JsonOutput string(String string) {
    append("\"");
    int start = 0;
    for (int i = 0; i < string.length(); i++) {
      char character = string.charAt(i);
      if (character < ' ' || character == '"' || character == '\\') {
        int place = SHORT_ESCAPES.indexOf(character);
        append(string.substring(start, i)).append("\\");
        append(
            place < 0
                ? "u%04X".formatted((int) character)
                : THEIR_LETTERS.substring(place, place + 1));
        start = i + 1;
      }
    }
    return append(string.substring(start)).append("\"");
  }

  private JsonOutput append(String more) {
    // Each toJson around another doubles the escapes, so a short query can ask for any length.
    if ((long) text.length() + more.length() > maxCharacters) {
      throw invalid("A JSON result is over the limit of " + maxCharacters + " characters");
    }
    text.append(more);
    return this;
  }
}
