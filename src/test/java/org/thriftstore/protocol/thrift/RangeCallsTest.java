package org.thriftstore.protocol.thrift;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.protocol.thrift.Structs.ONE;
import static org.thriftstore.protocol.thrift.Structs.assertInvalid;
import static org.thriftstore.protocol.thrift.Structs.columns;
import static org.thriftstore.protocol.thrift.Structs.deletion;
import static org.thriftstore.protocol.thrift.Structs.indexed;
import static org.thriftstore.protocol.thrift.Structs.keys;
import static org.thriftstore.protocol.thrift.Structs.names;
import static org.thriftstore.protocol.thrift.Structs.parent;
import static org.thriftstore.protocol.thrift.Structs.showRows;
import static org.thriftstore.protocol.thrift.Structs.standard;
import static org.thriftstore.protocol.thrift.Structs.text;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfSplit;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.IndexClause;
import org.thriftstore.protocol.thrift.wire.struct.IndexExpression;
import org.thriftstore.protocol.thrift.wire.struct.IndexOperator;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;

class RangeCallsTest extends SharedNodeTest {
  private ModernClient client;

  @BeforeEach
  void fill() {
    client =
        node.withKeyspace(
            standard("Rows"),
            standard("People").with("column_metadata", List.of(indexed("city", "UTF8Type"))));
    for (String key : List.of("a", "b", "c", "d")) {
      client.put("Rows", key, "x=1 y=2", 1);
    }
    client.put("People", "ann", "city=oslo rank=1", 1);
    client.put("People", "bob", "city=rome rank=2", 1);
    client.put("People", "cy", "city=oslo rank=3", 1);
    client.put("People", "di", "city=oslo", 1);
  }

  private static String token(String key) {
    return text(key).toHex();
  }

  private String keysIn(KeyRange range) {
    return client.scan("Rows", range, names()).replace("[]", "");
  }

  @Test
  void keysBoundARangeInclusively() {
    assertEquals("b c", keysIn(keys("b", "c", 9)));
    assertEquals("b", keysIn(keys("b", "b", 9)));
    assertEquals("a b c", keysIn(keys("", "", 3)));
    assertEquals("b c", keysIn(new KeyRange(text("b"), null, null, token("c"), 9, null)));
  }

  @Test
  void aTokenRangeExcludesItsStartAndWraps() {
    assertEquals("b c", keysIn(KeyRange.tokens(token("a"), token("c"), 9)));
    assertEquals("d a", keysIn(KeyRange.tokens(token("c"), token("a"), 9)));
    assertEquals("c d a b", keysIn(KeyRange.tokens(token("b"), token("b"), 9)));
    assertEquals("c d a", keysIn(KeyRange.tokens(token("b"), token("b"), 3)));
    assertEquals("c d", keysIn(KeyRange.tokens(token("b"), "", 9)));
  }

  @Test
  void invalidRangesAreRefused() {
    assertInvalid("must sort before", () -> keysIn(keys("c", "b", 9)));
    assertInvalid("must be positive", () -> keysIn(keys("", "", 0)));
    assertInvalid(
        "two keys or two tokens",
        () -> keysIn(new KeyRange(null, text("b"), token("a"), null, 9, null)));
  }

  @Test
  void aDeletedRowIsListedWithoutColumnsAndCounted() {
    client.mutate("Rows", "a", deletion(null, null, 2));
    assertEquals("a[] b[x=1]", client.scan("Rows", keys("", "", 2), names("x")));
  }

  @Test
  void aPageCountsColumnsAndResumesOnlyInItsStartRow() {
    assertEquals("b[y=2] c[x=1 y=2] d[x=1]", page(keys("b", "", 4)));
    assertEquals("c[x=1 y=2]", page(keys("bb", "", 2)));
  }

  private String page(KeyRange range) {
    return showRows(client.call(new ModernCall.GetPagedSlice("Rows", range, text("y"), ONE)));
  }

  private static IndexExpression where(String column, IndexOperator operator, String value) {
    return new IndexExpression(text(column), operator, text(value));
  }

  private String find(String startKey, int count, IndexExpression... expressions) {
    IndexClause clause = new IndexClause(List.of(expressions), text(startKey), count);
    return showRows(
        client.call(
            new ModernCall.GetIndexedSlices(parent("People", null), clause, names("rank"), ONE)));
  }

