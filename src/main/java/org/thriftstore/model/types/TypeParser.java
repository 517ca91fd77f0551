package org.thriftstore.model.types;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.collection.ColumnToCollectionType;
import org.thriftstore.model.types.collection.ListType;
import org.thriftstore.model.types.collection.MapType;
import org.thriftstore.model.types.collection.SetType;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.DynamicCompositeType;
import org.thriftstore.model.types.tuple.TupleType;
import org.thriftstore.model.types.tuple.UserType;

/** Reads a type's name, short or full. Names come from a fixed table, and load no class. */
public final class TypeParser {
  public static final int DEFAULT_MAX_DEPTH = 32;
  public static final int MAX_CHARACTERS = 256 * 1024;

  private static final ImmutableMap<String, DataType> SIMPLE_TYPES =
      Maps.uniqueIndex(Types.ALL, DataType::shortName);
  private static final CharMatcher WORD =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.anyOf("0123456789-+._&"))
          .precomputed();

  private final String text;
  private final int maxDepth;
  private int position;
  private int depth;

  private TypeParser(String text, int maxDepth) {
    this.text = text;
    this.maxDepth = maxDepth;
  }

  /**
   * The type of that name. A blank name means BytesType.
   *
   * @throws RequestException of kind CONFIGURATION, if it names no type
   */
  public static DataType parse(String text) {
    return parse(text, DEFAULT_MAX_DEPTH);
  }

  /** As {@link #parse(String)}, with at most {@code maxDepth} parentheses open at once. */
  public static DataType parse(String text, int maxDepth) {
    DataType simple = SIMPLE_TYPES.get(text);
    if (simple != null) {
      return simple;
    }
    return text.isBlank() ? Types.BYTES : new TypeParser(text, maxDepth).whole();
  }

  /** Reads back a {@link DataType#className} that was stored, which no limit may refuse. */
  public static DataType parseStored(String className) {
    return new TypeParser(className, Integer.MAX_VALUE).type();
  }

  private DataType whole() {
    checkLength(text);
    DataType type = type();
    // Cassandra stops reading here, so working schemas have parentheses to spare.
    if (!CharMatcher.whitespace().or(CharMatcher.is(')')).matchesAllOf(text.substring(position))) {
      throw invalid("unexpected text at character " + (position + 1));
    }
    // Clients read the full name, and send it back when they update a column family.
    checkLength(type.className());
    return type;
  }

  private DataType type() {
    String written = word("a type name");
    String name =
        written.startsWith(NamedType.PACKAGE)
            ? written.substring(NamedType.PACKAGE.length())
            : written;
    return switch (name) {
      case "ReversedType" -> new ReversedType(types(name, 1).get(0));
      case "CompositeType" -> composite();
      case DynamicCompositeType.NAME -> dynamicComposite();
      case "SetType" -> new SetType(types(name, 1).get(0));
      case "ListType" -> new ListType(types(name, 1).get(0));
      case "MapType" -> {
        List<DataType> types = types(name, 2);
        yield new MapType(types.get(0), types.get(1));
      }
      case "FrozenType" -> types(name, 1).get(0).frozen();
      case "TupleType" -> new TupleType(parameters(this::type));
      case "UserType" -> userType();
      case "ColumnToCollectionType" -> columnToCollection();
      default -> simple(name);
    };
  }

  private DataType simple(String name) {
    DataType type = SIMPLE_TYPES.get(name);
    if (type == null) {
      throw invalid("there is no type " + NamedType.quote(name));
    }
    String reversed = null;
    // Cassandra ignores every other option.
    for (Map.Entry<String, String> option : parameters(this::option)) {
      reversed = option.getKey().equals("reversed") ? option.getValue() : reversed;
    }
    return "true".equals(reversed) ? new ReversedType(type) : type;
  }

  private Map.Entry<String, String> option() {
    return Map.entry(word("an option"), accept("=") ? word("a value") : "true");
  }

  private DataType composite() {
    List<DataType> components = parameters(this::type);
    if (components.isEmpty()) {
      throw invalid("CompositeType needs at least one component");
    }
    return new CompositeType(components);
  }

  private DataType dynamicComposite() {
    // Cassandra prints aliases in a HashMap's order, and applications compare the printed name.
    Map<Character, DataType> aliases = new HashMap<>();
    for (Map.Entry<String, DataType> alias : parameters(() -> labelled("an alias", "=>"))) {
      if (alias.getKey().length() != 1) {
        throw invalid("an alias must be a single character");
      }
      aliases.put(alias.getKey().charAt(0), alias.getValue());
    }
    return new DynamicCompositeType(aliases);
  }

  private DataType columnToCollection() {
    Map<Bytes, FreezableType> columns = new HashMap<>();
    for (Map.Entry<String, DataType> column : parameters(() -> labelled("a column name", ":"))) {
      if (!(column.getValue() instanceof FreezableType type)) {
        throw invalid(column.getValue().shortName() + " is not a collection type");
      }
      columns.put(
          hex(column.getKey(), "a collection's column name"),
          type instanceof UserType userType ? userType.multiCell() : type);
    }
    return new ColumnToCollectionType(columns);
  }

  /** The keyspace and the name come first, and then each field as {@code name:type}. */
  private DataType userType() {
    List<DataType> types = new ArrayList<>();
    List<String> words =
        parameters(
            () -> {
              String word = word("a name");
              if (accept(":")) {
                types.add(type());
              }
              return word;
            });
    if (words.size() != types.size() + 2) {
      throw invalid("UserType takes a keyspace, a name, and a type for each field");
    }
    List<String> names =
        words.stream().skip(1).map(word -> hex(word, "a name in a UserType").toUtf8()).toList();
    return new UserType(words.get(0), names.get(0), names.subList(1, names.size()), types);
  }

  private Bytes hex(String word, String what) {
    try {
      return Bytes.fromHex(word);
    } catch (IllegalArgumentException e) {
      throw invalid(what + " must be in hexadecimal");
    }
  }

  private Map.Entry<String, DataType> labelled(String what, String separator) {
    String label = word(what);
    if (!accept(separator)) {
      throw expected("'" + separator + "'");
    }
    return Map.entry(label, type());
  }

  private List<DataType> types(String name, int count) {
    List<DataType> types = parameters(this::type);
    if (types.size() != count) {
      throw invalid(
          name + " takes " + (count == 1 ? "one type" : "two types") + ", not " + types.size());
    }
    return types;
  }

  /** What stands in the parentheses that come next, if any do. Commas are optional. */
  private <T> List<T> parameters(Supplier<T> parameter) {
    List<T> parameters = new ArrayList<>();
    if (!accept("(")) {
      return parameters;
    }
    if (++depth > maxDepth) {
      throw invalid("it nests deeper than the limit of " + maxDepth);
    }
    accept(",");
    while (!accept(")")) {
      if (position == text.length()) {
        throw expected("')'");
      }
      parameters.add(parameter.get());
      accept(",");
    }
    depth--;
    return parameters;
  }

  private String word(String what) {
    skipBlanks();
    int start = position;
    while (position < text.length() && WORD.matches(text.charAt(position))) {
      position++;
    }
    if (position == start) {
      throw expected(what);
    }
    return text.substring(start, position);
  }

  private boolean accept(String token) {
    skipBlanks();
    boolean found = text.startsWith(token, position);
    position += found ? token.length() : 0;
    return found;
  }

  private void skipBlanks() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
  }

  private void checkLength(String name) {
    if (name.length() > MAX_CHARACTERS) {
      throw invalid("its name is longer than the limit of " + MAX_CHARACTERS + " characters");
    }
  }

  private RequestException expected(String what) {
    return invalid("expected " + what + " at character " + (position + 1));
  }

  private RequestException invalid(String reason) {
    return new RequestException(
        RequestException.Kind.CONFIGURATION,
        "Invalid type " + NamedType.quote(text) + ": " + reason);
  }
}
