package org.thriftstore.tool.client.schema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;

/**
 * The types of a family's keys, names and values. One that is not known here counts as bytes.
 *
 * @param declared the types of the declared columns, by name
 * @param nameComponent the part of a CQL cell's name that holds its column's name, or else -1
 */
public record TableTypes(
    DataType key,
    DataType name,
    DataType subname,
    DataType defaultValue,
    Map<Bytes, DataType> declared,
    int nameComponent) {

  public static TableTypes of(RemoteTable table) {
    CfDef definition = table.definition();
    Map<Bytes, DataType> declared = new HashMap<>();
    table.declaredColumns().forEach(it -> declared.put(it.name(), orBytes(it.validationClass())));
    RemoteCqlTable cql = table.cql();
    int nameComponent = -1;
    if (cql != null && !cql.compact()) {
      cql.columns().forEach(it -> declared.put(Bytes.utf8(it.name()), orBytes(it.type())));
      nameComponent = cql.columns(Role.CLUSTERING).size();
    }
    return new TableTypes(
        orBytes(definition.keyValidationClass()),
        orBytes(definition.comparatorType()),
        orBytes(definition.subcomparatorType()),
        orBytes(definition.defaultValidationClass()),
        declared,
        nameComponent);
  }

  public static DataType orBytes(@Nullable String className) {
    try {
      return className == null ? Types.BYTES : TypeParser.parse(className);
    } catch (RequestException e) {
      return Types.BYTES;
    }
  }

  /** The value as text, or in hexadecimal after {@code 0x} if it is not of that type. */
  public static String format(DataType type, Bytes value) {
    try {
      type.validate(value);
      return type.format(value);
    } catch (RequestException e) {
      return value.toString();
    }
  }

  /** The name of the column that a cell, or subcolumn, of this name belongs to. */
  public Bytes columnOf(Bytes cellName) {
    if (nameComponent < 0) {
      return cellName;
    }
    List<Bytes> components = Composites.split(cellName);
    return nameComponent < components.size() ? components.get(nameComponent) : Bytes.EMPTY;
  }

  /** The type of that cell's value. An element of a collection counts as bytes. */
  public DataType value(Bytes cellName) {
    DataType type = declared.getOrDefault(columnOf(cellName), defaultValue);
    return type instanceof CollectionType ? Types.BYTES : type;
  }
}
