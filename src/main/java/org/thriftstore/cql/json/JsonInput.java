package org.thriftstore.cql.json;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.NamedType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.scalar.DecimalType;
import org.thriftstore.model.types.scalar.InstantType;
import org.thriftstore.model.types.tuple.FieldsType;
import org.thriftstore.model.types.tuple.TupleType;
import org.thriftstore.model.types.tuple.UserType;

/**
 * Reads one JSON text as values of given types. It follows the types and builds no tree, so a text
 * is refused where it first nests deeper than its type.
 */
public final class JsonInput {
  private final Clock clock;
  private final int maxValues;
  private long valueCount;

  private interface Part<T> {
    T readFrom(JsonReader reader) throws IOException;
  }

  public JsonInput(Clock clock, int maxValues) {
    this.clock = clock;
    this.maxValues = maxValues;
  }

  /** The columns that the text of an INSERT JSON gives a value, by name. */
  public Map<String, Bytes> row(String json, CqlView view) {
    return whole(json, reader -> columns(reader, view));
  }

  public @Nullable Bytes value(String json, DataType type) {
    return whole(json, reader -> Optional.ofNullable(read(reader, type))).orElse(null);
  }

  private <T> T whole(String json, Part<T> part) {
    try (JsonReader reader = new JsonReader(new StringReader(json))) {
      reader.setStrictness(Strictness.STRICT);
      T result = part.readFrom(reader);
      expect(reader, JsonToken.END_DOCUMENT, "Expected the end of the JSON string");
      return result;
    } catch (IOException e) {
      // The rest of the library's message is advice to programmers.
      Matcher place =
          Pattern.compile("line \\d+ column \\d+").matcher(String.valueOf(e.getMessage()));
      throw invalid(
          "Could not decode JSON string %s: it is malformed%s"
              .formatted(NamedType.quote(json), place.find() ? " at " + place.group() : ""));
    }
  }

  private Map<String, Bytes> columns(JsonReader reader, CqlView view) throws IOException {
    expect(reader, JsonToken.BEGIN_OBJECT, "Could not decode JSON string as a map");
    Map<String, Bytes> values = new HashMap<>();
    reader.beginObject();
    while (reader.hasNext()) {
      String name = name(reader.nextName());
      CqlColumn column = view.column(name);
      if (column == null || name.isEmpty()) {
        throw invalid("JSON values map contains unrecognized column: " + name);
      }
      try {
        Bytes value = read(reader, column.type());
        values.compute(name, (key, earlier) -> value);
      } catch (RequestException e) {
        throw invalid("Error decoding JSON value for " + name + ": " + e.getMessage());
      }
    }
    reader.endObject();
    return values;
  }

  /** As in a statement, a name keeps its case only within double quotes. */
  private static String name(String key) {
    return key.length() > 1 && key.startsWith("\"") && key.endsWith("\"")
        ? key.substring(1, key.length() - 1)
        : key.toLowerCase(Locale.ROOT);
  }

  private @Nullable Bytes read(JsonReader reader, DataType declared) throws IOException {
    DataType type = declared.unreversed();
    count(1);
    if (reader.peek() == JsonToken.NULL) {
      reader.nextNull();
      return null;
    } else if (reader.peek() == JsonToken.STRING) {
      return fromString(reader.nextString(), type);
    }
    return isStructured(type) ? structure(reader, type) : scalar(reader, type);
  }

  private static boolean isStructured(DataType type) {
    return type instanceof CollectionType || type instanceof FieldsType;
  }

  /** Any value may be given as a string, and a map's keys must be. */
  private Bytes fromString(String text, DataType type) {
    if (isStructured(type)) {
      return whole(text, reader -> structure(reader, type));
    } else if (type.equals(Types.BYTES)) {
      if (!text.startsWith("0x")) {
        throw invalid(
            "String representation of blob is missing 0x prefix: " + NamedType.quote(text));
      }
      return type.parse(text.substring(2));
    } else if (type instanceof InstantType && Ascii.equalsIgnoreCase(text, "now")) {
      return Bytes.ofLong(clock.millis());
    }
    Bytes value = type.parse(text);
    type.validate(value);
    return value;
  }

