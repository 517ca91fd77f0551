package org.thriftstore.model.types.tuple;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.NamedType;

/**
 * What tuples and user types share. A value is each field after its four-byte length, which is
 * negative for null. It may stop early, and the fields that it leaves out are null.
 */
public abstract class FieldsType extends NamedType {
  // A sort key has one of these before each field, up to the last that is not null.
  private static final int END = 0;
  private static final int NULL = 1;
  private static final int PRESENT = 2;

  private final List<DataType> fieldTypes;

  FieldsType(String simpleName, Stream<String> parameters, List<DataType> fieldTypes) {
    super(simpleName, parameters);
    this.fieldTypes = fieldTypes.stream().map(DataType::frozen).toList();
  }

  public final List<DataType> fieldTypes() {
    return fieldTypes;
  }

  /** The fields that a value spells out, as views of it. They may be fewer than the type's. */
  public final List<@Nullable Bytes> split(Bytes value) {
    List<@Nullable Bytes> fields = new ArrayList<>(fieldTypes.size());
    int position = 0;
    while (position < value.length()) {
      if (fields.size() == fieldTypes.size()) {
        throw invalid(
            "Invalid remaining data after the %d fields of a value".formatted(fields.size()));
      }
      int start = position + Integer.BYTES;
      if (start > value.length() || value.intAt(position) > value.length() - start) {
        throw invalid("Not enough bytes to read field " + fields.size() + " of a value");
      }
      int length = value.intAt(position);
      position = start + Math.max(length, 0);
      fields.add(length < 0 ? null : value.slice(start, position));
    }
    return fields;
  }

  /** One field of a value. */
  public final @Nullable Bytes field(Bytes value, int place) {
    List<@Nullable Bytes> fields = split(value);
    return place < fields.size() ? fields.get(place) : null;
  }

  public static Bytes join(List<? extends @Nullable Bytes> fields) {
    BytesBuilder out = new BytesBuilder();
    for (Bytes field : fields) {
      if (field == null) {
        out.addInt(-1);
      } else {
        out.addInt(field.length()).add(field);
      }
    }
    return out.build();
  }

  @Override
  public final void validate(Bytes value) {
    List<@Nullable Bytes> fields = split(value);
    for (int i = 0; i < fields.size(); i++) {
      Bytes field = fields.get(i);
      if (field != null) {
        fieldTypes.get(i).validate(field);
      }
    }
  }

  @Override
  public final int compare(Bytes leftValue, Bytes rightValue) {
    int order = Boolean.compare(rightValue.isEmpty(), leftValue.isEmpty());
    List<@Nullable Bytes> lefts = split(leftValue);
    List<@Nullable Bytes> rights = split(rightValue);
    for (int i = 0; order == 0 && i < fieldTypes.size(); i++) {
      Bytes left = i < lefts.size() ? lefts.get(i) : null;
      Bytes right = i < rights.size() ? rights.get(i) : null;
      order =
          left == null || right == null
              ? Boolean.compare(right == null, left == null)
              : fieldTypes.get(i).compare(left, right);
    }
    return order;
  }

  /** Nulls at the end are left out, so that a type can gain fields and keep its keys. */
  @Override
  public final void writeSortKey(Bytes value, BytesBuilder out) {
    out.addByte(value.isEmpty() ? 0 : 1);
    List<@Nullable Bytes> fields = split(value);
    int end = out.length();
    for (int i = 0; i < fields.size(); i++) {
      Bytes field = fields.get(i);
      if (field == null) {
        out.addByte(NULL);
      } else {
        fieldTypes.get(i).writeSortKey(field, out.addByte(PRESENT));
        end = out.length();
      }
    }
    out.truncate(end);
    out.addByte(END);
  }

  @Override
  public final boolean canReplace(DataType previous) {
    return extendsFields(previous, DataType::canReplace);
  }

  @Override
  public final boolean canReadValuesOf(DataType previous) {
    return extendsFields(previous.unreversed(), DataType::canReadValuesOf);
  }

  private boolean extendsFields(DataType previous, BiPredicate<DataType, DataType> accepts) {
    return previous instanceof FieldsType that
        && isMultiCell() == that.isMultiCell()
        && that.fieldTypes.size() <= fieldTypes.size()
        && IntStream.range(0, that.fieldTypes.size())
            .allMatch(i -> accepts.test(fieldTypes.get(i), that.fieldTypes.get(i)));
  }
}
