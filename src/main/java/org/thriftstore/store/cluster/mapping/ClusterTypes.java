package org.thriftstore.store.cluster.mapping;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.type.UserDefinedType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.ListType;
import org.thriftstore.model.types.collection.MapType;
import org.thriftstore.model.types.collection.SetType;
import org.thriftstore.model.types.tuple.TupleType;
import org.thriftstore.model.types.tuple.UserType;

/** Translates between marshal types and those of a cluster. */
public final class ClusterTypes {
  private ClusterTypes() {}

  /** The type that {@code system_schema} spells so, or null if it is not known here. */
  public static @Nullable DataType parse(String cql, Map<String, UserType> userTypes) {
    try {
      return CqlTypes.parse(cql, userTypes);
    } catch (RequestException unknown) {
      return null;
    }
  }

  /**
   * The type of a marker or a result's column. The protocol does not say whether a collection is
   * frozen, and at the top this takes it not to be. What came after Thrift is just bytes.
   */
  public static DataType of(com.datastax.oss.driver.api.core.type.DataType type) {
    if (type instanceof com.datastax.oss.driver.api.core.type.ListType list) {
      return new ListType(frozen(list.getElementType()));
    }
    if (type instanceof com.datastax.oss.driver.api.core.type.SetType set) {
      return new SetType(frozen(set.getElementType()));
    }
    if (type instanceof com.datastax.oss.driver.api.core.type.MapType map) {
      return new MapType(frozen(map.getKeyType()), frozen(map.getValueType()));
    }
    if (type instanceof com.datastax.oss.driver.api.core.type.TupleType tuple) {
      return new TupleType(frozen(tuple.getComponentTypes()));
    }
    if (type instanceof UserDefinedType user) {
      return new UserType(
          Objects.requireNonNull(user.getKeyspace()).asInternal(),
          user.getName().asInternal(),
          user.getFieldNames().stream().map(CqlIdentifier::asInternal).toList(),
          frozen(user.getFieldTypes()));
    }
    DataType scalar = parse(type.asCql(false, true), Map.of());
    return scalar == null || scalar.equals(Types.DURATION) ? Types.BYTES : scalar;
  }

  private static DataType frozen(com.datastax.oss.driver.api.core.type.DataType type) {
    return of(type).frozen();
  }

  private static List<DataType> frozen(List<com.datastax.oss.driver.api.core.type.DataType> types) {
    return types.stream().map(ClusterTypes::frozen).toList();
  }

  /** The type of a clustering column that sorts as this one does, leaving its direction aside. */
  static String sortingLike(DataType comparator) {
    DataType type = comparator.unreversed();
    // Both sort as bytes. The cluster would turn a date into a timestamp, which is signed, and
    // refuse the high bytes that classic clients may put in ASCII names.
    return type.equals(Types.DATE) || type.equals(Types.ASCII) ? "blob" : CqlTypes.nameOf(type);
  }
}
