package org.thriftstore.model.types.tuple;

import static org.thriftstore.model.RequestException.invalid;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.FreezableType;
import org.thriftstore.model.types.Types;

/**
 * A tuple with a name and named fields. It is frozen, as in Cassandra 2.2, unless {@link
 * #multiCell} made it. Both forms have 2.2's class name, which is the one that clients can read.
 */
public final class UserType extends FieldsType implements FreezableType {
  private final String keyspace;
  private final String name;
  private final List<String> fieldNames;
  private final boolean multiCell;

  public UserType(String keyspace, String name, List<String> fieldNames, List<DataType> types) {
    this(keyspace, name, fieldNames, types, false);
  }

  private UserType(
      String keyspace,
      String name,
      List<String> fieldNames,
      List<DataType> types,
      boolean multiCell) {
    super(
        "UserType",
        Stream.concat(
            Stream.of(keyspace, hex(name)),
            IntStream.range(0, withinLimit(types).size())
                .mapToObj(i -> hex(fieldNames.get(i)) + ":" + types.get(i).nestedName())),
        types);
    this.keyspace = keyspace;
    this.name = name;
    this.fieldNames = List.copyOf(fieldNames);
    this.multiCell = multiCell;
  }

  public String keyspace() {
    return keyspace;
  }

  public String name() {
    return name;
  }

  public List<String> fieldNames() {
    return fieldNames;
  }

  /** The place of the field of this name, which must exist. */
  public int placeOf(String field) {
    int place = fieldNames.indexOf(field);
    if (place < 0) {
      throw invalid("Unknown field '%s' in value of user defined type %s".formatted(field, name));
    }
    return place;
  }

  /** The same type with other fields. */
  public UserType withFields(List<String> names, List<DataType> types) {
    return new UserType(keyspace, name, names, types, multiCell);
  }

  /** The type of a column that keeps each field in a cell of its own, as from Cassandra 3.6. */
  public UserType multiCell() {
    return multiCell ? this : new UserType(keyspace, name, fieldNames, fieldTypes(), true);
  }

  @Override
  public UserType frozen() {
    return multiCell ? new UserType(keyspace, name, fieldNames, fieldTypes(), false) : this;
  }

  @Override
  public boolean isMultiCell() {
    return multiCell;
  }

  /** The element name of the cell that holds the field at this place. */
  public static Bytes elementName(int place) {
    return new BytesBuilder(Short.BYTES).addShort(place).build();
  }

  @Override
  public DataType nameType() {
    return Types.SHORT;
  }

  @Override
  public DataType valueType(Bytes elementName) {
    if (elementName.length() != Short.BYTES
        || elementName.unsignedShortAt(0) >= fieldNames.size()) {
      throw invalid("User type %s has no field at place %s".formatted(name, elementName));
    }
    return fieldTypes().get(elementName.unsignedShortAt(0));
  }

  private static String hex(String text) {
    return Bytes.utf8(text).toHex();
  }
}
