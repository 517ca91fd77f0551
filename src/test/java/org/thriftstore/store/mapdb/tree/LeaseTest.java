package org.thriftstore.store.mapdb.tree;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.thriftstore.model.Bytes.utf8;

import java.lang.ref.WeakReference;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.model.Token;
import org.thriftstore.model.types.Types;
import org.thriftstore.store.mapdb.Eventually;
import org.thriftstore.store.mapdb.memory.Memtable;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.KeySpan;
import org.thriftstore.store.mapdb.row.RowKeys;
import org.thriftstore.store.mapdb.row.RowUpdate;

class LeaseTest {
  private final Tree tree = new Tree(1, List.of());

  @Test
  void readersThatStandStillKeepNoFlushedMemtableInMemory() throws Exception {
    List.of("a", "b", "c").forEach(this::write);
    WeakReference<Memtable> memtable = activeMemtable();
    try (RowWalk walk = tree.walk(KeySpan.ALL);
        VisibleEntries scanned = tree.read(walk.next(), List.of(CellSpan.ALL), false, 0);
        VisibleEntries sliced = tree.read(rowKey("b"), List.of(CellSpan.ALL), false, 0)) {
      tree.freeze();
      tree.replace(new Edit.Replacement(List.of(), null, true));
      Eventually.holds(
          "the memtable is collected",
          () -> {
            System.gc();
            return memtable.get() == null;
          });
      assertEquals(utf8("a"), scanned.next().toCell().value());
      assertEquals(utf8("b"), sliced.next().toCell().value());

      List.of("a", "d").forEach(this::write);
      assertEquals(rowKey("d"), walk.next().rowKey());
    }
  }

  @Test
  void aLeaseThatHasEndedGivesNothing() {
    Lease lease = tree.lease();
    lease.close();
    assertThrows(RuntimeException.class, lease::files);
    assertThrows(RuntimeException.class, lease::memtables);
  }

  @Test
  void closingEndsTheReadsThatAreUnderWay() {
    List.of("a", "b").forEach(this::write);
    try (RowWalk walk = tree.walk(KeySpan.ALL);
        VisibleEntries cells = tree.read(walk.next(), List.of(CellSpan.ALL), false, 0)) {
      tree.close();
      assertEquals(Kind.UNAVAILABLE, assertThrows(RequestException.class, cells::next).kind());
      assertEquals(Kind.UNAVAILABLE, assertThrows(RequestException.class, walk::next).kind());
    }
  }

  private WeakReference<Memtable> activeMemtable() {
    try (Lease lease = tree.lease()) {
      return new WeakReference<>(lease.memtables().get(0));
    }
  }

  private void write(String key) {
    Entry cell =
        Entry.ofCell(EntryKeys.ofCell(utf8("n"), Types.UTF8), new Cell(utf8("n"), utf8(key), 1));
    tree.apply(new RowUpdate(rowKey(key), List.of(cell), List.of()), 0);
  }

  private static Bytes rowKey(String key) {
    return RowKeys.encode(Token.MINIMUM, utf8(key));
  }
}
