package org.thriftstore.protocol.thrift.wire.codec;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.CallType;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/**
 * The codec of a record whose components are marked {@link Required} or {@link Optional}. Like
 * generated Thrift code, it skips a field whose id or type it does not know, and names a required
 * field that is missing.
 */
public final class StructCodec<T> implements Codec<T> {
  private static final ClassValue<StructCodec<?>> CLASSIC = cacheFor(Generation.CLASSIC);
  private static final ClassValue<StructCodec<?>> MODERN = cacheFor(Generation.MODERN);

  /** About what a field, or half of an object's header, takes on the heap. */
  private static final long SLOT_BYTES = 8;

  private final Constructor<T> constructor;
  private final List<StructField> fields;
  private final @Nullable StructField[] fieldsById;
  private final @Nullable Object[] defaults;
  private final StructField[] neverNull;

  private StructCodec(Class<T> type, Generation generation) {
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] parameterTypes = new Class<?>[components.length];
    List<StructField> present = new ArrayList<>();
    List<StructField> checked = new ArrayList<>();
    defaults = new Object[components.length];
    int highestId = 0;
    for (int i = 0; i < components.length; i++) {
      parameterTypes[i] = components[i].getType();
      StructField field = StructField.of(components[i], i, generation);
      if (field != null) {
        present.add(field);
        defaults[i] = field.defaultValue();
        highestId = Math.max(highestId, field.id());
        if (field.required() || defaults[i] != null) {
          checked.add(field);
        }
      }
    }
    fields = List.copyOf(present);
    neverNull = checked.toArray(new StructField[0]);
    fieldsById = new StructField[highestId + 1];
    for (StructField field : fields) {
      fieldsById[field.id()] = field;
    }
    try {
      constructor = type.getDeclaredConstructor(parameterTypes);
    } catch (NoSuchMethodException e) {
      throw new LinkageError(type + " has no canonical constructor", e);
    }
    constructor.setAccessible(true); // Saves an access check at every call.
  }

  /** The codec of a struct with all of its fields, as the modern generation has it. */
  public static <T> StructCodec<T> of(Class<T> type) {
    return of(type, Generation.MODERN);
  }

  @SuppressWarnings("unchecked") // Each class maps to its own codec.
  public static <T> StructCodec<T> of(Class<T> type, Generation generation) {
    return (StructCodec<T>) (generation == Generation.CLASSIC ? CLASSIC : MODERN).get(type);
  }

  private static ClassValue<StructCodec<?>> cacheFor(Generation generation) {
    return new ClassValue<>() {
      @Override
      protected StructCodec<?> computeValue(Class<?> type) {
        return new StructCodec<>(type, generation);
      }
    };
  }

  public List<StructField> fields() {
    return fields;
  }

  /** Whether it has a field of that id and that {@code TType}. */
  public boolean declares(int id, byte wireType) {
    return find(id, wireType) != null;
  }

  /** The fields that are set, by their names in the IDL. */
  public Map<String, Object> toMap(T struct) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (StructField field : fields) {
      Object value = field.get(struct);
      if (value != null) {
        values.put(field.name(), value);
      }
    }
    return values;
  }

  /**
   * Makes a struct from values by their names in the IDL. The other fields take their defaults.
   *
   * @throws IllegalArgumentException for an unknown name, or a value of the wrong class
   */
  public T fromMap(Map<String, ?> valuesByName) {
    @Nullable Object[] values = defaults.clone();
    Set<String> unknown = new TreeSet<>(valuesByName.keySet());
    for (StructField field : fields) {
      if (unknown.remove(field.name())) {
        Object value = valuesByName.get(field.name());
        if (!field.javaType().isInstance(value)) {
          throw new IllegalArgumentException(
              field.name() + " must be a " + field.javaType().getSimpleName());
        }
        values[field.position()] = value;
      }
    }
    if (!unknown.isEmpty()) {
      throw new IllegalArgumentException(structName() + " has no field " + unknown);
    }
    return construct(values);
  }

  @Override
  public byte wireType() {
    return TType.STRUCT;
  }

  @Override
  public T read(WireReader in) {
    in.charge(SLOT_BYTES * (2 + defaults.length));
    @Nullable Object[] values = defaults.clone();
    for (byte type; (type = in.readByte()) != TType.STOP; ) {
      StructField field = find(in.readShort(), type);
      if (field == null) {
        in.skip(type);
      } else {
        values[field.position()] = field.codec().read(in);
      }
    }
    return construct(values);
  }

  @Override
  public void write(WireWriter out, T struct) {
    writeFields(out, struct);
  }

  public void writeFields(WireWriter out, Object struct) {
    for (StructField field : fields) {
      Object value = field.get(struct);
      if (value != null) {
        out.beginField(field.codec().wireType(), field.id());
        field.codec().write(out, value);
      }
    }
    out.endStruct();
  }

  private @Nullable StructField find(int id, byte wireType) {
    StructField field = id >= 0 && id < fieldsById.length ? fieldsById[id] : null;
    return field != null && field.codec().wireType() == wireType ? field : null;
  }

  private T construct(@Nullable Object[] values) {
    for (StructField field : neverNull) {
      if (values[field.position()] == null) {
        throw new MalformedMessageException(
            "Required field '"
                + field.name()
                + "' was not present in "
                + structName()
                + (field.javaType().isEnum() ? ", or has an unknown value" : ""));
      }
    }
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot make a " + structName(), e);
    }
  }

  private String structName() {
    Class<T> type = constructor.getDeclaringClass();
    return Call.class.isAssignableFrom(type) ? CallType.nameOf(type) : type.getSimpleName();
  }
}
