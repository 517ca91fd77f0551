package org.thriftstore.model.types;

import java.util.Comparator;
import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

/**
 * One of Cassandra's marshal types: an order over byte strings, and a check of them. Types are
 * immutable, and equal when their class names are and both or neither are multi-cell. Only valid
 * values may be compared or encoded.
 */
public interface DataType extends Comparator<Bytes> {
  /** The name as Cassandra prints it, with its package and any parameters. */
  String className();

  /**
   * Checks a value.
   *
   * @throws org.thriftstore.model.RequestException with the reason, if it is not of this type
   */
  void validate(Bytes value);

  /**
   * Appends the value's sort key. Sort keys compare as unsigned bytes exactly as their values do
   * under {@link #compare}, and none is a prefix of another. They are part of the disk format.
   */
  void writeSortKey(Bytes value, BytesBuilder out);

  /** The value as people read it, in the form that cassandra-cli and sstable2json print. */
  String format(Bytes value);

  /**
   * The inverse of {@link #format}.
   *
   * @throws org.thriftstore.model.RequestException if the text spells no value of this type
   */
  Bytes parse(String text);

  /** The parts of a CompositeType, or else just this type. */
  default List<DataType> components() {
    return List.of(this);
  }

  /** Whether every value of {@code previous} is valid here too, and has the same sort key. */
  default boolean canReplace(DataType previous) {
    return equals(previous);
  }

  /** Whether a validator may change from {@code previous} to this. Order plays no part. */
  default boolean canReadValuesOf(DataType previous) {
    return canReplace(previous.unreversed());
  }

  /** The type inside a ReversedType, or else this type. */
  default DataType unreversed() {
    return this;
  }

  /** The name as people write it: {@link #className} without Cassandra's package. */
  String shortName();

  /** Whether a column of this type lies in several cells: see {@link FreezableType}. */
  default boolean isMultiCell() {
    return false;
  }

  /** The type of the same values, when each is kept whole in one cell or one part of a key. */
  default DataType frozen() {
    return this;
  }

  /** The {@link #className} inside a frozen value, where Cassandra leaves FrozenType out. */
  default String nestedName() {
    return className();
  }

  /** Whether this is CounterColumnType. */
  default boolean isCounter() {
    return false;
  }
}
