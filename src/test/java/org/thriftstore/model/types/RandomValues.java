package org.thriftstore.model.types;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.ColumnToCollectionType;
import org.thriftstore.model.types.composite.ComponentReader;
import org.thriftstore.model.types.composite.ComponentsType;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.model.types.composite.DynamicCompositeType;
import org.thriftstore.model.types.tuple.FieldsType;

/** Valid values of any type, drawn so that ties, shared prefixes and extremes are common. */
final class RandomValues {
  static final String DYNAMIC =
      "DynamicCompositeType(s=>UTF8Type,l=>LongType,L=>LongType(reversed=true),i=>IntegerType)";

  private static final byte[] EDGE_BYTES = {0, 0, 1, 0x7F, (byte) 0x80, (byte) 0xFF, (byte) 0xFF};
  private static final String[] CHARACTERS = {"\0", "a", ":", "!", "_", "\\", "@", "é", "ｚ", "😀"};
  private static final int ASCII_CHARACTERS = 7;
  private static final String[] DYNAMIC_LABELS = {
    "s", "l", "L", "i", "LongType", "UTF8Type(reversed=true)", "BytesType", "TimeUUIDType"
  };

  private static final Set<DataType> NEVER_EMPTY =
      Set.of(Types.SHORT, Types.BYTE, Types.SIMPLE_DATE, Types.TIME);

  private final Random random;

  RandomValues(long seed) {
    random = new Random(seed);
  }

  /** Every simple type, in both directions, and a range of compound ones. */
  static List<DataType> types() {
    List<DataType> types = new ArrayList<>(Types.ALL);
    Types.ALL.forEach(type -> types.add(new ReversedType(type)));
    for (String name :
        List.of(
            "CompositeType(BytesType,BytesType,BytesType)",
            "CompositeType(BooleanType,UTF8Type(reversed=true),IntegerType,TimeUUIDType)",
            "ReversedType(CompositeType(AsciiType,DecimalType))",
            "CompositeType(CompositeType(BooleanType,AsciiType),Int32Type)",
            "CompositeType(UTF8Type,ColumnToCollectionType(61:SetType(Int32Type),62:ListType(UTF8Type)))",
            "SetType(UTF8Type)",
            "MapType(BooleanType,IntegerType)",
            "FrozenType(ListType(ShortType))",
            "FrozenType(SetType(TupleType(TimeType,AsciiType)))",
            "ReversedType(FrozenType(MapType(ByteType,ListType(UTF8Type))))",
            "TupleType(BooleanType,UTF8Type,SimpleDateType)",
            "ReversedType(TupleType(TupleType(ByteType,BytesType),SetType(BooleanType)))",
            "UserType(ks,74,61:BooleanType,62:UserType(ks,75,63:ByteType,64:AsciiType))",
            DYNAMIC)) {
      types.add(TypeParser.parse(name));
    }
    return types;
  }

  Bytes next(DataType declared) {
    DataType type = declared.unreversed();
    if (random.nextInt(20) == 0 && !NEVER_EMPTY.contains(type)) {
      return Bytes.EMPTY;
    } else if (type instanceof CompositeType) {
      return composite(type.components());
    } else if (type instanceof DynamicCompositeType) {
      return dynamicComposite(type);
    } else if (type instanceof CollectionType collection) {
      return collection(collection);
    } else if (type instanceof FieldsType fields) {
      return FieldsType.join(
          fields.fieldTypes().stream()
              .limit(random.nextInt(fields.fieldTypes().size()) + 1)
              .map(field -> random.nextInt(3) == 0 ? null : next(field))
              .toList());
    }
    return switch (type.shortName()) {
      case "AsciiType" -> text(ASCII_CHARACTERS);
      case "UTF8Type" -> text(CHARACTERS.length);
      case "BytesType" -> bytes(random.nextInt(4));
      case "IntegerType" -> bytes(random.nextInt(4) + (random.nextInt(5) == 0 ? 126 : 0));
      case "BooleanType", "ByteType" -> bytes(1);
      case "ShortType" -> bytes(2);
      case "TimeType" -> Bytes.ofLong(random.nextLong(86_400_000_000_000L) >> random.nextInt(48));
      case "Int32Type", "FloatType", "SimpleDateType" -> bytes(4);
      case "InetAddressType" -> bytes(random.nextBoolean() ? 4 : 16);
      case "DecimalType" -> decimal();
      case "TimeUUIDType" -> uuid(true);
      case "UUIDType", "LexicalUUIDType" -> uuid(random.nextBoolean());
      case "DateType", "TimestampType" -> Bytes.ofLong(random.nextLong() >> random.nextInt(64));
      default -> bytes(8);
    };
  }

  Bytes bytes(int length) {
    byte[] bytes = new byte[length + 1];
    for (int i = 0; i < bytes.length; i++) {
      boolean edge = random.nextInt(5) > 0;
      bytes[i] = edge ? EDGE_BYTES[random.nextInt(EDGE_BYTES.length)] : (byte) random.nextInt();
    }
    // A view, as values read from a request are.
    return Bytes.wrap(bytes, 1, length);
  }

  private Bytes text(int alphabetSize) {
    StringBuilder text = new StringBuilder();
    random.ints(random.nextInt(4), 0, alphabetSize).forEach(i -> text.append(CHARACTERS[i]));
    return Bytes.utf8(text.toString());
  }

  private Bytes decimal() {
    int scale = random.nextInt(10) == 0 ? random.nextInt() : random.nextInt(-2, 3);
    long unscaled = random.nextInt(-12, 13) * (long) Math.pow(10, random.nextInt(3));
    return new BytesBuilder().addInt(scale).addLong(unscaled).build();
  }

  private Bytes uuid(boolean timeBased) {
    long high = random.nextBoolean() ? 0 : bytes(8).longAt(0);
    return new BytesBuilder()
        .addLong(timeBased ? (high & ~0xF000L) | 0x1000 : high)
        .add(bytes(8))
        .build();
  }

  private Bytes composite(List<DataType> types) {
    List<Bytes> components = new ArrayList<>();
    for (DataType type : types.subList(0, random.nextInt(types.size() + 1))) {
      if (type instanceof ColumnToCollectionType columns) {
        Bytes column = Bytes.utf8(random.nextBoolean() ? "a" : "b");
        components.set(components.size() - 1, column);
        components.add(next(columns.elementNameType(column)));
      } else {
        components.add(next(type));
      }
    }
    Composites.End end = List.of(Composites.End.values()).get(random.nextInt(3));
    return Composites.build(random.nextInt(8) == 0, components, end);
  }

  private Bytes dynamicComposite(DataType dynamic) {
    BytesBuilder out = new BytesBuilder();
    for (int remaining = random.nextInt(3); remaining >= 0; remaining--) {
      String label = DYNAMIC_LABELS[random.nextInt(DYNAMIC_LABELS.length)];
      Bytes empty = dynamic.parse(label + "@");
      DataType type = ((ComponentsType) dynamic).nextType(new ComponentReader(empty, 0));
      Bytes value = random.nextBoolean() ? Bytes.EMPTY : next(type);
      out.add(empty.slice(0, empty.length() - 3)).addShort(value.length()).add(value);
      out.addByte(remaining == 0 ? random.nextInt(-1, 2) : 0);
    }
    return out.build();
  }

  private Bytes collection(CollectionType type) {
    int count = random.nextInt(3);
    return type.join(
        IntStream.range(0, count * type.parameters().size())
            .mapToObj(place -> next(type.partType(place)))
            .toList());
  }
}
