package org.thriftstore.protocol.thrift.wire.codec;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.call.None;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.CounterSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.SuperColumn;

class StructCodecTest {
  private static final Bytes NAME = Bytes.utf8("name");

  private static <T> T decode(Class<T> type, Generation generation, String hex) {
    return StructCodec.of(type, generation)
        .read(new WireReader(Bytes.fromHex(hex.replace(" ", ""))));
  }

  @Test
  void unknownAndMistypedFieldsAreSkipped() {
    String unknownMap = "0d0063 0b0f 00000001 00000001 61 0c 00000001 0200010100";
    String mistypedValue = "080002 00000007";
    assertEquals(
        new Column(NAME, null, null, null),
        decode(
            Column.class,
            Generation.MODERN,
            unknownMap + "06ffff0001 0b0001 00000004 6e616d65" + mistypedValue + "00"));
  }

  @Test
  void aClassicColumnNeedsItsValueAndKnowsNoTimeToLive() {
    assertEquals(
        "Required field 'value' was not present in Column",
        assertThrows(
                MalformedMessageException.class,
                () -> decode(Column.class, Generation.CLASSIC, "0b0001 00000000 00"))
            .getMessage());
    assertEquals(
        new Column(Bytes.EMPTY, Bytes.EMPTY, 5),
        decode(
            Column.class,
            Generation.CLASSIC,
            "0b0001 00000000 0b0002 00000000 0a0003 0000000000000005 080004 00000009 00"));
  }

  @Test
  void aMissingConsistencyLevelIsOneAndAnUnknownOneIsRefused() {
    String emptyBatch = "0d0001 0b0d 00000000";
    assertEquals(
        ConsistencyLevel.ONE,
        decode(ModernCall.BatchMutate.class, Generation.MODERN, emptyBatch + "00")
            .consistencyLevel());
    assertEquals(
        "Required field 'consistency_level' was not present in batch_mutate, or has an unknown value",
        assertThrows(
                MalformedMessageException.class,
                () ->
                    decode(
                        ModernCall.BatchMutate.class,
                        Generation.MODERN,
                        emptyBatch + "080002 00000000 00"))
            .getMessage());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0f0001 0b 7fffffff 00",
        "0f0001 0b ffffffff 00",
        "0f0001 0b 00000001 7fffffff",
        "0f0001 08 00000001 00000000 00",
        "630009"
      })
  void falseLengthsAndTypesAreRefused(String hex) {
    assertThrows(
        MalformedMessageException.class,
        () -> decode(SlicePredicate.class, Generation.MODERN, hex));
  }

  @Test
  void aDefinitionIsChangedByTheNamesOfItsFields() {
    CfDef definition =
        CfDef.of("Space", "Family").with("gc_grace_seconds", 5).with("comparator_type", "LongType");
    assertEquals(5, definition.gcGraceSeconds());
    assertEquals("BytesType", definition.with("comparator_type", null).comparatorType());
    assertThrows(IllegalArgumentException.class, () -> definition.with("gc_grace", 5));
    assertThrows(IllegalArgumentException.class, () -> definition.with("gc_grace_seconds", "5"));
  }

  @Test
  void aBatchOfCellsEncodesAsItsCallDoes() {
    Map<Bytes, Map<String, List<Mutation>>> batch =
        Map.of(
            NAME,
            Map.of(
                "Family",
                List.of(
                    Mutation.of(new Column(NAME, NAME, 0)),
                    Mutation.of(new Column(NAME, NAME, 1)))));
    for (Call<None> call :
        List.of(
            new ModernCall.BatchMutate(batch, ConsistencyLevel.ONE),
            new ClassicCall.BatchMutate("Space", batch, ConsistencyLevel.ONE))) {
      WireWriter out = new WireWriter(1);
      BatchEncoding.writeArguments(
          out,
          call instanceof ClassicCall<?> ? "Space" : null,
          NAME,
          "Family",
          2,
          i -> new Cell(NAME, NAME, i));
      assertEquals(call, call.type().readArguments(new WireReader(out.view())));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void cellsEncodeAsTheirStructsDo(boolean counter) {
    Cell cell = new Cell(Bytes.EMPTY, Bytes.ofLong(7), 3, 60, 1000);
    WireWriter out = new WireWriter(1);
    int row = ColumnEncoding.beginRow(out, NAME);
    ColumnEncoding.wrappedColumn(out, NAME, cell, counter);
    int group = ColumnEncoding.beginSuperColumn(out, NAME, counter);
    ColumnEncoding.column(out, NAME, cell, counter);
    ColumnEncoding.endSuperColumn(out, group, 1);
    ColumnEncoding.endRow(out, row, 2);

    Column column = new Column(NAME, cell.value(), 3L, 60);
    CounterColumn total = new CounterColumn(NAME, 7);
    List<ColumnOrSuperColumn> expected =
        counter
            ? List.of(
                ColumnOrSuperColumn.of(total),
                ColumnOrSuperColumn.of(new CounterSuperColumn(NAME, List.of(total))))
            : List.of(
                ColumnOrSuperColumn.of(column),
                ColumnOrSuperColumn.of(new SuperColumn(NAME, List.of(column))));
    assertEquals(
        new KeySlice(NAME, expected),
        StructCodec.of(KeySlice.class).read(new WireReader(out.view())));
  }
}
