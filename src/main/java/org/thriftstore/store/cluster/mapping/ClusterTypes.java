package org.thriftstore.store.cluster.mapping;

import com.datastax.oss.driver.api.core.type.ListType;
import com.datastax.oss.driver.api.core.type.MapType;
import com.datastax.oss.driver.api.core.type.SetType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;

/** Translates between marshal types and those of a cluster. */
public final class ClusterTypes {
  private ClusterTypes() {}

  /** The scalar of that name or the type of that quoted class, or null if Thrift had none such. */
  static @Nullable DataType parse(String cql) {
    if (!cql.startsWith("'")) {
      return CqlTypes.scalar(cql);
    }
    try {
      return TypeParser.parse(cql.substring(1, cql.length() - 1));
    } catch (RequestException unknownClass) {
      return null;
    }
  }

  /** The type of a marker or a result's column. What came after Thrift is just bytes. */
  public static DataType of(com.datastax.oss.driver.api.core.type.DataType type) {
    if (type instanceof ListType list) {
      return new org.thriftstore.model.types.collection.ListType(scalarOf(list.getElementType()));
    }
    if (type instanceof SetType set) {
      return new org.thriftstore.model.types.collection.SetType(scalarOf(set.getElementType()));
    }
    if (type instanceof MapType map) {
      return new org.thriftstore.model.types.collection.MapType(
          scalarOf(map.getKeyType()), scalarOf(map.getValueType()));
    }
    return scalarOf(type);
  }

  private static DataType scalarOf(com.datastax.oss.driver.api.core.type.DataType type) {
    return Objects.requireNonNullElse(parse(type.asCql(false, true)), Types.BYTES);
  }

  /** The type of a clustering column that sorts as this one does, leaving its direction aside. */
  static String sortingLike(DataType comparator) {
    DataType type = comparator.unreversed();
    // Both sort as bytes. The cluster would turn a date into a timestamp, which is signed, and
    // refuse the high bytes that classic clients may put in ASCII names.
    return type.equals(Types.DATE) || type.equals(Types.ASCII) ? "blob" : CqlTypes.nameOf(type);
  }
}