  @Test
  void anIndexFindsRowsAndOtherExpressionsNarrowThem() {
    IndexExpression oslo = where("city", IndexOperator.EQ, "oslo");
    assertEquals("ann[rank=1] cy[rank=3] di[]", find("", 9, oslo));
    assertEquals("cy[rank=3]", find("b", 1, oslo));
    assertEquals("cy[rank=3]", find("", 9, where("rank", IndexOperator.GT, "1"), oslo));
    assertInvalid("No indexed columns", () -> find("", 9, where("city", IndexOperator.GTE, "a")));
  }

  @Test
  void anIndexFollowsOverwritesDeletionsAndExpiry() {
    client.put("People", "ann", "city=rome", 2);
    client.mutate("People", "bob", deletion(null, null, 2));
    client.mutate("People", "cy", Mutation.of(new Column(text("city"), text("rome"), 2L, 5)));
    assertEquals("ann[rank=1] cy[rank=3]", find("", 9, where("city", IndexOperator.EQ, "rome")));
    node.advance(Duration.ofSeconds(5));
    assertEquals("ann[rank=1]", find("", 9, where("city", IndexOperator.EQ, "rome")));
    assertEquals("di[]", find("", 9, where("city", IndexOperator.EQ, "oslo")));
  }

  @Test
  void anAddedIndexCoversExistingRows() {
    List<ColumnDef> both = List.of(indexed("city", "UTF8Type"), indexed("rank", "UTF8Type"));
    client.call(
        new ModernCall.SystemUpdateColumnFamily(
            client.describe("People").with("column_metadata", both)));
    assertEquals("bob[rank=2]", find("", 9, where("rank", IndexOperator.EQ, "2")));
  }

  @Test
  void aValueFromBeforeItsValidatorMatchesNothing() {
    List<ColumnDef> numeric = List.of(indexed("rank", "LongType"));
    client.call(
        new ModernCall.SystemUpdateColumnFamily(
            client.describe("People").with("column_metadata", numeric)));
    client.put("People", "di", "rank=00000001", 2);
    assertEquals("di[rank=00000001]", find("", 9, where("rank", IndexOperator.EQ, "00000001")));
    assertEquals("di[]", filter(where("rank", IndexOperator.LTE, "99999999")));
  }

  @Test
  void aRowFilterNeedsNoIndex() {
    assertEquals("ann[] bob[]", filter(where("rank", IndexOperator.LT, "3")));
  }

  private String filter(IndexExpression expression) {
    return client.scan(
        "People",
        new KeyRange(Bytes.EMPTY, Bytes.EMPTY, null, null, 9, List.of(expression)),
        names());
  }

  @Test
  void anIndexedReadSpansManyBatches() {
    for (int i = 100; i < 500; i++) {
      client.put("People", "p" + i, "city=york rank=" + i % 2, 1);
    }
    String found =
        find(
            "", 150, where("city", IndexOperator.EQ, "york"), where("rank", IndexOperator.EQ, "1"));
    assertEquals(
        IntStream.range(0, 150)
            .mapToObj(i -> "p" + (101 + 2 * i) + "[rank=1]")
            .collect(Collectors.joining(" ")),
        found);
  }

  @Test
  void splitsTileTheirRangeWithEqualNumbersOfRows() {
    assertEquals(
        List.of(new CfSplit(token("b"), token("a"), 3), new CfSplit(token("a"), token("b"), 1)),
        client.call(new ModernCall.DescribeSplitsEx("Rows", token("b"), token("b"), 3)));
    assertEquals(
        List.of("", token("b"), token("d")),
        client.call(new ModernCall.DescribeSplits("Rows", "", token("d"), 2)));
    assertEquals(
        List.of(token("x"), token("y")),
        client.call(new ModernCall.DescribeSplits("Rows", token("x"), token("y"), 2)));
    assertInvalid(
        "must be positive", () -> client.call(new ModernCall.DescribeSplits("Rows", "", "", 0)));
  }

  @Test
  void tooManySplitsAreJoinedAndStillCoverEveryRow() {
    Map<Bytes, Map<String, List<Mutation>>> batch = new HashMap<>();
    for (int i = 0; i < 20_000; i++) {
      batch.put(Bytes.ofInt(i), Map.of("Rows", List.of(Mutation.of(columns("x=1", 1).get(0)))));
    }
    client.call(new ModernCall.BatchMutate(batch, ONE));
    List<CfSplit> splits = client.call(new ModernCall.DescribeSplitsEx("Rows", "", "", 1));
    assertEquals(10_002, splits.size());
    assertTrue(splits.stream().allMatch(split -> split.rowCount() == 2));
  }
}
