package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import java.util.List;
import org.thriftstore.cql.syntax.MissingFeature;
import org.thriftstore.cql.syntax.TypeName;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.ColumnToCollectionType;
import org.thriftstore.model.types.collection.ListType;
import org.thriftstore.model.types.collection.MapType;
import org.thriftstore.model.types.collection.SetType;

/** Finds the types that statements name. */
public final class TypeNames {
  private TypeNames() {}

  public static DataType resolve(TypeName name) {
    if (name.isClassName()) {
      DataType type = TypeParser.parse(name.name());
      if (type instanceof ColumnToCollectionType) {
        throw invalid(
            "Invalid type " + name + ": it is a part of comparators, and no column's type");
      }
      return type;
    }
    DataType scalar = CqlTypes.scalar(name.name());
    if (scalar != null) {
      parameters(name, 0);
      return scalar;
    }
    return switch (name.name()) {
      case "set" -> new SetType(parameters(name, 1).get(0));
      case "list" -> new ListType(parameters(name, 1).get(0));
      case "map" -> {
        List<DataType> keyAndValue = parameters(name, 2);
        yield new MapType(keyAndValue.get(0), keyAndValue.get(1));
      }
      case "frozen" -> {
        // What is frozen may be the better name for what is missing.
        name.parameters().forEach(TypeNames::resolve);
        throw MissingFeature.FROZEN_COLLECTIONS.refusal("Invalid type " + name);
      }
      case "tuple" -> throw MissingFeature.TUPLES.refusal("Invalid type " + name);
      default -> throw MissingFeature.USER_TYPES.refusal("Unknown type " + name);
    };
  }

  private static List<DataType> parameters(TypeName name, int count) {
    if (name.parameters().size() != count) {
      throw invalid("Invalid type %s: %s takes %d parameters".formatted(name, name.name(), count));
    }
    List<DataType> types = name.parameters().stream().map(TypeNames::resolve).toList();
    for (DataType type : types) {
      if (type.unreversed() instanceof CollectionType) {
        throw invalid("Non-frozen collections are not allowed inside collections: " + name);
      }
      if (type.isCounter()) {
        throw invalid("Counters are not allowed inside collections: " + name);
      }
    }
    return types;
  }
}
