package org.thriftstore.model.schema;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.tuple.FieldsType;
import org.thriftstore.model.types.tuple.UserType;

/** How a keyspace's user types depend on each other. */
public final class UserTypes {
  private UserTypes() {}

  /**
   * A user type as a row of {@code system_schema.types} has it.
   *
   * @param fieldTypes as CQL spells them
   */
  public record Spelling(String name, List<String> fieldNames, List<String> fieldTypes) {}

  /** The types by name, whatever the order in which they use each other. */
  public static Map<String, UserType> resolve(String keyspace, Collection<Spelling> spellings) {
    Map<String, Spelling> waiting = new HashMap<>(Maps.uniqueIndex(spellings, Spelling::name));
    Map<String, UserType> resolved = new TreeMap<>();
    spellings.forEach(it -> resolve(keyspace, it.name(), waiting, resolved));
    return resolved;
  }

  private static @Nullable UserType resolve(
      String keyspace, String name, Map<String, Spelling> waiting, Map<String, UserType> resolved) {
    // A type that holds itself is neither waiting nor resolved, and so is unknown.
    Spelling spelling = waiting.remove(name);
    if (spelling != null) {
      List<DataType> types = new ArrayList<>();
      for (String text : spelling.fieldTypes()) {
        types.add(
            CqlTypes.resolve(
                CqlTypeName.parse(text), it -> resolve(keyspace, it, waiting, resolved)));
      }
      resolved.put(name, new UserType(keyspace, name, spelling.fieldNames(), types));
    }
    return resolved.get(name);
  }

  /** The user types in these types, themselves included: frozen, and each after those it holds. */
  public static List<UserType> within(Collection<? extends DataType> types) {
    Set<UserType> found = new LinkedHashSet<>();
    types.forEach(type -> collect(type, found));
    return List.copyOf(found);
  }

  private static void collect(DataType type, Set<UserType> found) {
    inner(type).forEach(inner -> collect(inner, found));
    if (type instanceof UserType userType) {
      found.add(userType.frozen());
    }
  }

  /** The types that stand directly inside a type. */
  private static List<DataType> inner(DataType type) {
    if (type instanceof CollectionType collection) {
      return collection.parameters();
    }
    if (type instanceof FieldsType fields) {
      return fields.fieldTypes();
    }
    if (type instanceof ReversedType) {
      return List.of(type.unreversed());
    }
    return type instanceof CompositeType ? type.components() : List.of();
  }
}
