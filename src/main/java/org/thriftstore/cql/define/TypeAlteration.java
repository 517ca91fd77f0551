package org.thriftstore.cql.define;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.thriftstore.cql.plan.TypeResolver;
import org.thriftstore.cql.syntax.Definition;
import org.thriftstore.cql.syntax.Name;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlTypeName;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.UserTypes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.tuple.UserType;

/** Works out what CREATE, ALTER and DROP TYPE make of a keyspace. */
final class TypeAlteration {
  private final Keyspace keyspace;
  private final String name;
  private final String qualifiedName;
  private final TypeResolver resolver;

  TypeAlteration(Keyspace keyspace, String name) {
    this.keyspace = keyspace;
    this.name = name;
    this.qualifiedName = keyspace.name() + "." + name;
    this.resolver = new TypeResolver(keyspace.name(), keyspace.types());
  }

  Keyspace create(List<Definition.ColumnDeclaration> fields) {
    if (keyspace.types().containsKey(name)) {
      throw invalid("A user type of name %s already exists".formatted(qualifiedName));
    }
    UserType type =
        new UserType(
            keyspace.name(),
            name,
            distinct(fields.stream().map(field -> field.name().text()).toList()),
            fields.stream().map(field -> fieldType(field.type())).toList());
    TypeResolver.checkLimits(type);
    Map<String, UserType> types = new HashMap<>(keyspace.types());
    types.put(name, type);
    return keyspace.withTypes(types);
  }

  /** Stored values stay as they are, and so do their sort keys. */
  Keyspace alter(Definition.Alteration alteration) {
    UserType old = existing();
    List<String> names = new ArrayList<>(old.fieldNames());
    List<DataType> types = new ArrayList<>(old.fieldTypes());
    if (alteration instanceof Definition.AddColumn add) {
      names.add(add.column().name().text());
      types.add(addedType(old, add.column()));
    } else if (alteration instanceof Definition.ChangeType change) {
      int place = placeOf(old, change.column());
      DataType previous = types.set(place, fieldType(change.type()));
      if (!types.get(place).canReplace(previous) || holds(types.get(place), old)) {
        throw invalid(
            "Type %s is incompatible with previous type %s of field %s in user type %s"
                .formatted(
                    change.type(), CqlTypes.nameOf(previous), change.column(), qualifiedName));
      }
    } else if (alteration instanceof Definition.RenameColumns rename) {
      for (List<Name> pair : Lists.partition(rename.oldAndNewNames(), 2)) {
        names.set(placeOf(old, pair.get(0)), pair.get(1).text());
      }
    }
    Keyspace changed = UserTypes.replace(keyspace, old, old.withFields(distinct(names), types));
    changed.types().values().forEach(TypeResolver::checkLimits);
    for (Table table : changed.tables().values()) {
      if (!table.equals(keyspace.tables().get(table.name()))) {
        typesIn(table).forEach(TypeResolver::checkLimits);
      }
    }
    return changed;
  }

  Keyspace drop() {
    UserType old = existing();
    String refusal = "Cannot drop user type " + qualifiedName + " as it is still used by ";
    for (UserType other : keyspace.types().values()) {
      if (!other.equals(old) && holds(other, old)) {
        throw invalid(refusal + "user type " + other.name());
      }
    }
    for (Table table : keyspace.tables().values()) {
      if (UserTypes.within(typesIn(table)).contains(old)) {
        throw invalid(refusal + "table " + table.qualifiedName());
      }
    }
    return keyspace.withTypes(Maps.filterKeys(keyspace.types(), it -> !it.equals(name)));
  }

  private static List<DataType> typesIn(Table table) {
    return Lists.transform(new CqlView(table).columns(), CqlColumn::type);
  }

  private static boolean holds(DataType type, UserType inner) {
    return UserTypes.within(List.of(type)).contains(inner);
  }

  private UserType existing() {
    UserType type = keyspace.types().get(name);
    if (type == null) {
      throw invalid("No user type named %s exists.".formatted(qualifiedName));
    }
    return type;
  }

  private DataType addedType(UserType old, Definition.ColumnDeclaration field) {
    if (old.fieldNames().contains(field.name().text())) {
      throw invalid(
          "Cannot add new field %s to type %s: a field of the same name already exists"
              .formatted(field.name(), qualifiedName));
    }
    DataType type = fieldType(field.type());
    if (holds(type, old)) {
      throw invalid(
          "Cannot add new field %s of type %s to type %s as this would create a circular reference"
              .formatted(field.name(), field.type(), qualifiedName));
    }
    return type;
  }

  private DataType fieldType(CqlTypeName written) {
    DataType type = resolver.resolve(written);
    if (type.isCounter()) {
      throw invalid("A user type cannot contain counters");
    }
    if (type instanceof UserType && type.isMultiCell()) {
      throw invalid(
          "Non-frozen User-Defined types are not supported in a type, please use frozen<>");
    }
    return type.frozen();
  }

  private int placeOf(UserType type, Name field) {
    int place = type.fieldNames().indexOf(field.text());
    if (place < 0) {
      throw invalid("Unknown field %s in type %s".formatted(field, qualifiedName));
    }
    return place;
  }

  private List<String> distinct(List<String> fields) {
    Set<String> seen = new HashSet<>();
    for (String field : fields) {
      if (!seen.add(field)) {
        throw invalid("Duplicate field name %s in type %s".formatted(field, name));
      }
    }
    return fields;
  }
}
