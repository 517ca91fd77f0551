package org.thriftstore.protocol.thrift.wire.codec;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CaseFormat;
import com.google.common.primitives.Primitives;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.idl.Default;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;

/** One field of a struct, or one argument of a call. */
public final class StructField {
  private final String name;
  private final int id;
  private final int position;
  private final boolean required;
  private final Class<?> javaType;
  private final Codec<Object> codec;
  private final @Nullable Object defaultValue;
  private final Method accessor;

  private StructField(
      RecordComponent component, int position, int id, boolean required, Generation generation) {
    this.name = CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, component.getName());
    this.id = id;
    this.position = position;
    this.required = required;
    this.javaType = Primitives.wrap(component.getType());
    this.codec = Codecs.of(component.getGenericType(), generation);
    Default declared = component.getAnnotation(Default.class);
    this.defaultValue = declared == null ? null : parseDefault(declared.value(), javaType);
    this.accessor = component.getAccessor();
    accessor.setAccessible(true); // Saves an access check at every call.
  }

  /** Null if that generation has no such field. */
  static @Nullable StructField of(RecordComponent component, int position, Generation generation) {
    Optional optional = component.getAnnotation(Optional.class);
    if (optional == null) {
      int id = requireNonNull(component.getAnnotation(Required.class)).value();
      return new StructField(component, position, id, true, generation);
    }
    Optional.Classic presence =
        generation == Generation.CLASSIC ? optional.classic() : Optional.Classic.OPTIONAL;
    return presence == Optional.Classic.ABSENT
        ? null
        : new StructField(
            component,
            position,
            optional.value(),
            presence == Optional.Classic.REQUIRED,
            generation);
  }

  private static Object parseDefault(String text, Class<?> type) {
    return switch (type.getSimpleName()) {
      case "Bytes" -> Bytes.utf8(text);
      case "Boolean" -> Boolean.valueOf(text);
      case "Integer" -> Integer.valueOf(text);
      case "ConsistencyLevel" -> ConsistencyLevel.valueOf(text);
      default -> text;
    };
  }

  /** Its name in the IDL, such as {@code gc_grace_seconds}. */
  public String name() {
    return name;
  }

  public int id() {
    return id;
  }

  public boolean required() {
    return required;
  }

  /** The class of its values, which is never a primitive one. */
  public Class<?> javaType() {
    return javaType;
  }

  public @Nullable Object defaultValue() {
    return defaultValue;
  }

  /** Its value in that record, or null if it is unset. */
  public @Nullable Object get(Object struct) {
    try {
      return accessor.invoke(struct);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot read " + accessor, e);
    }
  }

  int position() {
    return position;
  }

  Codec<Object> codec() {
    return codec;
  }
}
