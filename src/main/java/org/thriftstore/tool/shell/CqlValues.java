package org.thriftstore.tool.shell;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlNames;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.NamedType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.tuple.FieldsType;
import org.thriftstore.model.types.tuple.UserType;
import org.thriftstore.tool.client.CellTypes;

/** CQL's values as cqlsh spells them, in a result or a CSV file. */
final class CqlValues {
  private static final Pattern WORD = Pattern.compile("(?!.*--)[\\w.+-]+");
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\G\\s*+('(?:[^']++|'')*+'|\"(?:[^\"]++|\"\")*+\"|(?:[\\w.+]|-(?!-))++|[,:()\\[\\]{}])");

  private CqlValues() {}

  /** A value by itself, so text has no quotes. */
  static String format(DataType type, @Nullable Bytes value) {
    DataType plain = type.unreversed();
    if (value == null) {
      return "null";
    }
    if (plain.equals(Types.BYTES)) {
      return value.toString();
    }
    try {
      if (value.isEmpty()) {
        return "";
      } else if (plain instanceof CollectionType collection) {
        return format(collection, value);
      } else if (plain instanceof FieldsType fields) {
        return format(fields, value);
      }
    } catch (RequestException | IndexOutOfBoundsException e) {
      return value.toString();
    }
    return CellTypes.format(type, value);
  }

  /**
   * The literal for what {@link #format} gives.
   *
   * @throws StatementException if the text would be more than one value in a statement
   */
  static String toLiteral(DataType type, String text) {
    DataType plain = type.unreversed();
    if (isQuoted(plain)) {
      return CqlNames.literal(text);
    }
    String literal = text.strip();
    boolean isNested = plain instanceof CollectionType || plain instanceof FieldsType;
    if (isNested ? isOneGroup(literal) : WORD.matcher(literal).matches()) {
      return literal;
    }
    throw new StatementException(
        NamedType.quote(text) + " is not a value of " + CqlTypes.nameOf(type));
  }

  private static String format(CollectionType type, Bytes value) {
    List<Bytes> parts = partsOf(type, value);
    int perElement = type.parameters().size();
    boolean isList = type.kind() == CollectionType.Kind.LIST;
    StringJoiner elements = new StringJoiner(", ", isList ? "[" : "{", isList ? "]" : "}");
    for (List<Bytes> element : Lists.partition(parts, perElement)) {
      elements.add(
          Streams.zip(type.parameters().stream(), element.stream(), CqlValues::formatInside)
              .collect(joining(": ")));
    }
    return elements.toString();
  }

  /** Before 3.0, Thrift gives a multi-cell collection with two-byte counts and lengths. */
  private static List<Bytes> partsOf(CollectionType type, Bytes value) {
    try {
      return type.split(value);
    } catch (RequestException e) {
      List<Bytes> parts = new ArrayList<>();
      for (int at = Short.BYTES; at < value.length(); ) {
        int end = at + Short.BYTES + value.unsignedShortAt(at);
        parts.add(value.slice(at + Short.BYTES, end));
        at = end;
      }
      return parts;
    }
  }

  private static String format(FieldsType type, Bytes value) {
    StringJoiner fields =
        type instanceof UserType
            ? new StringJoiner(", ", "{", "}")
            : new StringJoiner(", ", "(", ")");
    for (int i = 0; i < type.fieldTypes().size(); i++) {
      String label =
          type instanceof UserType userType ? CqlNames.of(userType.fieldNames().get(i)) + ": " : "";
      fields.add(label + formatInside(type.fieldTypes().get(i), type.field(value, i)));
    }
    return fields.toString();
  }

  private static String formatInside(DataType type, @Nullable Bytes value) {
    String text = format(type, value);
    return value != null && isQuoted(type) ? CqlNames.literal(text) : text;
  }

  private static boolean isQuoted(DataType type) {
    return List.of(
            Types.UTF8,
            Types.ASCII,
            Types.INET,
            Types.TIMESTAMP,
            Types.DATE,
            Types.SIMPLE_DATE,
            Types.TIME)
        .contains(type);
  }

  /** Whether the text is tokens of literals, all inside one pair of brackets. */
  private static boolean isOneGroup(String text) {
    Matcher token = TOKEN.matcher(text);
    int depth = 0;
    while (token.find()) {
      char first = token.group(1).charAt(0);
      depth += "([{".indexOf(first) >= 0 ? 1 : ")]}".indexOf(first) >= 0 ? -1 : 0;
      if (depth <= 0) {
        return depth == 0 && token.start() > 0 && token.end() == text.length();
      }
    }
    return false;
  }
}
