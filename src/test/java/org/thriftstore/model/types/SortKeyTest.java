package org.thriftstore.model.types;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

class SortKeyTest {
  @ParameterizedTest
  @MethodSource("org.thriftstore.model.types.RandomValues#types")
  void sortKeysKeepTheComparatorsOrderAndNoneIsAPrefix(DataType type) {
    RandomValues random = new RandomValues(1);
    List<Bytes> values = Stream.generate(() -> random.next(type)).limit(120).toList();
    List<Bytes> keys = values.stream().map(value -> sortKey(type, value)).toList();
    values.forEach(type::validate);
    for (int i = 0; i < values.size(); i++) {
      for (int j = 0; j < values.size(); j++) {
        Bytes left = values.get(i);
        Bytes right = values.get(j);
        Supplier<String> pair = () -> left + " and " + right;
        int order = Integer.signum(type.compare(left, right));
        assertEquals(order, Integer.signum(keys.get(i).compareTo(keys.get(j))), pair);
        assertFalse(order != 0 && keys.get(i).startsWith(keys.get(j)), pair);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          AsciiType                         | UTF8Type
          UTF8Type                          | BytesType
          TupleType(AsciiType)              | TupleType(UTF8Type,LongType)
          UserType(ks,74,61:ShortType)      | UserType(ks,74,62:ShortType,63:TimeType)
          FrozenType(SetType(AsciiType))    | FrozenType(SetType(UTF8Type))
          ReversedType(AsciiType)           | ReversedType(BytesType)
          CompositeType(AsciiType,LongType) | CompositeType(UTF8Type,LongType,UUIDType)
          CompositeType(UTF8Type)           | CompositeType(UTF8Type,ColumnToCollectionType(61:SetType(LongType)))
          """)
  void sortKeysSurviveAPermittedChangeOfComparator(String previousName, String nextName) {
    DataType previous = TypeParser.parse(previousName);
    DataType next = TypeParser.parse(nextName);
    assertTrue(next.canReplace(previous));
    assertFalse(previous.canReplace(next));
    RandomValues random = new RandomValues(2);
    for (int i = 0; i < 200; i++) {
      Bytes value = random.next(previous);
      next.validate(value);
      assertEquals(sortKey(previous, value), sortKey(next, value));
    }
  }

  /** These are the disk format, and the examples of docs/sort-keys.md. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          UTF8Type                          | ab         | 6162 0000
          BytesType                         | 610062     | 61 00ff 62 0000
          LongType                          | ''         | 00
          LongType                          | -1         | 01 7fffffffffffffff
          Int32Type                         | 1          | 01 80000001
          ShortType                         | -2         | 01 7ffe
          ByteType                          | 1          | 01 81
          SimpleDateType                    | 1970-01-02 | 01 80000001
          TimeType                          | 00:00:01   | 01 000000003b9aca00
          TupleType(ByteType,ByteType,ByteType) | ffffffff0000000101ffffffff | 01 01 020181 00
          FrozenType(ListType(ByteType))    | 000000010000000101 | 01 010181 00
          ListType(ByteType)                | 000000010000000101 | 010181 00
          DateType                          | 1          | 01 0000000000000001
          BooleanType                       | true       | 01 81
          FloatType                         | -1.0       | 01 407fffff
          DoubleType                        | 1.0        | 01 bff0000000000000
          IntegerType                       | 256        | 01 82 0100
          IntegerType                       | -2         | 01 7e fe
          DecimalType                       | 12.50      | 01 02 8000000000000002 313235 00
          TimeUUIDType    | 00000001-0002-1003-8000-000000000004 | 01 1003000200000001 0080808080808084
          UUIDType        | 00000001-0002-4003-8000-000000000004 | 01 4000000010002003 8000000000000004
          LexicalUUIDType | 00000001-0002-4003-8000-000000000004 | 01 8000000100024003 0000000000000004
          ReversedType(UTF8Type)            | a          | 9e ffff
          CompositeType(UTF8Type,Int32Type) | a:1        | 03 610000 02 0180000001 01
          CompositeType(UTF8Type,Int32Type) | a:!        | 03 610000 0301
          DynamicCompositeType(s=>UTF8Type) | s@a        | 03 555446385479706500 610000 01
          """)
  void sortKeysStayAsWrittenOnDisk(String name, String text, String hex) {
    DataType type = TypeParser.parse(name);
    assertEquals(Bytes.fromHex(hex.replace(" ", "")), sortKey(type, type.parse(text)));
  }

  private static Bytes sortKey(DataType type, Bytes value) {
    BytesBuilder out = new BytesBuilder().addByte(7);
    type.writeSortKey(value, out);
    assertEquals(7, out.array()[0]);
    return out.build().slice(1, out.length());
  }
}
