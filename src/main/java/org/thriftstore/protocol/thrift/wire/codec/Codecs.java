package org.thriftstore.protocol.thrift.wire.codec;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.call.None;
import org.thriftstore.protocol.thrift.wire.idl.Numbered;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;

/** Finds the codec for a Java type. */
public final class Codecs {
  /** About what an entry costs in a linked hash table, and more than it does in a list. */
  private static final int ENTRY_BYTES = 48;

  private Codecs() {}

  @SuppressWarnings("unchecked")
  public // Each codec only meets values of the type that it was made for.
  static Codec<Object> of(Type type, Generation generation) {
    return (Codec<Object>)
        (type instanceof ParameterizedType container
            ? ofContainer(container, generation)
            : ofClass((Class<?>) type, generation));
  }

  private static Codec<?> ofContainer(ParameterizedType type, Generation generation) {
    Type[] arguments = type.getActualTypeArguments();
    Codec<Object> first = of(arguments[0], generation);
    if (type.getRawType().equals(Map.class)) {
      return new MapCodec(first, of(arguments[1], generation));
    }
    return new CollectionCodec(type.getRawType().equals(Set.class) ? TType.SET : TType.LIST, first);
  }

  private static Codec<?> ofClass(Class<?> type, Generation generation) {
    if (type == Mutation.class) {
      return new MutationCodec(StructCodec.of(Mutation.class, generation), generation);
    }
    if (type.isRecord()) {
      return StructCodec.of(type, generation);
    }
    if (Numbered.class.isAssignableFrom(type)) {
      Map<Integer, Numbered> byNumber = new HashMap<>();
      for (Numbered constant : (Numbered[]) type.getEnumConstants()) {
        if (constant.existsIn(generation)) {
          byNumber.put(constant.number(), constant);
        }
      }
      return new EnumCodec(byNumber);
    }
    return switch (type.getSimpleName()) {
      case "Bytes" -> Scalar.BINARY;
      case "String" -> Scalar.STRING;
      case "boolean", "Boolean" -> Scalar.BOOL;
      case "int", "Integer" -> Scalar.I32;
      case "long", "Long" -> Scalar.I64;
      case "Double" -> Scalar.DOUBLE;
      case "None" -> Scalar.VOID;
      default -> throw new IllegalArgumentException("No Thrift type for " + type);
    };
  }

  private static Object readElement(WireReader in, Codec<Object> codec, byte foundType) {
    if (foundType != codec.wireType()) {
      throw new MalformedMessageException(
          "A container holds Thrift type " + foundType + " where " + codec.wireType() + " belongs");
    }
    return requireNonNull(codec.read(in));
  }

  private enum Scalar implements Codec<Object> {
    BINARY(TType.STRING),
    STRING(TType.STRING),
    BOOL(TType.BOOL),
    I32(TType.I32),
    I64(TType.I64),
    DOUBLE(TType.DOUBLE),
    VOID(TType.VOID);

    private final byte wireType;

    Scalar(byte wireType) {
      this.wireType = wireType;
    }

    @Override
    public byte wireType() {
      return wireType;
    }

    @Override
    public Object read(WireReader in) {
      return switch (this) {
        case BINARY -> in.readBinary();
        case STRING -> in.readString();
        case BOOL -> in.readByte() == 1;
        case I32 -> in.readInt();
        case I64 -> in.readLong();
        case DOUBLE -> Double.longBitsToDouble(in.readLong());
        case VOID -> None.NONE;
      };
    }

    @Override
    public void write(WireWriter out, Object value) {
      switch (this) {
        case BINARY -> out.writeBinary((Bytes) value);
        case STRING -> out.writeString((String) value);
        case BOOL -> out.writeByte((Boolean) value ? 1 : 0);
        case I32 -> out.writeInt((Integer) value);
        case I64 -> out.writeLong((Long) value);
        case DOUBLE -> out.writeLong(Double.doubleToLongBits((Double) value));
        case VOID -> {}
      }
    }
  }

  private record EnumCodec(Map<Integer, Numbered> byNumber) implements Codec<Numbered> {
    @Override
    public byte wireType() {
      return TType.I32;
    }

    @Override
    public @Nullable Numbered read(WireReader in) {
      return byNumber.get(in.readInt());
    }

    @Override
    public void write(WireWriter out, Numbered value) {
      out.writeInt(value.number());
    }
  }

  private record CollectionCodec(byte wireType, Codec<Object> element)
      implements Codec<Collection<Object>> {
    @Override
    public Collection<Object> read(WireReader in) {
      byte elementType = in.readByte();
      int size = in.readSize();
      boolean isSet = wireType == TType.SET;
      Collection<Object> elements = isSet ? new LinkedHashSet<>() : new ArrayList<>();
      in.charge(ENTRY_BYTES);
      for (int i = 0; i < size; i++) {
        in.charge(isSet ? ENTRY_BYTES : Long.BYTES);
        elements.add(readElement(in, element, elementType));
      }
      return elements;
    }

    @Override
    public void write(WireWriter out, Collection<Object> elements) {
      int mark = out.beginList(element.wireType());
      for (Object value : elements) {
        element.write(out, value);
      }
      out.endContainer(mark, elements.size());
    }
  }

  private record MapCodec(Codec<Object> key, Codec<Object> value)
      implements Codec<Map<Object, Object>> {
    @Override
    public byte wireType() {
      return TType.MAP;
    }

    @Override
    public Map<Object, Object> read(WireReader in) {
      byte keyType = in.readByte();
      byte valueType = in.readByte();
      int size = in.readSize();
      Map<Object, Object> entries = new LinkedHashMap<>();
      in.charge(3 * ENTRY_BYTES);
      for (int i = 0; i < size; i++) {
        in.charge(ENTRY_BYTES);
        entries.put(readElement(in, key, keyType), readElement(in, value, valueType));
      }
      return entries;
    }

    @Override
    public void write(WireWriter out, Map<Object, Object> entries) {
      int mark = out.beginMap(key.wireType(), value.wireType());
      for (Map.Entry<Object, Object> entry : entries.entrySet()) {
        key.write(out, entry.getKey());
        value.write(out, entry.getValue());
      }
      out.endContainer(mark, entries.size());
    }
  }
}
