package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.thriftstore.cql.CollectionFormat;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.CollectionType.Kind;

/** The parts of whole collections: members, items, or keys and values in turn. */
public final class CollectionValues {
  private CollectionValues() {}

  /** What receives a map's keys. */
  public static ColumnSpec keySpec(ColumnSpec collection, CollectionType type) {
    return collection.part("key", type.nameType());
  }

  /** What receives a set's members, a list's items or a map's values. */
  public static ColumnSpec valueSpec(ColumnSpec collection, CollectionType type) {
    return collection.part("value", partType(type, 1));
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

  /** The type of the part at this place. */
  public static DataType partType(CollectionType type, int place) {
    boolean isName = type.kind() == Kind.SET || (type.kind() == Kind.MAP && place % 2 == 0);
    return isName ? type.nameType() : type.valueType();
  }

  /** Packs valid parts, with members and keys sorted. The last of two equal keys wins. */
  static Bytes inOrder(CollectionType type, List<Bytes> parts) {
    List<Bytes> ordered = parts;
    if (type.kind() != Kind.LIST) {
      Map<Bytes, List<Bytes>> entries = new TreeMap<>(type.nameType());
      for (List<Bytes> entry : Lists.partition(parts, CollectionFormat.partsPerEntry(type))) {
        entries.put(entry.get(0), entry);
      }
      ordered = Lists.newArrayList(Iterables.concat(entries.values()));
    }
    return CollectionFormat.NATIVE.pack(ordered, type);
  }
}
