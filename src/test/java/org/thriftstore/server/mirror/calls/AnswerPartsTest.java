package org.thriftstore.server.mirror.calls;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;

class AnswerPartsTest {
  private static ColumnOrSuperColumn column(String name, Integer ttl) {
    return ColumnOrSuperColumn.of(new Column(Bytes.utf8(name), Bytes.EMPTY, 1L, ttl));
  }

  private static KeySlice row(String key, ColumnOrSuperColumn... columns) {
    return new KeySlice(Bytes.utf8(key), List.of(columns));
  }

  private static Bytes difference(Object old, Object ours) {
    return new AnswerParts(old).firstDifference(new AnswerParts(ours), false);
  }

  @Test
  void aDeletedRowThatOneSideListsIsNoDifference() {
    KeySlice a = row("a", column("x", null));
    assertNull(difference(List.of(row("ghost"), a), List.of(a, row("b", column("x", null)))));
  }

  @Test
  void aColumnThatExpiresBetweenTheReadsIsNoDifference() {
    assertNull(
        difference(
            List.of(column("a", 5), column("b", null)),
            List.of(column("b", null), column("c", null))));
    assertNull(difference(column("a", 5), null));
  }

  @Test
  void aMissingRowOrColumnIsNamed() {
    KeySlice a = row("a", column("x", null));
    assertEquals(Bytes.utf8("b"), difference(List.of(a), List.of(row("b", column("x", null)), a)));
    assertEquals(a.key(), difference(List.of(a), List.of(row("a", column("x", 5)))));
    assertEquals(Bytes.EMPTY, difference(column("a", null), null));
    assertEquals(Bytes.EMPTY, difference(2, 3));
  }
}
