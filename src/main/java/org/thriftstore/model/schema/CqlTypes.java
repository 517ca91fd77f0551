package org.thriftstore.model.schema;

import static java.util.stream.Collectors.joining;
import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.ListType;
import org.thriftstore.model.types.collection.MapType;
import org.thriftstore.model.types.collection.SetType;
import org.thriftstore.model.types.tuple.TupleType;
import org.thriftstore.model.types.tuple.UserType;

/** What CQL calls each marshal type. */
public final class CqlTypes {
  private static final ImmutableBiMap<String, DataType> SCALARS =
      ImmutableBiMap.<String, DataType>builder()
          .put("ascii", Types.ASCII)
          .put("bigint", Types.LONG)
          .put("blob", Types.BYTES)
          .put("boolean", Types.BOOLEAN)
          .put("counter", Types.COUNTER)
          .put("date", Types.SIMPLE_DATE)
          .put("decimal", Types.DECIMAL)
          .put("double", Types.DOUBLE)
          .put("float", Types.FLOAT)
          .put("inet", Types.INET)
          .put("int", Types.INT32)
          .put("smallint", Types.SHORT)
          .put("text", Types.UTF8)
          .put("time", Types.TIME)
          .put("timestamp", Types.TIMESTAMP)
          .put("timeuuid", Types.TIME_UUID)
          .put("tinyint", Types.BYTE)
          .put("uuid", Types.UUID)
          .put("varint", Types.INTEGER)
          .buildOrThrow();

  // Words of later releases, which give way to a user type of the same name.
  private static final ImmutableMap<String, DataType> LATER_SCALARS =
      ImmutableMap.of("duration", Types.DURATION, "empty", Types.EMPTY);

  private CqlTypes() {}

  /** The scalar type of this lower-case name, if there is one. */
  public static @Nullable DataType scalar(String name) {
    return name.equals("varchar") ? Types.UTF8 : SCALARS.get(name);
  }

  /** The type that {@code system_schema} spells so, among a keyspace's user types by name. */
  public static DataType parse(String text, Map<String, UserType> userTypes) {
    return resolve(CqlTypeName.parse(text), userTypes::get);
  }

  /**
   * Looks a type's names up. A collection or user type that is not said to be frozen is multi-cell,
   * unless it stands inside another type.
   */
  public static DataType resolve(CqlTypeName type, Function<String, @Nullable UserType> userTypes) {
    if (type.form() == CqlTypeName.Form.CLASS_NAME) {
      return TypeParser.parse(type.name());
    }
    List<DataType> parameters =
        type.parameters().stream().map(it -> resolve(it, userTypes).frozen()).toList();
    boolean isWord = type.form() == CqlTypeName.Form.WORD;
    if (isWord && !parameters.isEmpty()) {
      return parameterized(type, parameters);
    }
    DataType found = isWord ? scalar(type.name()) : null;
    if (found == null) {
      UserType userType = userTypes.apply(type.name());
      found = userType != null ? userType.multiCell() : builtIn(type);
    }
    if (found == null || !parameters.isEmpty()) {
      throw invalid("Unknown type " + type);
    }
    return found;
  }

  private static @Nullable DataType builtIn(CqlTypeName type) {
    DataType scalar = scalar(type.name());
    return scalar != null ? scalar : LATER_SCALARS.get(type.name());
  }

  private static DataType parameterized(CqlTypeName type, List<DataType> parameters) {
    int count = type.is("map") ? 2 : 1;
    if (!type.is("tuple") && parameters.size() != count) {
      throw invalid("Invalid type %s: it has the wrong number of parameters".formatted(type));
    }
    return switch (type.name()) {
      case "frozen" -> parameters.get(0);
      case "set" -> new SetType(parameters.get(0));
      case "list" -> new ListType(parameters.get(0));
      case "map" -> new MapType(parameters.get(0), parameters.get(1));
      case "tuple" -> new TupleType(parameters);
      default -> throw invalid("Unknown type " + type);
    };
  }

  /** The type as a statement spells it. One that CQL has no word for is a class name in quotes. */
  public static String nameOf(DataType type) {
    DataType plain = type.unreversed();
    String name;
    if (plain instanceof CollectionType collection) {
      name = Ascii.toLowerCase(collection.kind().name()) + namesOf(collection.parameters());
    } else if (plain instanceof TupleType tuple) {
      name = "tuple" + namesOf(tuple.fieldTypes());
    } else if (plain instanceof UserType userType) {
      name = CqlNames.ofUserType(userType.name());
    } else {
      String word = SCALARS.inverse().get(plain.equals(Types.DATE) ? Types.TIMESTAMP : plain);
      return word != null ? word : "'" + plain.className() + "'";
    }
    return plain.isMultiCell() ? name : "frozen<" + name + ">";
  }

  private static String namesOf(List<DataType> types) {
    return types.stream().map(CqlTypes::nameOf).collect(joining(", ", "<", ">"));
  }
}
