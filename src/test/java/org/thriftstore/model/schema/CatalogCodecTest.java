package org.thriftstore.model.schema;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.Types;

class CatalogCodecTest {
  private static final String SAVED =
      """
      {"keyspaces":[{"name":"Shop","strategy":"a.Strategy","strategyOptions":{"east":"2"},\
      "durableWrites":false,"tables":[{"id":"00000000-0000-0001-0000-000000000002",\
      "keyspace":"Shop","name":"Users","layout":"FLAT",\
      "keyType":"org.apache.cassandra.db.marshal.LongType",\
      "comparator":"org.apache.cassandra.db.marshal.BytesType",\
      "defaultValueType":"org.apache.cassandra.db.marshal.UTF8Type",\
      "columns":[{"name":"ff00","type":"org.apache.cassandra.db.marshal.Int32Type",\
      "role":"REGULAR","position":0,"index":{"name":"i","kind":"KEYS","options":{"a":"b"}}}],\
      "gcGraceSeconds":5,"defaultTtlSeconds":6,"options":{"comment":"é"},\
      "droppedColumns":{"78":9007199254740993}}]}],"configured":[]}""";

  private final Keyspace keyspace =
      new Keyspace("Shop", "a.Strategy", Map.of("east", "2"), false, Map.of())
          .with(
              Table.builder("Shop", "Users")
                  .id(new UUID(1, 2))
                  .layout(Layout.FLAT)
                  .keyType(Types.LONG)
                  .defaultValueType(Types.UTF8)
                  .columns(
                      List.of(
                          DeclaredColumn.regular(Bytes.fromHex("ff00"), Types.INT32)
                              .withIndex(
                                  new IndexDefinition(
                                      "i", IndexDefinition.Kind.KEYS, Map.of("a", "b")))))
                  .gcGraceSeconds(5)
                  .defaultTtlSeconds(6)
                  .option(TableOption.COMMENT, "é")
                  .droppedColumn(Bytes.utf8("x"), 9_007_199_254_740_993L)
                  .build());

  @Test
  void theDiskFormatStaysAsItIs() {
    assertEquals(SAVED, CatalogCodec.toJson(Catalog.EMPTY.with(keyspace)));
    assertEquals(Catalog.EMPTY.with(keyspace), CatalogCodec.fromJson(SAVED));
  }

  @Test
  void theFilesLastDefinitionsAreKept() {
    Catalog catalog = new Catalog(Map.of(), Map.of("Shop", keyspace), "3.11.19");
    assertEquals(catalog, CatalogCodec.fromJson(CatalogCodec.toJson(catalog)));
  }

  @Test
  void aMissingFieldIsNamed() {
    RuntimeException thrown =
        assertThrows(
            RuntimeException.class, () -> CatalogCodec.fromJson(SAVED.replace("layout", "shape")));
    assertTrue(thrown.getMessage().contains("layout"), thrown.getMessage());
  }
}
