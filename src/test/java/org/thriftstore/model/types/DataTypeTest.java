package org.thriftstore.model.types;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Comparators;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;

class DataTypeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          IntegerType     | -129 -128 -1 0 127 128 65536
          DecimalType     | -1E+9 -1.5 -1.25 0 1E-9 0.5 2 10
          DoubleType      | -Infinity -1 -0.0 0.0 1 Infinity NaN
          TimestampType   | -1 0 1
          DateType        | 0 1 -1
          UTF8Type        | Z a ｚ 😀
          LexicalUUIDType | 80000000-0000-0000-0000-000000000000 00000000-0000-0000-0000-000000000000
          TimeUUIDType    | ffffffff-0000-1000-0000-000000000000 00000000-0001-1000-0080-000000000000 00000000-0001-1000-0000-000000000000
          UUIDType        | ffffffff-0000-1000-0000-000000000000 00000000-0001-1000-0000-000000000000 00000000-0000-4000-0000-000000000000
          CompositeType(UTF8Type,LongType(reversed=true)) | a:_ a a:2 a:2:! a:1 a: a:! b
          DynamicCompositeType(s=>UTF8Type,l=>LongType)   | BytesType@ff l@1 LongType@2 l@3 s@a s@a:l@1 s@a:!
          """)
  void ordersAsCassandraDoes(String name, String ascending) {
    DataType type = TypeParser.parse(name);
    assertTrue(
        Comparators.isInStrictOrder(
            Stream.of(ascending.split(" ")).map(type::parse).toList(), type));
  }

  @Test
  void staticNamesSortBeforeEveryRow() {
    DataType type = CompositeType.of(Types.UTF8, Types.UTF8);
    Bytes lastStatic = Composites.build(true, List.of(Bytes.utf8("z")), Composites.End.AFTER);
    Bytes firstRow = Composites.build(false, List.of(Bytes.EMPTY), Composites.End.BEFORE);
    assertTrue(Comparators.isInStrictOrder(List.of(Bytes.EMPTY, lastStatic, firstRow), type));
  }

  @ParameterizedTest
  @MethodSource("org.thriftstore.model.types.RandomValues#types")
  void textReadsBackAsTheSameText(DataType type) {
    RandomValues random = new RandomValues(3);
    for (int i = 0; i < 200; i++) {
      Bytes value = random.next(type);
      String text = type.format(value);
      assertEquals(text, type.format(type.parse(text)));
      // A composite's text leaves out the static marker.
      if (!type.shortName().contains("Composite")) {
        assertEquals(0, type.compare(value, type.parse(text)), text);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("org.thriftstore.model.types.RandomValues#types")
  void damagedValuesAreRefusedOrElseUsable(DataType type) {
    RandomValues random = new RandomValues(4);
    for (int i = 0; i < 300; i++) {
      byte[] damaged = random.next(type).toArray();
      if (damaged.length > 0) {
        damaged[i % damaged.length] = random.bytes(1).byteAt(0);
      }
      Bytes value = Bytes.wrap(damaged, 0, Math.max(0, damaged.length - i % 2));
      try {
        type.validate(value);
      } catch (RequestException e) {
        assertEquals(RequestException.Kind.INVALID, e.kind());
        continue;
      }
      assertEquals(0, type.compare(value, value), type.format(value));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          LongType                          | 01               | Expected 8 or 0 byte long (1)
          AsciiType                         | 80               | Invalid byte for ascii: -128
          UTF8Type                          | 61c3             | String didn't validate.
          TimeUUIDType      | 00000000000040000000000000000000 | Invalid version for TimeUUID type.
          CompositeType(UTF8Type)           | 000261           | Not enough bytes to read value of component 0
          CompositeType(UTF8Type)           | 000000000000     | Too many bytes for comparator
          CompositeType(UTF8Type,UTF8Type)  | 000001000000     | Invalid bytes remaining after an end-of-component at component0
          DynamicCompositeType(s=>UTF8Type) | 8078000000       | Cannot find comparator for component 0
          """)
  void refusesABadValueWithTheReason(String name, String hex, String reason) {
    DataType type = TypeParser.parse(name);
    Bytes value = Bytes.fromHex(hex);
    assertEquals(
        reason, assertThrows(RequestException.class, () -> type.validate(value)).getMessage());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          LongType                | 1.5
          BooleanType             | yes
          InetAddressType         | localhost
          TimestampType           | 2013-02-30
          TimestampType           | 2013-02-03+9900
          UUIDType                | 1-2-3-4-5
          AsciiType               | é
          BytesType               | abc
          CompositeType(UTF8Type) | a:b
          DynamicCompositeType    | DynamicCompositeType@
          """)
  void refusesTextThatSpellsNoValue(String name, String text) {
    DataType type = TypeParser.parse(name);
    assertThrows(RequestException.class, () -> type.parse(text));
  }

  @ParameterizedTest
  @CsvSource({
    "2011-02-03 04:05+0000, 1296705900000",
    "2011-02-03T04:05:06.789-01:00, 1296709506789",
    "2011-2-3Z, 1296691200000"
  })
  void readsCassandrasDateForms(String text, long milliseconds) {
    assertEquals(Bytes.ofLong(milliseconds), Types.TIMESTAMP.parse(text));
  }

  @Test
  void aValidatorMayChangeWhereAComparatorMayNot() {
    assertTrue(Types.INTEGER.canReadValuesOf(Types.INT32));
    assertTrue(Types.UUID.canReadValuesOf(new ReversedType(Types.TIME_UUID)));
    assertTrue(Types.TIMESTAMP.canReadValuesOf(Types.DATE));
    assertFalse(Types.TIMESTAMP.canReplace(Types.DATE));
    assertFalse(Types.BYTES.canReplace(Types.LONG));
    assertFalse(Types.LONG.canReadValuesOf(Types.INT32));
  }
}
