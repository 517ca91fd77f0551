package org.thriftstore.model.schema;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.ColumnToCollectionType;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.tuple.UserType;

class CqlTypesTest {
  private static final Map<String, UserType> TYPES =
      UserTypes.resolve(
          "ks",
          List.of(
              new UserTypes.Spelling("A", List.of("b"), List.of("frozen<list<frozen<date2>>>")),
              new UserTypes.Spelling("date2", List.of("c"), List.of("date"))));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          smallint                             | ShortType
          map<time, frozen<set<tinyint>>>      | MapType(TimeType,FrozenType(SetType(ByteType)))
          frozen<list<frozen<set<int>>>>       | FrozenType(ListType(SetType(Int32Type)))
          frozen<tuple<int, frozen<set<int>>>> | TupleType(Int32Type,SetType(Int32Type))
          frozen<"A">                          | UserType(ks,41,62:ListType(UserType(ks,6461746532,63:SimpleDateType)))
          'org.apache.cassandra.db.marshal.LexicalUUIDType' | LexicalUUIDType
          """)
  void cqlAndClassNamesSpellTheSameType(String cql, String className) {
    DataType type = CqlTypes.parse(cql, TYPES);
    assertEquals(className, type.shortName());
    assertEquals(type, TypeParser.parse(className));
    assertEquals(cql, CqlTypes.nameOf(type));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "list<", "list<int>>", "map<int>", "int<int>", "nothing", "set<int;>"})
  void malformedTypesAreRefused(String cql) {
    assertThrows(RequestException.class, () -> CqlTypes.parse(cql, TYPES));
  }

  @Test
  void nestingAndLengthAreLimited() {
    for (String cql : List.of("list<".repeat(20_000), "\"\"".repeat(200_000))) {
      RequestException refusal =
          assertThrows(RequestException.class, () -> CqlTypes.parse(cql, TYPES));
      assertTrue(refusal.getMessage().contains("limit"), refusal.getMessage());
    }
  }

  @Test
  void aTypeCannotHoldItself() {
    var loop = List.of(new UserTypes.Spelling("a", List.of("next"), List.of("frozen<a>")));
    assertThrows(RequestException.class, () -> UserTypes.resolve("ks", loop));
  }

  @Test
  void typesAreListedAfterThoseTheyHold() {
    assertEquals(
        List.of("date2", "A"), Lists.transform(UserTypes.within(TYPES.values()), UserType::name));
  }

  @Test
  void theCatalogKeepsUserTypesAndWhetherAColumnIsFrozen() {
    UserType multiCell = (UserType) CqlTypes.parse("date2", TYPES);
    assertNotEquals(multiCell.frozen(), multiCell);
    Table table =
        Table.builder("ks", "t")
            .comparator(
                CompositeType.of(
                    Types.UTF8, new ColumnToCollectionType(Map.of(Bytes.utf8("m"), multiCell))))
            .columns(
                List.of(
                    DeclaredColumn.regular(Bytes.utf8("m"), multiCell),
                    DeclaredColumn.regular(Bytes.utf8("f"), multiCell.frozen())))
            .build();
    Catalog catalog =
        Catalog.EMPTY.with(new Keyspace("ks", "S", Map.of(), true, Map.of("t", table), TYPES));
    assertEquals(catalog, CatalogCodec.fromJson(CatalogCodec.toJson(catalog)));
  }
}
