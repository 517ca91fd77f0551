package org.thriftstore.server.config;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.server.config.Samples.assertRefused;
import static org.thriftstore.server.config.Samples.read;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;

class KeyspaceReaderTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "<Storage><Keyspaces><Keyspace Name='Blog'>%s</Keyspace></Keyspaces></Storage>",
        "<storage><KEYSPACES><keyspace NAME=' Blog '>%s</keyspace></KEYSPACES></storage>",
        "<Storage><Keyspaces/><Keyspaces><Keyspace Name='Blog'>%s</Keyspace></Keyspaces></Storage>",
        "<Storage><Tables><Table Name='Blog'>%s</Table></Tables></Storage>",
        "<Keyspaces><Keyspace Name='Blog'>%s text</Keyspace></Keyspaces>",
        "<Keyspace Name='Blog' xmlns='urn:example'>%s</Keyspace>"
      })
  void findsKeyspacesWhereverRealFilesPutThem(String frame) {
    Configuration file =
        read(frame.formatted("<ColumnFamily Name='Posts' CompareWith='LongType'/>"));
    Table posts = file.keyspaces().get(0).tables().get("Posts");
    assertEquals("Blog.Posts", posts.qualifiedName());
    assertEquals(Types.LONG, posts.comparator());
    assertEquals(List.of(), file.unused());
  }

  @Test
  void aSuperColumnFamilyComparesBothNamesAndDefaultsToBytes() {
    Table table = table("<ColumnFamily name='T' columntype='SUPER' compare_with='UTF8Type'/>");
    assertEquals(Layout.SUPER, table.layout());
    assertEquals(CompositeType.of(Types.UTF8, Types.BYTES), table.comparator());
  }

  @Test
  void readsValidatorsColumnsAndIndexes() {
    Table table =
        table(
            """
            <ColumnFamily Name='T' CompareWith='LongType' KeyValidationClass='UUIDType'
                DefaultValidationClass='UTF8Type' DefaultTimeToLive='60'>
              <Comment>costs ${price}</Comment>
              <ColumnMetadata><Column Name='7' IndexType='keys' IndexName='sevens'/></ColumnMetadata>
            </ColumnFamily>""");
    assertEquals(Types.UUID, table.keyType());
    assertEquals(60, table.defaultTtlSeconds());
    assertEquals("costs ${price}", table.option(TableOption.COMMENT));
    IndexDefinition index = new IndexDefinition("sevens", IndexDefinition.Kind.KEYS, null);
    assertEquals(
        List.of(DeclaredColumn.regular(Bytes.ofLong(7), Types.UTF8).withIndex(index)),
        table.columns());
  }

  @Test
  void theNameOfABytesColumnIsTextEvenWhenItLooksLikeHex() {
    Table table = table("<ColumnFamily Name='T'><Column Name='face'/></ColumnFamily>");
    assertEquals(Bytes.utf8("face"), table.columns().get(0).name());
  }

  @Test
  void settingsAtTheTopApplyWhereNothingNearerIsSet() {
    List<Keyspace> keyspaces =
        Samples.settings(
                """
                <Keyspaces>
                  <Keyspace Name='A'><ColumnFamily Name='T'/></Keyspace>
                  <Keyspace Name='B'>
                    <ColumnFamily Name='T' GCGraceSeconds='0'/><ReplicationFactor>2</ReplicationFactor>
                  </Keyspace>
                </Keyspaces>
                <ReplicationFactor>5</ReplicationFactor><GCGraceSeconds>99</GCGraceSeconds>""")
            .keyspaces();
    assertEquals(Map.of("replication_factor", "5"), keyspaces.get(0).strategyOptions());
    assertEquals(Map.of("replication_factor", "2"), keyspaces.get(1).strategyOptions());
    assertEquals(99, keyspaces.get(0).tables().get("T").gcGraceSeconds());
    assertEquals(0, keyspaces.get(1).tables().get("T").gcGraceSeconds());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <ColumnFamily Name='T' CompareWith='org.acme.MoneyType'/>   | org.acme.MoneyType
          <ColumnFamily Name='T' CompareWith='CounterColumnType'/>    | not a valid comparator
          <ColumnFamily Name='T'/><ColumnFamily Name='T'/>            | T is already defined on line 2
          <ColumnFamily CompareWith='LongType'/>                      | has no Name
          <ColumnFamily Name='T' ColumnType='Supper'/>                | Standard or Super
          <ColumnFamily Name='T' CompareSubcolumnsWith='LongType'/>   | ColumnType to Super
          <ColumnFamily Name='T' ColumnSort='Time'/>                  | ColumnSort
          <ColumnFamily Name='T' ClockType='IncrementCounter'/>       | CounterColumnType
          <ColumnFamily Name='T' CompareWiht='LongType'/>             | looks like CompareWith
          <ColumnFamily Name='T' Comparator='LongType'/>              | looks like CompareWith
          <ColumnFamily Name='T' ColumType='Super'/>                  | looks like ColumnType
          <ColumnFamily Name='T' CompareSubcolumnWith='LongType'/>    | looks like CompareSubcolumnsWith
          <ColumnFamilly Name='T'/>                                   | looks like ColumnFamily
          <ColumnFamily Name='T' CompareWith='LongType' comparewith='UTF8Type'/> | another value
          <Partitioner>OrderPreservingPartitioner</Partitioner>       | does not belong in Keyspace
          <ColumnFamily Name='T' CompareWith='LongType'><Column Name='x'/></ColumnFamily> | LongType
          <ColumnFamily Name='T'><Column Name='x'/><Column Name='x'/></ColumnFamily> | declared twice
          <ColumnFamily Name='T' ColumnType='Super'><Column Name='x' IndexType='KEYS'/></ColumnFamily> | super column
          """)
  void refusesWhatItWouldHaveToGuess(String family, String words) {
    assertRefused(keyspace(family), 2, words);
  }

  @Test
  void aRefusalNamesTheLineOfTheAttribute() {
    assertRefused(
        keyspace("<ColumnFamily Name='T'\n CompareWith='Nope'\n RowsCached='1'/>"), 3, "Nope");
  }

  @Test
  void theSystemKeyspaceCannotBeDeclared() {
    assertRefused("<Keyspace Name='System'/>", 1, "reserved");
  }

  @Test
  void aFileWithoutKeyspacesLeavesTheSchemaToClients() {
    assertTrue(read("<Storage/>").keyspaces().isEmpty());
  }

  private static String keyspace(String tables) {
    return "<Keyspace Name='K'>\n" + tables + "\n</Keyspace>";
  }

  private static Table table(String family) {
    return read(keyspace(family)).keyspaces().get(0).tables().get("T");
  }
}
