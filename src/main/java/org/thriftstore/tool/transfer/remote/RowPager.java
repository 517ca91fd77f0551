package org.thriftstore.tool.transfer.remote;

import com.google.common.collect.Lists;
import com.google.common.math.IntMath;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.store.Cursor;

/**
 * Reads a row of any size, or one of its super columns, a page at a time.
 *
 * <p>A short or empty page is no end. Cassandra 2 counts the cells of dropped columns and then
 * leaves them out, 0.6 does so with deleted super columns, and a replica counts what another has
 * deleted. Only a reply without a limit shows the end, but it has the server load all the rest. So
 * where columns were dropped, it is asked for only once a long page has nothing more.
 */
final class RowPager implements Cursor<Cell> {
  static final int MAX_COUNT = 8192;

  /** A slice starts with the column that ended the one before. */
  private static final int MIN_COUNT = 2;

  private static final int FIRST_COUNT = 16;
  private static final int MAX_READS_OF_A_PAGE = 4;

  private final SliceReader reader;
  private final Table table;
  private final boolean isReplicated;
  private final boolean startsAtCqlRows;
  private final Bytes key;
  private final @Nullable Bytes parent;
  private final Deque<Cell> ready = new ArrayDeque<>();
  private @Nullable RowPager restOfSuperColumn;
  private Bytes last;
  private int count = FIRST_COUNT;

  /** What to ask for in place of the count, after a page that may be the last; or else 0. */
  private int furtherCount;

  private boolean isEnded;

  private RowPager(
      SliceReader reader, boolean isReplicated, Bytes key, @Nullable Bytes parent, Bytes after) {
    this.reader = reader;
    this.table = reader.table();
    this.isReplicated = isReplicated;
    this.key = key;
    this.parent = parent;
    this.last = after;
    this.startsAtCqlRows = table.layout() == Layout.CQL && reader.server().isCassandra3();
  }

  /** A whole row, in pages of the size that its sample suggests. */
  static RowPager of(SliceReader reader, boolean isReplicated, Bytes key, RowSurvey.Sample sample) {
    RowPager pager = new RowPager(reader, isReplicated, key, null, Bytes.EMPTY);
    pager.count = Math.max(MIN_COUNT, (int) Math.min(sample.columnsPerPage(), MAX_COUNT));
    return pager;
  }

  /** The cells after the one of that name, or all if it is empty. */
  static RowPager after(SliceReader reader, boolean isReplicated, Bytes key, Bytes cellName) {
    RowPager pager = new RowPager(reader, isReplicated, key, null, Bytes.EMPTY);
    if (!cellName.isEmpty()) {
      pager.goOnAfter(cellName, true);
    }
    return pager;
  }

  @Override
  public @Nullable Cell next() {
    while (ready.isEmpty()) {
      if (restOfSuperColumn != null) {
        Cell cell = restOfSuperColumn.next();
        if (cell != null) {
          return cell;
        }
        restOfSuperColumn = null;
      }
      if (isEnded) {
        return null;
      }
      readPage();
    }
    return ready.remove();
  }

  private void readPage() {
    int asked = Math.max(count, furtherCount);
    PartialReply.Part page;
    try {
      page = settledPage(asked);
    } catch (ThriftException e) {
      askForLess(e);
      return;
    }
    ready.addAll(page.cells);
    furtherCount = 0;
    isEnded = asked == Integer.MAX_VALUE && !page.isCut;
    if (!page.cells.isEmpty()) {
      goOnAfter(page.cells.get(page.cells.size() - 1).name(), page.isCut);
      if (page.isCut || page.size >= asked) {
        count = PartialReply.nextCount(count, page.bytes, MIN_COUNT, MAX_COUNT);
      } else if (table.droppedColumns().isEmpty()) {
        furtherCount = Integer.MAX_VALUE;
      }
    } else if (page.size >= asked) {
      // Cassandra 3 starts at the beginning of a CQL row, which may be more than a page.
      count = IntMath.saturatedMultiply(asked, 4);
    } else {
      furtherCount = asked < MAX_COUNT ? MAX_COUNT : Integer.MAX_VALUE;
    }
  }

  private void goOnAfter(Bytes cellName, boolean mayBeInSuperColumn) {
    ThriftNames names = ThriftNames.of(table, cellName);
    last = nameInSlice(cellName);
    if (mayBeInSuperColumn && holdsSuperColumns()) {
      restOfSuperColumn = new RowPager(reader, isReplicated, key, last, names.name());
    }
  }

  private void askForLess(ThriftException refusal) {
    if (!refusal.isOverLimit() || (count == MIN_COUNT && !holdsSuperColumns())) {
      throw refusal;
    }
    if (count == MIN_COUNT) {
      Bytes next = new SuperNames(reader.server(), table).after(key, last);
      isEnded = next == null;
      if (next != null) {
        restOfSuperColumn = new RowPager(reader, isReplicated, key, next, Bytes.EMPTY);
        last = next;
      }
    }
    furtherCount = 0;
    count = Math.max(MIN_COUNT, count / 8);
  }

  /**
   * Where replicas disagree, each stops at its own count, so a merged page can have a gap. The read
   * repairs them, and so the page is read until it stays the same.
   */
  private PartialReply.Part settledPage(int asked) {
    PartialReply.Part page = page(asked);
    for (int reads = 1;
        isReplicated && asked != Integer.MAX_VALUE && reads < MAX_READS_OF_A_PAGE;
        reads++) {
      List<Bytes> names = page.cells.stream().map(Cell::name).toList();
      page = page(asked);
      if (names.equals(Lists.transform(page.cells, Cell::name))) {
        break;
      }
    }
    return page;
  }

  private PartialReply.Part page(int asked) {
    SlicePredicate range = SlicePredicate.range(start(), Bytes.EMPTY, false, asked);
    return reader.slices(List.of(key), parent, range, this::isNew).only(key);
  }

  /** Early releases of Cassandra 3 take no bound that is inside a CQL row. */
  private Bytes start() {
    if (last.isEmpty() || !startsAtCqlRows) {
      return last;
    }
    List<Bytes> clustering =
        Composites.split(last).subList(0, table.columns(Role.CLUSTERING).size());
    return Composites.isStatic(last)
        ? Bytes.EMPTY
        : Composites.build(false, clustering, Composites.End.BEFORE);
  }

  /** Cassandra 3 puts the static cells at the start of every page. */
  private boolean isNew(Cell cell) {
    if (last.isEmpty()) {
      return true;
    }
    return startsAtCqlRows
        ? table.comparator().compare(cell.name(), last) > 0
        : !nameInSlice(cell.name()).equals(last);
  }

  private Bytes nameInSlice(Bytes cellName) {
    ThriftNames names = ThriftNames.of(table, cellName);
    return parent == null ? names.outerName() : names.name();
  }

  private boolean holdsSuperColumns() {
    return table.isSuper() && parent == null;
  }

  @Override
  public void close() {}
}
