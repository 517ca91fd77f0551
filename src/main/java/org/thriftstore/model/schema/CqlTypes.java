package org.thriftstore.model.schema;

import com.google.common.collect.ImmutableBiMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;

/** What CQL calls each marshal type. */
public final class CqlTypes {
  private static final ImmutableBiMap<String, DataType> SCALARS =
      ImmutableBiMap.<String, DataType>builder()
          .put("ascii", Types.ASCII)
          .put("bigint", Types.LONG)
          .put("blob", Types.BYTES)
          .put("boolean", Types.BOOLEAN)
          .put("counter", Types.COUNTER)
          .put("decimal", Types.DECIMAL)
          .put("double", Types.DOUBLE)
          .put("float", Types.FLOAT)
          .put("inet", Types.INET)
          .put("int", Types.INT32)
          .put("text", Types.UTF8)
          .put("timestamp", Types.TIMESTAMP)
          .put("timeuuid", Types.TIME_UUID)
          .put("uuid", Types.UUID)
          .put("varint", Types.INTEGER)
          .buildOrThrow();

  private CqlTypes() {}

  /** The scalar type of this lower-case name, if there is one. */
  public static @Nullable DataType scalar(String name) {
    return name.equals("varchar") ? Types.UTF8 : SCALARS.get(name);
  }

  /** The type as a statement spells it: a word, a collection, or else a class name in quotes. */
  public static String nameOf(DataType type) {
    DataType plain = type.unreversed();
    if (plain instanceof CollectionType collection) {
      return switch (collection.kind()) {
        case SET -> "set<" + nameOf(collection.nameType()) + ">";
        case LIST -> "list<" + nameOf(collection.valueType()) + ">";
        case MAP ->
            "map<" + nameOf(collection.nameType()) + ", " + nameOf(collection.valueType()) + ">";
      };
    }
    String word = SCALARS.inverse().get(plain.equals(Types.DATE) ? Types.TIMESTAMP : plain);
    return word != null ? word : "'" + plain.className() + "'";
  }
}
