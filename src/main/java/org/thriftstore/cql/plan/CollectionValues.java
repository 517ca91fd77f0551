package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.tuple.UserType;

/** What receives the parts of collections and user types. */
public final class CollectionValues {
  private CollectionValues() {}

  /** What receives a map's keys. */
  public static ColumnSpec keySpec(ColumnSpec collection, CollectionType type) {
    return collection.part("key", type.nameType());
  }

  /** What receives a set's members, a list's items or a map's values. */
  public static ColumnSpec valueSpec(ColumnSpec collection, CollectionType type) {
    return collection.part("value", type.partType(1));
  }

  /** What stands in square brackets: a list's index, a map's key or a set's member. */
  public static ColumnSpec selectorSpec(ColumnSpec collection, CollectionType type) {
    return switch (type.kind()) {
      case LIST -> collection.part("idx", Types.INT32);
      case MAP -> keySpec(collection, type);
      case SET -> valueSpec(collection, type);
    };
  }

  /** Refuses a part that Thrift could not read back. */
  public static Bytes checkedLength(Bytes part) {
    if (part.length() > CellLayout.MAX_BYTES) {
      throw invalid(
          "Collection value is too long. Its elements are limited to %d bytes but %d bytes provided"
              .formatted(CellLayout.MAX_BYTES, part.length()));
    }
    return part;
  }

  /** What receives one field of a user type. */
  public static ColumnSpec fieldSpec(ColumnSpec whole, UserType type, int place) {
    return whole.renamed(
        whole.name() + "." + type.fieldNames().get(place), type.fieldTypes().get(place));
  }
}
