package org.thriftstore.protocol.thrift;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.thriftstore.protocol.thrift.Structs.EVERYTHING;
import static org.thriftstore.protocol.thrift.Structs.ONE;
import static org.thriftstore.protocol.thrift.Structs.assertFault;
import static org.thriftstore.protocol.thrift.Structs.assertInvalid;
import static org.thriftstore.protocol.thrift.Structs.deletion;
import static org.thriftstore.protocol.thrift.Structs.names;
import static org.thriftstore.protocol.thrift.Structs.parent;
import static org.thriftstore.protocol.thrift.Structs.path;
import static org.thriftstore.protocol.thrift.Structs.range;
import static org.thriftstore.protocol.thrift.Structs.show;
import static org.thriftstore.protocol.thrift.Structs.showOne;
import static org.thriftstore.protocol.thrift.Structs.standard;
import static org.thriftstore.protocol.thrift.Structs.superTable;
import static org.thriftstore.protocol.thrift.Structs.text;
import static org.thriftstore.protocol.thrift.Structs.texts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.ColumnSlice;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.MultiSliceRequest;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;

class SliceCallsTest extends SharedNodeTest {
  private ModernClient client;

  @BeforeEach
  void fill() {
    client =
        node.withKeyspace(
            standard("Plain"),
            superTable("Super"),
            standard("Backwards").with("comparator_type", "UTF8Type(reversed=true)"),
            standard("Pairs").with("comparator_type", "CompositeType(UTF8Type,UTF8Type)"));
    client.put("Plain", "k", "a=1 b=2 c=3 d=4 e=5", 10);
    client.putSuper("Super", "k", "s", "a=1 b=2 c=3", 10);
    client.putSuper("Super", "k", "t", "x=4", 10);
    client.putSuper("Super", "k", "u", "y=5 zz=6", 10);
  }

  @Test
  void aRangeIncludesBothEndsAndStopsAtItsCount() {
    assertEquals("b=2 c=3 d=4", client.slice("Plain", "k", range("b", "d", false, 9)));
    assertEquals("d=4 c=3", client.slice("Plain", "k", range("d", "", true, 2)));
    assertEquals("", client.slice("Plain", "k", range("", "", false, 0)));
    assertEquals("e=5", client.slice("Plain", "k", range("e", "", false, Integer.MAX_VALUE)));
  }

  @Test
  void namesComeOnceEachInComparatorOrder() {
    assertEquals("a=1 d=4", client.slice("Plain", "k", names("d", "none", "a", "d")));
    assertEquals("", client.slice("Plain", "k", names()));
    assertEquals("s{a=1 b=2 c=3} u{y=5 zz=6}", client.slice("Super", "k", names("u", "s")));
  }

  @Test
  void anEmptyBoundIsOpenUnderAReversedComparator() {
    client.put("Backwards", "k", "a=1 b=2 c=3", 1);
    assertEquals("c=3 b=2", client.slice("Backwards", "k", range("", "b", false, 9)));
    assertEquals("b=2 c=3", client.slice("Backwards", "k", range("b", "", true, 9)));
  }

  @Test
  void aReversedSliceOfSuperColumnsKeepsSubcolumnsInOrder() {
    assertEquals(
        "u{y=5 zz=6} t{x=4} s{a=1 b=2 c=3}", client.slice("Super", "k", range("", "", true, 9)));
    assertEquals("t{x=4}", client.slice("Super", "k", range("t", "", true, 1)));
    assertEquals("c=3 b=2", client.slice(parent("Super", "s"), "k", range("", "", true, 2)));
  }

  @Test
  void aCountSkipsDeletedColumnsAndSuperColumns() {
    client.mutate("Super", "k", deletion("s", null, 11));
    client.mutate("Plain", "k", deletion(null, names("a", "b"), 11));
    assertEquals("t{x=4}", client.slice("Super", "k", range("", "", false, 1)));
    assertEquals("c=3", client.slice("Plain", "k", range("", "", false, 1)));
  }

  @Test
  void countsAreOfWhatTheSliceWouldList() {
    assertEquals(3, count(parent("Super", null), EVERYTHING));
    assertEquals(2, count(parent("Super", "u"), EVERYTHING));
    assertEquals(2, count(parent("Plain", null), range("b", "", false, 2)));
    assertEquals(0, count(parent("Plain", null), range("d", "b", false, 9)));
    assertEquals(5, count(parent("Plain", null), new SlicePredicate(null, null)));
    assertEquals(
        Map.of(text("k"), 1, text("none"), 0),
        client.call(
            new ModernCall.MultigetCount(
                texts("k", "none"), parent("Plain", null), names("a", "z"), ONE)));
  }