  private static Bytes scalar(JsonReader reader, DataType type) throws IOException {
    String name = CqlTypes.nameOf(type);
    JsonToken token =
        switch (name) {
          case "boolean" -> JsonToken.BOOLEAN;
          case "bigint",
              "decimal",
              "double",
              "float",
              "int",
              "smallint",
              "timestamp",
              "tinyint",
              "varint" ->
              JsonToken.NUMBER;
          default -> JsonToken.STRING;
        };
    expect(reader, token, "Expected a value of type " + name);
    String text =
        token == JsonToken.BOOLEAN ? Boolean.toString(reader.nextBoolean()) : reader.nextString();
    Bytes value = type.parse(text);
    return type.equals(Types.DECIMAL) ? asCassandraRounds(value, text) : value;
  }

  /** Cassandra reads a fraction as a double, so 1.50 becomes 1.5. No digit is lost here. */
  private static Bytes asCassandraRounds(Bytes exact, String text) {
    double number = Double.parseDouble(text);
    if (CharMatcher.anyOf(".eE").matchesNoneOf(text) || Double.isInfinite(number)) {
      return exact;
    }
    Bytes rounded = DecimalType.ofNumber(BigDecimal.valueOf(number));
    return Types.DECIMAL.compare(rounded, exact) == 0 ? rounded : exact;
  }

  private Bytes structure(JsonReader reader, DataType type) throws IOException {
    if (type instanceof CollectionType collection) {
      return collection.joinSorted(
          collection.kind() == CollectionType.Kind.MAP
              ? entries(reader, collection)
              : items(reader, collection));
    }
    return FieldsType.join(
        type instanceof UserType user
            ? fields(reader, user)
            : components(reader, (TupleType) type));
  }

  private List<Bytes> items(JsonReader reader, CollectionType type) throws IOException {
    expect(reader, JsonToken.BEGIN_ARRAY, "Expected a list");
    List<Bytes> items = new ArrayList<>();
    reader.beginArray();
    while (reader.hasNext()) {
      items.add(
          element(reader, type.partType(0), "element in " + Ascii.toLowerCase(type.kind().name())));
    }
    reader.endArray();
    return items;
  }

  private List<Bytes> entries(JsonReader reader, CollectionType type) throws IOException {
    expect(reader, JsonToken.BEGIN_OBJECT, "Expected a map");
    List<Bytes> parts = new ArrayList<>();
    reader.beginObject();
    while (reader.hasNext()) {
      parts.add(fromString(reader.nextName(), type.nameType()));
      parts.add(element(reader, type.valueType(), "value in map"));
    }
    reader.endObject();
    return parts;
  }

  private Bytes element(JsonReader reader, DataType type, String what) throws IOException {
    Bytes element = read(reader, type);
    if (element == null) {
      throw invalid("Invalid null " + what);
    }
    return element;
  }

  private List<@Nullable Bytes> components(JsonReader reader, TupleType type) throws IOException {
    expect(reader, JsonToken.BEGIN_ARRAY, "Expected a list representation of a tuple");
    int size = type.fieldTypes().size();
    List<@Nullable Bytes> components = new ArrayList<>();
    reader.beginArray();
    while (reader.hasNext() && components.size() < size) {
      components.add(read(reader, type.fieldTypes().get(components.size())));
    }
    if (reader.hasNext() || components.size() < size) {
      throw invalid(
          "Tuple %s items (expected %d)"
              .formatted(reader.hasNext() ? "contains extra" : "is missing", size));
    }
    reader.endArray();
    return components;
  }

  private List<@Nullable Bytes> fields(JsonReader reader, UserType type) throws IOException {
    expect(reader, JsonToken.BEGIN_OBJECT, "Expected a map");
    count(type.fieldNames().size());
    @Nullable Bytes[] fields = new Bytes[type.fieldNames().size()];
    reader.beginObject();
    while (reader.hasNext()) {
      int place = type.placeOf(name(reader.nextName()));
      fields[place] = read(reader, type.fieldTypes().get(place));
    }
    reader.endObject();
    return Arrays.asList(fields);
  }

  private static void expect(JsonReader reader, JsonToken wanted, String refusal)
      throws IOException {
    if (reader.peek() != wanted) {
      throw invalid(
          refusal
              + ", but got JSON's "
              + Ascii.toLowerCase(reader.peek().name()).replace("begin_", ""));
    }
  }

  private void count(int values) {
    valueCount += values;
    if (valueCount > maxValues) {
      throw invalid("The JSON text is over the limit of " + maxValues + " values");
    }
  }
}
