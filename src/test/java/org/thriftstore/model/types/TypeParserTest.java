package org.thriftstore.model.types;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.composite.CompositeType;

class TypeParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                             | BytesType
          org.apache.cassandra.db.marshal.LongType       | LongType
          LongType(reversed=true)                        | ReversedType(LongType)
          LongType(reversed)                             | ReversedType(LongType)
          LongType( reversed = false )                   | LongType
          CompositeType( UTF8Type , LongType, ))         | CompositeType(UTF8Type,LongType)
          DynamicCompositeType(b=>BytesType,q=>LongType) | DynamicCompositeType(q=>LongType,b=>BytesType)
          """)
  void readsWhatCassandraReads(String text, String shortName) {
    assertEquals(shortName, TypeParser.parse(text).shortName());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          java.lang.String                   | there is no type 'java.lang.String'
          longtype                           | there is no type 'longtype'
          CompositeType                      | at least one component
          CompositeType(LongType             | expected ')' at character 23
          ReversedType(LongType,LongType)    | takes one type, not 2
          DynamicCompositeType(ab=>LongType) | a single character
          LongType, UTF8Type                 | unexpected text at character 9
          """)
  void refusesABadNameWithTheReason(String text, String reason) {
    assertRefused(text, reason);
  }

  @Test
  void limitsDepthAndLength() {
    String deep = "ReversedType(".repeat(40) + "LongType" + ")".repeat(40);
    assertRefused(deep, "deeper than the limit of 32");
    assertEquals(deep, TypeParser.parse(deep, 40).shortName());
    assertRefused("CompositeType(" + "LongType,".repeat(100_000) + ")", "longer than the limit");
  }

  @Test
  void aStoredNameIsReadWhateverItsLength() {
    DataType wide = new CompositeType(Collections.nCopies(10_000, Types.LONG));
    assertEquals(wide, TypeParser.parseStored(wide.className()));
  }

  @Test
  void aFuzzedNameIsRefusedOrReadsBackFromItsFullName() {
    List<String> seeds = RandomValues.types().stream().map(DataType::shortName).toList();
    List<String> pieces =
        List.of("", "(", ")", ",", "=>", "=", ":", " ", "é", "a", "CompositeType(", "(reversed)");
    Random random = new Random(5);
    int accepted = 0;
    for (int i = 0; i < 20_000; i++) {
      StringBuilder text = new StringBuilder(seeds.get(random.nextInt(seeds.size())));
      for (int edits = random.nextInt(3); edits >= 0; edits--) {
        int at = random.nextInt(text.length() + 1);
        text.replace(at, at + random.nextInt(3), pieces.get(random.nextInt(pieces.size())));
      }
      DataType type;
      try {
        type = TypeParser.parse(text.toString());
      } catch (RequestException e) {
        assertEquals(RequestException.Kind.CONFIGURATION, e.kind());
        continue;
      }
      assertEquals(type.shortName(), TypeParser.parse(type.className()).shortName());
      accepted++;
    }
    assertTrue(accepted > 100);
  }

  private static void assertRefused(String text, String reason) {
    String message =
        assertThrows(RequestException.class, () -> TypeParser.parse(text)).getMessage();
    assertTrue(message.contains(reason), message);
  }
}
