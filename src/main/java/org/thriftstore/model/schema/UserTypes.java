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
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.FreezableType;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.ColumnToCollectionType;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.tuple.FieldsType;
import org.thriftstore.model.types.tuple.TupleType;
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

  /** The keyspace with a user type changed, also within its other types and its tables. */
  public static Keyspace replace(Keyspace keyspace, UserType old, UserType changed) {
    UnaryOperator<DataType> change = type -> replace(type, old, changed);
    return keyspace
        .withTypes(Maps.transformValues(keyspace.types(), type -> (UserType) change.apply(type)))
        .withTables(Maps.transformValues(keyspace.tables(), table -> withTypes(table, change)));
  }

  private static Table withTypes(Table table, UnaryOperator<DataType> change) {
    return table.toBuilder()
        .keyType(change.apply(table.keyType()))
        .comparator(change.apply(table.comparator()))
        .defaultValueType(change.apply(table.defaultValueType()))
        .columns(table.columns().stream().map(it -> it.withType(change.apply(it.type()))).toList())
        .build();
  }

  private static DataType replace(DataType type, UserType old, UserType changed) {
    if (!type.className().contains(old.className())) {
      return type;
    }
    if (type.frozen().equals(old)) {
      return type.isMultiCell() ? changed.multiCell() : changed;
    }
    if (type instanceof ColumnToCollectionType elements) {
      return new ColumnToCollectionType(
          Maps.transformValues(
              elements.columns(), it -> (FreezableType) replace(it, old, changed)));
    }
    List<DataType> inner = inner(type).stream().map(it -> replace(it, old, changed)).toList();
    if (type instanceof CollectionType collection) {
      return collection.withParameters(inner);
    } else if (type instanceof UserType userType) {
      return userType.withFields(userType.fieldNames(), inner);
    } else if (type instanceof TupleType) {
      return new TupleType(inner);
    } else if (type instanceof ReversedType) {
      return new ReversedType(inner.get(0));
    }
    return type instanceof CompositeType ? new CompositeType(inner) : type;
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
