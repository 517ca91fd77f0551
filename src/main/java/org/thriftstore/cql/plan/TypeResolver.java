package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.CqlTypeName;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.FreezableType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.ColumnToCollectionType;
import org.thriftstore.model.types.tuple.FieldsType;
import org.thriftstore.model.types.tuple.TupleType;
import org.thriftstore.model.types.tuple.UserType;

/** Finds the types that one statement names, and refuses those that nothing may be declared as. */
public final class TypeResolver {
  /** A user type's name stands for all of its fields, and this much in one statement. */
  private static final long MAX_EXPANDED_CHARACTERS = 16 << 20;

  private final String keyspace;
  private final Map<String, UserType> userTypes;
  private long expandedCharacters;

  public TypeResolver(String keyspace, Map<String, UserType> userTypes) {
    this.keyspace = keyspace;
    this.userTypes = userTypes;
  }

  public static TypeResolver in(String keyspace, Catalog catalog) {
    Keyspace found = catalog.keyspaces().get(keyspace);
    return new TypeResolver(keyspace, found == null ? Map.of() : found.types());
  }

  public DataType resolve(CqlTypeName name) {
    checkKeyspaces(name);
    DataType type = CqlTypes.resolve(name, this::userType);
    check(name, type, false);
    if (type instanceof FieldsType || type instanceof CollectionType) {
      checkLimits(type);
    }
    return type;
  }

  /** Refuses a type whose class name clients could not send back, for its length or its depth. */
  public static void checkLimits(DataType type) {
    try {
      TypeParser.parse(type.className());
    } catch (RequestException e) {
      throw invalid(e.getMessage());
    }
  }

  private @Nullable UserType userType(String name) {
    UserType type = userTypes.get(name);
    expandedCharacters += type == null ? 0 : type.className().length();
    if (expandedCharacters > MAX_EXPANDED_CHARACTERS) {
      throw invalid(
          "The full names of the statement's types are over the limit of "
              + MAX_EXPANDED_CHARACTERS
              + " characters");
    }
    return type;
  }

  private void checkKeyspaces(CqlTypeName name) {
    if (name.keyspace() != null && !name.keyspace().equals(keyspace)) {
      throw invalid(
          "Statement on keyspace %s cannot refer to a user type in keyspace %s"
              .formatted(keyspace, name.keyspace()));
    }
    name.parameters().forEach(this::checkKeyspaces);
  }

  /** Walks a name together with the type that it gave. */
  private static void check(CqlTypeName name, DataType type, boolean inFrozen) {
    if (type instanceof ColumnToCollectionType) {
      throw invalid("Invalid type " + name + ": it is a part of comparators, and no column's type");
    }
    List<CqlTypeName> parameters = name.parameters();
    if (parameters.isEmpty()) {
      return;
    }
    if (name.is("frozen")) {
      if (!(type instanceof CollectionType || type instanceof FieldsType)) {
        throw invalid(
            "frozen<> is only allowed on collections, tuples, and user-defined types (got %s)"
                .formatted(parameters.get(0)));
      }
      check(parameters.get(0), type, true);
      return;
    }
    boolean isTuple = type instanceof TupleType;
    List<DataType> inner =
        isTuple ? ((TupleType) type).fieldTypes() : ((CollectionType) type).parameters();
    for (int i = 0; i < inner.size(); i++) {
      DataType part = inner.get(i).unreversed();
      if (part.isCounter()) {
        throw invalid(
            "Counters are not allowed inside "
                + (isTuple ? "tuples" : "collections")
                + ": "
                + name);
      }
      boolean saysFrozen =
          parameters.get(i).is("frozen") || parameters.get(i).form() == CqlTypeName.Form.CLASS_NAME;
      if (part instanceof FreezableType && !(inFrozen || isTuple || saysFrozen)) {
        throw invalid("Non-frozen collections are not allowed inside collections: " + name);
      }
      check(parameters.get(i), part, inFrozen || isTuple);
    }
  }
}
