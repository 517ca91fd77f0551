package org.thriftstore.tool.transfer.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.thriftstore.cli.Invocation;
import org.thriftstore.embed.EmbeddedThriftstore;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.tool.client.ThriftClient;

class UnitDatasetTest {
  private static final Clock CLOCK = Clock.fixed(Instant.ofEpochMilli(5000), ZoneOffset.ofHours(1));

  private static final String YAML =
      """
      name: Zoo
      columnFamilies:
      - name: Animals
        keyType: UTF8Type
        comparatorType: UTF8Type
        columnsMetadata: [{name: legs, validationClass: IntegerType, indexType: KEYS}]
        rows:
        - key: émeu
          columns:
          - {name: legs, value: 2, timestamp: 7}
          - {name: born, value: date(19700101 010001)}
          - {name: mark, value: 0010}
          - {name: tag, value: aGk=}
          - {name: wild}
      - name: Meals
        type: SUPER
        keyType: CompositeType(LongType(reversed=true),UTF8Type)
        comparatorType: UTF8Type
        subComparatorType: UTF8Type
        defaultColumnValueType: CounterColumnType
        rows:
        - key: "1:a"
          superColumns: [{name: s, columns: [{name: c, value: 3}, {name: c, value: 4}]}]
      """;

  private static final String JSON =
      """
      {"name": "Zoo", "columnFamilies": [
        {"name": "Animals", "keyType": "UTF8Type", "comparatorType": "UTF8Type",
         "columnsMetadata": [{"name": "legs", "validationClass": "IntegerType", "indexType": "KEYS"}],
         "rows": [{"key": "émeu", "columns": [
           {"name": "legs", "value": 2, "timestamp": 7}, {"name": "born", "value": "date(19700101 010001)"},
           {"name": "mark", "value": "0010"}, {"name": "tag", "value": "aGk="}, {"name": "wild"}]}]},
        {"name": "Meals", "type": "SUPER", "keyType": "CompositeType(LongType(reversed=true),UTF8Type)",
         "comparatorType": "UTF8Type", "subComparatorType": "UTF8Type", "defaultColumnValueType": "CounterColumnType",
         "rows": [{"key": "1:a", "superColumns": [{"name": "s", "columns": [{"name": "c", "value": 7}]}]}]}]}""";

  private static final String XML =
      """
      <keyspace xmlns="http://xml.dataset.cassandraunit.org"><name>Zoo</name><columnFamilies>
        <columnFamily><name>Animals</name><keyType>UTF8Type</keyType><comparatorType> UTF8Type </comparatorType>
          <columnMetadata><name>legs</name><validationClass>IntegerType</validationClass><indexType>KEYS</indexType></columnMetadata>
          <row><key>émeu</key>
            <column><name>legs</name><value>2</value><timestamp>7</timestamp></column>
            <column><name>born</name><value>date(19700101 010001)</value></column>
            <column><name>mark</name><value>0010</value></column>
            <column><name>tag</name><value>aGk=</value></column>
            <column><name>wild</name></column></row></columnFamily>
        <columnFamily><name>Meals</name><type>SUPER</type><keyType>CompositeType(LongType(reversed=true),UTF8Type)</keyType>
          <comparatorType>UTF8Type</comparatorType><subComparatorType>UTF8Type</subComparatorType>
          <defaultColumnValueType>CounterColumnType</defaultColumnValueType>
          <row><key>1:a</key><superColumn><name>s</name><column><name>c</name><value>7</value></column></superColumn></row>
        </columnFamily></columnFamilies></keyspace>""";

  static List<String> formats() {
    return List.of(YAML, JSON, XML, "\uFEFF" + JSON.replace("\n", "\r\n"));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void everyFormatGivesTheCellsThatCassandraUnitWrites(String text) {
    UnitDataset dataset = parse(text);
    assertEquals(
        List.of(
            "c3a96d6575 6c656773 00000002 7",
            "c3a96d6575 626f726e 00000000000003e8 5000",
            "c3a96d6575 6d61726b 0010 5000",
            "c3a96d6575 746167 6869 5000",
            "c3a96d6575 77696c64  5000",
            "000800000000000000010000016100 0001730000016300 0000000000000007 5000"),
        dataset.rows().stream()
            .flatMap(row -> row.cells().stream())
            .map(
                it ->
                    "%s %s %s %d"
                        .formatted(
                            it.key().toHex(),
                            it.cell().name().toHex(),
                            it.cell().value().toHex(),
                            it.cell().timestamp()))
            .toList());
    assertEquals(
        "legs", dataset.keyspace().tables().get("Animals").columns().get(0).index().name());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "value: 0010 | value: xyz | Zoo.txt, column family Animals, row émeu, column mark: value is \"xyz\"",
        "value: 0010 | valeu: 0010 | valeu is none of",
        "value: 3 | value: long(3) | a counter takes only a number",
        "1:a | 1 | needs 2 parts",
        "type: SUPER | type: STANDARD | superColumns is none of",
        "name: Meals | name: Animals | defined twice"
      })
  void refusesWhatItCannotRead(String right, String wrong, String words) {
    String message =
        assertThrows(OperatorException.class, () -> parse(YAML.replace(right, wrong))).getMessage();
    assertTrue(message.contains(words), message);
  }

  @Test
  void theEmbeddingApiReplacesTheKeyspaceAndAnImportCountsNothingTwice(@TempDir Path directory)
      throws IOException {
    Path file = Files.writeString(directory.resolve("zoo.json"), JSON);
    assertTrue(UnitDataset.isIn(file));
    assertFalse(
        UnitDataset.isIn(
            Files.writeString(directory.resolve("export.jsonl"), "{\"name\":\"columnFamilies\"}")));
    try (EmbeddedThriftstore server =
            EmbeddedThriftstore.builder()
                .statements("create keyspace Zoo; use Zoo; create column family Old;")
                .dataset(file)
                .start();
        ThriftClient client =
            ThriftClient.open(new InetSocketAddress(server.host(), server.port()))) {
      assertEquals(0, Invocation.of("import", "--to", server.hostAndPort(), file).status());
      client.call(new ModernCall.SetKeyspace("Zoo"));
      assertEquals(
          List.of("Animals", "Meals"),
          Lists.transform(
              client.call(new ModernCall.DescribeKeyspace("Zoo")).cfDefs(), CfDef::name));
      ColumnPath counter = new ColumnPath("Meals", Bytes.utf8("s"), Bytes.utf8("c"));
      assertEquals(
          7,
          client
              .call(
                  new ModernCall.Get(
                      Composites.of(Bytes.ofLong(1), Bytes.utf8("a")),
                      counter,
                      ConsistencyLevel.ONE))
              .counterColumn()
              .value());
    }
  }

  private static UnitDataset parse(String text) {
    return UnitDataset.parse("Zoo.txt", text.getBytes(UTF_8), CLOCK);
  }
}