  private int count(ColumnParent parent, SlicePredicate predicate) {
    return client.call(new ModernCall.GetCount(text("k"), parent, predicate, ONE));
  }

  @Test
  void getFindsAColumnASubcolumnOrASuperColumn() {
    assertEquals("b=2", get(path("Plain", null, "b")));
    assertEquals("zz=6", get(path("Super", "u", "zz")));
    assertEquals("t{x=4}", get(path("Super", "t", null)));
    assertFault(Fault.NOT_FOUND, () -> get(path("Super", "t", "a")));
  }

  private String get(ColumnPath path) {
    return showOne(client.call(new ModernCall.Get(text("k"), path, ONE)));
  }

  @Test
  void aMultigetAnswersEachDistinctKey() {
    var rows =
        client.call(
            new ModernCall.MultigetSlice(
                texts("k", "none", "k"), parent("Plain", null), names("a"), ONE));
    assertEquals(Set.of(text("k"), text("none")), rows.keySet());
    assertEquals("a=1", show(rows.get(text("k"))));
    assertEquals("", show(rows.get(text("none"))));
  }

  @Test
  void overlappingRangesGiveEachColumnOnce() {
    assertEquals("a=1 b=2 c=3 e=5", multiSlice(false, 9, "e", "", "b", "c", "", "b"));
    assertEquals("e=5 d=4 b=2", multiSlice(true, 3, "b", "a", "", "d"));
    assertEquals("", multiSlice(false, 2));
    assertInvalid("index 1 had start greater", () -> multiSlice(false, 9, "a", "b", "d", "c"));
  }

  private String multiSlice(boolean reversed, int count, String... bounds) {
    List<ColumnSlice> slices = new ArrayList<>();
    for (int i = 0; i < bounds.length; i += 2) {
      slices.add(new ColumnSlice(text(bounds[i]), text(bounds[i + 1])));
    }
    return show(
        client.call(
            new ModernCall.GetMultiSlice(
                new MultiSliceRequest(
                    text("k"), parent("Plain", null), slices, reversed, count, ONE))));
  }

  @Test
  void endOfComponentBoundsSliceOneGroupOfComposites() {
    List<Bytes> names =
        List.of(
            Composites.of(text("meta"), text("z")),
            Composites.of(text("tag")),
            Composites.of(text("tag"), text("a")),
            Composites.of(text("tags"), text("a")));
    client.mutate(
        "Pairs",
        "k",
        names.stream()
            .map(name -> Mutation.of(new Column(name, Bytes.EMPTY, 1)))
            .toArray(Mutation[]::new));
    NameRange tag = Composites.startingWith(false, texts("tag"));
    var found =
        client.call(
            new ModernCall.GetSlice(
                text("k"),
                parent("Pairs", null),
                SlicePredicate.range(tag.start(), tag.end(), false, 9),
                ONE));
    assertEquals(names.subList(1, 3), found.stream().map(ColumnOrSuperColumn::name).toList());
  }

  @Test
  void invalidReadsAreRefusedInTheWordsThatClientsMatch() {
    assertInvalid("unconfigured columnfamily plain", () -> client.row("plain", "k"));
    assertInvalid(
        "range finish must come after start in the order of traversal",
        () -> client.slice("Plain", "k", range("a", "b", true, 1)));
    assertInvalid("non-negative", () -> client.slice("Plain", "k", range("", "", false, -1)));
    assertInvalid("Key may not be empty", () -> client.row("Plain", ""));
    assertInvalid("longer than maximum", () -> client.row("Plain", "k".repeat(65_536)));
    assertInvalid("must not be empty", () -> client.slice("Plain", "k", names("")));
    assertInvalid("both be null", () -> client.slice("Plain", "k", new SlicePredicate(null, null)));
    assertInvalid("standard CF", () -> client.slice(parent("Plain", "s"), "k", EVERYTHING));
    assertInvalid("not optional", () -> get(path("Super", null, "a")));
    assertInvalid("not optional", () -> get(path("Plain", null, null)));
    assertInvalid(
        "only supported for writes",
        () ->
            client.call(
                new ModernCall.Get(text("k"), path("Plain", null, "a"), ConsistencyLevel.ANY)));
    assertInvalid(
        "No keyspace",
        () ->
            node.connect(true).call(new ModernCall.Get(text("k"), path("Plain", null, "a"), ONE)));
  }
}
