package org.thriftstore.legacy.merge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.legacy.encoding.OpenFile;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.legacy.stream.PieceSource;
import org.thriftstore.legacy.stream.PieceStream;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowPieces;
import org.thriftstore.legacy.stream.RowStream;
import org.thriftstore.legacy.stream.Shards;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;

class MergeTest {
  private static final long NOW = 10_000;
  private static final int GRACE = 1000;
  private static final int NAMES = 12;
  private static final Bytes KEY = Bytes.utf8("k");
  private static final Table LONGS =
      Table.builder("ks", "t").comparator(Types.LONG).gcGraceSeconds(GRACE).build();
  private static final Table COUNTERS = LONGS.toBuilder().defaultValueType(Types.COUNTER).build();

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 30, 450})
  void randomSourcesInAnyOrderGiveWhatAPlainModelGives(int sourceCount) throws IOException {
    OldTable table = old(LONGS, ReleaseLine.V2_1);
    for (int seed = 0; seed < 600 / sourceCount; seed++) {
      Random random = new Random(seed);
      List<RowPieces> all = new ArrayList<>();
      List<List<PieceSource>> replicas = List.of(new ArrayList<>(), new ArrayList<>());
      try (RowSorter log = new RowSorter(scratch, 4000)) {
        for (int i = 0; i < sourceCount; i++) {
          List<RowPieces> rows = randomRows(table, random, 3 + sourceCount);
          all.addAll(rows);
          if (random.nextInt(8) == 0) {
            rows.forEach(row -> log.add(table, row));
          } else {
            replicas.get(random.nextInt(2)).add(new ListedRows(rows));
          }
        }
        replicas.get(0).addAll(log.sources(table));
        AtomicLong progress = new AtomicLong();
        try (RowStream rows = new Merge(table, scratch, NOW, progress::addAndGet).rows(replicas)) {
          assertEquals(modelOf(all), statesOf(rows), "seed " + seed);
        }
        assertEquals(
            replicas.stream().flatMap(List::stream).mapToLong(PieceSource::sizeBytes).sum(),
            progress.get());
      }
      assertEquals(List.of(), OpenFile.list(scratch));
    }
  }

  @Test
  void aRangeThatIsRepeatedWhileOpenNeedsNoSort() {
    Piece range = range(1, 9, 5);
    List<Piece> pieces = List.of(range, value(2, 7), value(3, 4), range, value(4, 7));
    try (PieceStream stream = source(old(LONGS, ReleaseLine.V2_0), pieces).open(bytes -> {})) {
      assertTrue(OrderCheck.isOrdered(stream, new AtomOrder(Types.LONG)));
    }
    assertEquals(
        List.of(
            boundary(1, false, 5),
            value(2, 7),
            value(4, 7),
            new Atom.Boundary(Bytes.ofLong(9), true, DeletionTime.NONE)),
        merge(old(LONGS, ReleaseLine.V2_0), List.of(List.of(pieces))));
  }

  @Test
  void aRangeInsideBoundariesGivesWayToThemWhenItEnds() {
    Atom end = new Atom.Boundary(Bytes.ofLong(9), true, DeletionTime.NONE);
    List<Piece> pieces =
        List.of(boundary(1, false, 5), range(2, 3, 8), value(4, 5), value(5, 6), end);
    assertEquals(
        List.of(
            boundary(1, false, 5), boundary(2, false, 8), boundary(3, true, 5), value(5, 6), end),
        merge(old(LONGS, ReleaseLine.V3), List.of(List.of(pieces))));
  }

  @Test
  void aNodesOwnDifferencesAddUpAndAReplicasCopyOfThemDoesNot() {
    List<List<Piece>> leader =
        List.of(
            counter(1, shard("a", 1, 10, Shards.Scope.LOCAL)),
            counter(
                2, shard("a", 2, 5, Shards.Scope.LOCAL), shard("b", 1, 100, Shards.Scope.REMOTE)));
    List<List<Piece>> other =
        List.of(
            counter(
                1, shard("a", 1, 10, Shards.Scope.REMOTE), shard("b", 2, 300, Shards.Scope.LOCAL)));
    assertEquals(115, total(ReleaseLine.V1_2, List.of(leader)));
    assertEquals(315, total(ReleaseLine.V1_2, List.of(leader, other)));
  }

  @Test
  void aGlobalShardOutranksTheDifferencesThatItWasMadeFrom() {
    List<Piece> before = counter(1, shard("a", 7, 70, Shards.Scope.LOCAL));
    assertEquals(
        72,
        total(
            ReleaseLine.V2_1,
            List.of(
                List.of(
                    before,
                    counter(2, shard("a", 8, 71, Shards.Scope.GLOBAL)),
                    counter(3, shard("a", 9, 72, Shards.Scope.GLOBAL))))));
  }

  @Test
  void aDeletedCounterStartsAgainOnlyBefore21() {
    List<List<Piece>> files =
        List.of(
            counter(9, shard("a", 1, 3, Shards.Scope.LOCAL)),
            counter(1, shard("a", 1, 40, Shards.Scope.LOCAL)),
            List.of(new Atom.Tombstone(Bytes.ofLong(1), 5, NOW)));
    assertEquals(3, total(ReleaseLine.V2_0, List.of(files)));
    assertInstanceOf(
        Atom.Tombstone.class, merge(old(COUNTERS, ReleaseLine.V2_1), List.of(files)).get(0));
  }

  @Test
  void aContextSaysWhichOfItsShardsAreLocalOrGlobal() {
    String shards =
        "0a".repeat(16)
            + "%016x%016x".formatted(1, 2)
            + "0b".repeat(16)
            + "%016x%016x".formatted(3, 4);
    Function<String, List<Shards.Scope>> scopes =
        head ->
            Shards.parse(Bytes.fromHex(head + shards)).parts().stream()
                .map(Shards.Shard::scope)
                .toList();
    assertEquals(List.of(Shards.Scope.REMOTE, Shards.Scope.LOCAL), scopes.apply("00010001"));
    assertEquals(List.of(Shards.Scope.GLOBAL, Shards.Scope.LOCAL), scopes.apply("000280000001"));
    assertEquals(List.of(Shards.Scope.GLOBAL, Shards.Scope.REMOTE), scopes.apply("fffe80000001"));
    assertThrows(IllegalArgumentException.class, () -> scopes.apply("0001"));
  }

  @Test
  void aTieGoesToTheValueThatTheReleaseTakesForGreater() {
    Atom high = new Atom.Value(Bytes.ofLong(1), Bytes.fromHex("80"), 1, 0, 0);
    List<List<List<Piece>>> files = List.of(List.of(List.of(high), List.of(value(1, 1))));
    assertEquals(List.of(high), merge(old(LONGS, ReleaseLine.V0_6), files));
    assertEquals(List.of(value(1, 1)), merge(old(LONGS, ReleaseLine.V0_7), files));
  }

  @Test
  void aDroppedColumnHidesOnlyItsOlderCells() {
    Table table =
        LONGS.toBuilder()
            .layout(Layout.CQL)
            .comparator(CompositeType.of(Types.UTF8))
            .droppedColumn(Bytes.utf8("a"), 5)
            .droppedColumn(Bytes.utf8("b"), 5)
            .droppedColumn(Bytes.utf8("set"), 5)
            .build();
    Atom newer = new Atom.Value(Composites.of(Bytes.utf8("b")), KEY, 6, 0, 0);
    List<Piece> pieces =
        List.of(
            new Atom.Value(Composites.of(Bytes.utf8("a")), KEY, 5, 0, 0),
            newer,
            new Atom.Value(Composites.of(Bytes.utf8("set"), KEY), KEY, 6, 0, 0));
    assertEquals(List.of(newer), merge(old(table, ReleaseLine.V2_1), List.of(List.of(pieces))));
  }

  @Test
  void malformedTextInACompositeIsKeptOnlyIfItsFramingIsWhole() {
    OldTable table =
        old(LONGS.toBuilder().comparator(CompositeType.of(Types.UTF8)).build(), ReleaseLine.V1_0);
    Atom whole = new Atom.Value(Bytes.fromHex("0001ff00"), KEY, 1, 0, 0);
    Atom cut = new Atom.Value(Bytes.fromHex("0001ff"), KEY, 1, 0, 0);
    assertEquals(List.of(whole), merge(table, List.of(List.of(List.of(whole)))));
    assertThrows(UnreadableFileException.class, () -> merge(table, List.of(List.of(List.of(cut)))));
  }

  @Test
  void aNameOfAnotherTypeIsRefusedButMalformedTextIsKept() {
    Atom odd = new Atom.Value(Bytes.fromHex("ff00ff"), KEY, 1, 0, 0);
    List<List<List<Piece>>> files = List.of(List.of(List.of(odd)));
    assertEquals(
        ListedRows.FILE,
        assertThrows(
                UnreadableFileException.class, () -> merge(old(LONGS, ReleaseLine.V0_6), files))
            .file());
    assertEquals(
        List.of(odd),
        merge(old(LONGS.toBuilder().comparator(Types.UTF8).build(), ReleaseLine.V0_6), files));
  }

  private static List<RowPieces> randomRows(OldTable table, Random random, int keys) {
    boolean ordered = random.nextInt(4) > 0;
    List<RowPieces> rows = new ArrayList<>();
    for (int key : random.ints(3, 0, keys).distinct().toArray()) {
      List<Piece> pieces = new ArrayList<>();
      for (int name = 0; name < NAMES; name++) {
        long timestamp = random.nextInt(8);
        if (random.nextInt(12) == 0) {
          Bytes first = name == 0 ? Bytes.EMPTY : Bytes.ofLong(name);
          int last = name + random.nextInt(6);
          NameRange range =
              new NameRange(
                  first,
                  random.nextBoolean(),
                  last >= NAMES ? Bytes.EMPTY : Bytes.ofLong(last),
                  random.nextBoolean());
          pieces.add(new Piece.DeletedRange(range, randomDeletion(random)));
        }
        switch (random.nextInt(8)) {
          case 0 ->
              pieces.add(
                  new Atom.Tombstone(
                      Bytes.ofLong(name), timestamp, randomDeletion(random).deletedAtSeconds()));
          case 1 ->
              pieces.add(
                  new Atom.Value(
                      Bytes.ofLong(name), Bytes.ofInt(random.nextInt(2)), timestamp, 60, NOW + 1));
          case 2, 3 ->
              pieces.add(
                  new Atom.Value(
                      Bytes.ofLong(name), Bytes.ofInt(random.nextInt(2)), timestamp, 0, 0));
          default -> {}
        }
      }
      if (ordered) {
        pieces.sort(Comparator.comparing(OpenRanges::placeOf, new AtomOrder(Types.LONG)));
      } else {
        Collections.shuffle(pieces, random);
      }
      DeletionTime deletion = random.nextInt(10) == 0 ? randomDeletion(random) : DeletionTime.NONE;
      rows.add(new RowPieces(ListedRows.FILE, table.head(Bytes.ofInt(key), deletion), pieces));
    }
    if (ordered) {
      rows.sort(Comparator.comparing(RowPieces::head, RowHead.RING_ORDER));
    }
    return rows;
  }

  private static DeletionTime randomDeletion(Random random) {
    return new DeletionTime(random.nextInt(8), NOW - GRACE - 1 + random.nextInt(3));
  }

  /** For each key and name, the deletion that covers it and the cell that is left. */
  private static List<String> modelOf(List<RowPieces> all) {
    Map<RowHead, List<RowPieces>> byKey = new TreeMap<>(RowHead.RING_ORDER);
    all.forEach(row -> byKey.computeIfAbsent(row.head(), unused -> new ArrayList<>()).add(row));
    Comparator<Atom.Written> strength =
        Comparator.comparingLong(Atom.Written::timestamp)
            .thenComparingLong(
                it -> it instanceof Atom.Tombstone dead ? dead.deletedAtSeconds() : -1)
            .thenComparing(it -> it instanceof Atom.Value live ? live.value() : Bytes.EMPTY)
            .thenComparing(it -> it instanceof Atom.Value live && live.ttlSeconds() == 0);
    List<String> states = new ArrayList<>();
    byKey.forEach(
        (head, rows) -> {
          DeletionTime whole =
              rows.stream().map(it -> it.head().deletion()).reduce(DeletionTime::max).orElseThrow();
          List<Piece> pieces = rows.stream().flatMap(it -> it.pieces().stream()).toList();
          for (int i = 0; i < NAMES; i++) {
            Bytes name = Bytes.ofLong(i);
            DeletionTime ranged = covering(pieces, name);
            DeletionTime deletion = whole.deletes(ranged.timestamp()) ? DeletionTime.NONE : ranged;
            Optional<Atom.Written> cell =
                cellsNamed(pieces, name)
                    .max(strength)
                    .filter(it -> !whole.max(deletion).deletes(it.timestamp()))
                    .filter(
                        it ->
                            !(it instanceof Atom.Tombstone dead)
                                || dead.deletedAtSeconds() >= NOW - GRACE);
            addState(states, head.key(), kept(whole), name, kept(deletion), cell);
          }
        });
    return states;
  }

  private static List<String> statesOf(RowStream rows) {
    List<String> states = new ArrayList<>();
    for (RowHead head = rows.nextRow(); head != null; head = rows.nextRow()) {
      List<Piece> pieces = new ArrayList<>();
      Atom previous = null;
      Atom.Boundary open = null;
      for (Atom atom = rows.nextAtom(); atom != null; previous = atom, atom = rows.nextAtom()) {
        assertTrue(previous == null || new AtomOrder(Types.LONG).compare(previous, atom) < 0);
        if (atom instanceof Atom.Boundary boundary) {
          pieces.add(
              open == null
                  ? boundary
                  : new Piece.DeletedRange(open.upTo(boundary), open.deletion()));
          open = boundary;
        } else {
          pieces.add(atom);
        }
      }
      assertTrue(open == null || open.deletion().isNone());
      for (int i = 0; i < NAMES; i++) {
        Bytes name = Bytes.ofLong(i);
        addState(
            states,
            head.key(),
            head.deletion(),
            name,
            covering(pieces, name),
            cellsNamed(pieces, name).findAny());
      }
    }
    return states;
  }

  private static void addState(
      List<String> states,
      Bytes key,
      DeletionTime whole,
      Bytes name,
      DeletionTime range,
      Optional<Atom.Written> cell) {
    if (!whole.isNone() || !range.isNone() || cell.isPresent()) {
      states.add(List.of(key, whole, name, range, cell).toString());
    }
  }

  private static Stream<Atom.Written> cellsNamed(List<Piece> pieces, Bytes name) {
    return pieces.stream()
        .filter(it -> it instanceof Atom.Written cell && cell.name().equals(name))
        .map(Atom.Written.class::cast);
  }

  private static DeletionTime covering(List<Piece> pieces, Bytes name) {
    DeletionTime deletion = DeletionTime.NONE;
    for (Piece piece : pieces) {
      if (piece instanceof Piece.DeletedRange it
          && (it.range().start().isEmpty()
              || name.compareTo(it.range().start()) > (it.range().startInclusive() ? -1 : 0))
          && (it.range().end().isEmpty()
              || name.compareTo(it.range().end()) < (it.range().endInclusive() ? 1 : 0))) {
        deletion = deletion.max(it.deletion());
      }
    }
    return deletion;
  }

  private static DeletionTime kept(DeletionTime deletion) {
    return deletion.deletedAtSeconds() < NOW - GRACE ? DeletionTime.NONE : deletion;
  }

  @Test
  void anExpiredCellHidesOlderOnesUntilItsGraceIsOver() {
    Function<Long, List<Atom>> afterExpiryAt =
        seconds ->
            merge(
                old(LONGS, ReleaseLine.V2_1),
                List.of(
                    List.of(
                        List.of(value(1, 1)),
                        List.of(new Atom.Value(Bytes.ofLong(1), KEY, 2, 60, seconds)))));
    assertInstanceOf(Atom.Value.class, afterExpiryAt.apply(NOW + 1).get(0));
    assertEquals(
        List.of(new Atom.Tombstone(Bytes.ofLong(1), 2, NOW - 60)), afterExpiryAt.apply(NOW));
    assertEquals(List.of(), afterExpiryAt.apply(NOW - GRACE));
  }

  private long total(ReleaseLine release, List<List<List<Piece>>> replicas) {
    return ((Atom.Counter) Iterables.getOnlyElement(merge(old(COUNTERS, release), replicas)))
        .shards()
        .total();
  }

  /** Merges one row, from each file of each replica. */
  private List<Atom> merge(OldTable table, List<List<List<Piece>>> replicas) {
    List<Atom> atoms = new ArrayList<>();
    try (RowStream rows =
        new Merge(table, scratch, NOW, bytes -> {})
            .rows(
                Lists.transform(
                    replicas, files -> Lists.transform(files, it -> source(table, it))))) {
      for (Atom atom = rows.nextRow() == null ? null : rows.nextAtom();
          atom != null;
          atom = rows.nextAtom()) {
        atoms.add(atom);
      }
    }
    return atoms;
  }

  private static PieceSource source(OldTable table, List<Piece> pieces) {
    return new ListedRows(
        List.of(new RowPieces(ListedRows.FILE, table.head(KEY, DeletionTime.NONE), pieces)));
  }

  private static OldTable old(Table table, ReleaseLine release) {
    return new OldTable(table, Partitioners.RANDOM, release);
  }

  private static Atom value(long name, long timestamp) {
    return new Atom.Value(Bytes.ofLong(name), KEY, timestamp, 0, 0);
  }

  private static Piece range(long first, long last, long timestamp) {
    return new Piece.DeletedRange(
        NameRange.closed(Bytes.ofLong(first), Bytes.ofLong(last)),
        new DeletionTime(timestamp, NOW));
  }

  private static Atom boundary(long name, boolean after, long timestamp) {
    return new Atom.Boundary(Bytes.ofLong(name), after, new DeletionTime(timestamp, NOW));
  }

  private static List<Piece> counter(long timestamp, Shards.Shard... shards) {
    return List.of(
        new Atom.Counter(Bytes.ofLong(1), new Shards(List.of(shards)), timestamp, Long.MIN_VALUE));
  }

  private static Shards.Shard shard(String id, long clock, long count, Shards.Scope scope) {
    return new Shards.Shard(Bytes.utf8(id), clock, count, scope);
  }
}
