package org.thriftstore.model.schema.rows;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Streams;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;

/** Reads a type as {@code system_schema} spells it, such as {@code map<text, frozen<"Place">>}. */
final class CqlTypeReader {
  private static final Pattern TOKEN =
      Pattern.compile("\\s*+(\"(?:[^\"]++|\"\")*+\"|'(?:[^']++|'')*+'|\\w++|[<>,])");

  private final String keyspace;
  private final Map<String, SchemaRow> userTypeRows = new HashMap<>();
  private final Map<String, DataType> userTypes = new HashMap<>();

  CqlTypeReader(String keyspace, List<SchemaRow> userTypeRows) {
    this.keyspace = keyspace;
    userTypeRows.forEach(row -> this.userTypeRows.put(row.text("type_name"), row));
  }

  /**
   * The type of that text. A user type counts as frozen, whether or not it says so.
   *
   * @throws RequestException if it is not known here
   */
  DataType read(String text) {
    return read(text, 0);
  }

  DataType userType(String name) {
    return userType(name, 0);
  }

  private DataType read(String text, int depth) {
    Deque<String> tokens = new ArrayDeque<>();
    TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group(1)));
    String className = className(tokens, depth);
    if (!tokens.isEmpty()) {
      throw unknown(text);
    }
    return TypeParser.parse(className);
  }

  private String className(Deque<String> tokens, int depth) {
    String word = requireNonNullElse(tokens.poll(), "");
    if (word.isEmpty() || depth > TypeParser.DEFAULT_MAX_DEPTH) {
      throw unknown(word);
    }
    if (word.startsWith("'")) {
      return unquoted(word);
    }
    if (!"<".equals(tokens.peek())) {
      DataType scalar = CqlTypes.scalar(word);
      return (scalar != null ? scalar : userType(unquoted(word), depth + 1)).className();
    }
    List<String> parameters = new ArrayList<>();
    while (!tokens.isEmpty() && !tokens.remove().equals(">")) {
      parameters.add(className(tokens, depth + 1));
    }
    String inside = String.join(",", parameters);
    return switch (word) {
      case "set" -> "SetType(" + inside + ")";
      case "list" -> "ListType(" + inside + ")";
      case "map" -> "MapType(" + inside + ")";
      case "tuple" -> "TupleType(" + inside + ")";
      case "frozen" -> "FrozenType(" + inside + ")";
      default -> throw unknown(word);
    };
  }

  private DataType userType(String name, int depth) {
    DataType known = userTypes.get(name);
    if (known != null) {
      return known;
    }
    SchemaRow row = userTypeRows.get(name);
    if (row == null) {
      throw unknown(name);
    }
    List<String> types = row.texts("field_types", Integer.BYTES);
    DataType type =
        userType(
            keyspace,
            name,
            row.texts("field_names", Integer.BYTES),
            types.stream().map(text -> read(text, depth).className()).toList());
    userTypes.put(name, type);
    return type;
  }

  static DataType userType(
      String keyspace, String name, List<String> fieldNames, List<String> fieldClasses) {
    StringBuilder text = new StringBuilder("UserType(" + keyspace + "," + Bytes.utf8(name).toHex());
    Streams.forEachPair(
        fieldNames.stream(),
        fieldClasses.stream(),
        (field, type) ->
            text.append(',').append(Bytes.utf8(field).toHex()).append(':').append(type));
    return TypeParser.parse(text.append(')').toString());
  }

  /** A name or a string without its quotes, if it has any. */
  static String unquoted(String word) {
    String quote = word.startsWith("'") ? "'" : "\"";
    return word.length() > 1 && word.startsWith(quote) && word.endsWith(quote)
        ? word.substring(1, word.length() - 1).replace(quote + quote, quote)
        : word;
  }

  private static RequestException unknown(String type) {
    return RequestException.invalid("the type " + type + " is not known here");
  }
}
