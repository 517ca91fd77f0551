package org.thriftstore.tool.transfer.dump;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.tool.client.CellTypes;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.remote.ThriftNames;

/** Turns the columns of a dump into the cells and deletions of the target's table. */
final class DumpDecoder implements DumpParser.Listener {
  /** In a counter's value, a shard is a node's id, a clock and a count. */
  private static final int SHARD_BYTES = 32;

  private final Table table;
  private final CellTypes types;
  private final DumpStyle style;
  private final DumpText spelling;
  private final DeclaredSubcolumns declaredSubcolumns;
  private final Consumer<Bytes> emptyRows;
  private final Consumer<PlacedCell> cells;
  private final BiConsumer<Bytes, Change> deletions;
  private Bytes key = Bytes.EMPTY;

  DumpDecoder(
      DumpText spelling,
      DeclaredSubcolumns declaredSubcolumns,
      Consumer<Bytes> emptyRows,
      Consumer<PlacedCell> cells,
      BiConsumer<Bytes, Change> deletions) {
    this.table = spelling.table();
    this.types = new CellTypes(table);
    this.style = spelling.style();
    this.spelling = spelling;
    this.declaredSubcolumns = declaredSubcolumns;
    this.emptyRows = emptyRows;
    this.cells = cells;
    this.deletions = deletions;
  }

  @Override
  public void emptyRow() {
    emptyRows.accept(key);
  }

  @Override
  public void row(String text, @Nullable DumpStyle shape) {
    if (shape != null && shape != (style.hasCells() ? DumpStyle.TYPED_KEYS : style)) {
      throw RequestException.invalid("this row is not in the format of that --release");
    }
    key = spelling.key(text);
  }

  @Override
  public void deletion(@Nullable String superName, long timestamp) {
    Bytes parent = parseSuperName(superName);
    NameRange range =
        parent == null ? NameRange.ALL : Composites.startingWith(false, List.of(parent));
    deletions.accept(key, new Change.DeleteRange(range, timestamp));
  }

  @Override
  public void column(@Nullable String superText, DumpParser.Column column) {
    if (column.isHex() == style.hasTypedColumns()) {
      throw RequestException.invalid("this column is not in the format of that --release");
    }
    Bytes superName = parseSuperName(superText);
    if (column.kind() == DumpParser.Kind.RANGE) {
      deletions.accept(key, new Change.DeleteRange(range(column), column.timestamp()));
      return;
    }
    Bytes name;
    if (superName != null) {
      name = spelling.value(types.innerName(), column.name());
    } else if (table.isSuper()) {
      List<Bytes> both = style.hasTypedColumns() ? spelling.bothNames(column.name()) : List.of();
      if (both.size() != 2) {
        throw mismatch("super columns", false);
      }
      superName = both.get(0);
      name = both.get(1);
    } else {
      name = spelling.name(column.name());
    }
    Bytes cellName = new ThriftNames(superName, name).cellName();
    if (column.kind() == DumpParser.Kind.DELETED) {
      deletions.accept(key, new Change.DeleteCell(cellName, column.timestamp()));
      return;
    }
    // Cassandra 1.2 puts empty row markers among a CQL table's counters.
    if (table.isCounter() && table.layout() == Layout.CQL && column.value().isEmpty()) {
      return;
    }
    Cell cell =
        new Cell(
            cellName,
            parseValue(name, column, superText == null && table.isSuper()),
            column.timestamp(),
            column.ttlSeconds(),
            column.expiresAtSeconds());
    cells.accept(new PlacedCell(key, cell));
  }

  private NameRange range(DumpParser.Column column) {
    if (!table.isSuper()) {
      return NameRange.closed(spelling.bound(column.name()), spelling.bound(column.value()));
    }
    List<Bytes> start = spelling.boundNames(column.name());
    List<Bytes> finish = spelling.boundNames(column.value());
    // A range over several super columns takes them whole.
    int depth = !start.isEmpty() && !finish.isEmpty() && start.get(0).equals(finish.get(0)) ? 2 : 1;
    return NameRange.closed(
        bound(start, depth, Composites.End.BEFORE), bound(finish, depth, Composites.End.AFTER));
  }

  private static Bytes bound(List<Bytes> names, int depth, Composites.End end) {
    return Composites.build(
        false, names.stream().limit(depth).takeWhile(it -> !it.isEmpty()).toList(), end);
  }

  private @Nullable Bytes parseSuperName(@Nullable String text) {
    if (text != null && !table.isSuper()) {
      throw mismatch("super columns", true);
    }
    return text == null ? null : spelling.value(types.name(), text);
  }

  private Bytes parseValue(Bytes name, DumpParser.Column column, boolean isFlatSubcolumn) {
    boolean isCounter = column.kind() == DumpParser.Kind.COUNTER;
    if (isCounter != table.isCounter()) {
      throw mismatch("counters", isCounter);
    }
    if (isCounter) {
      return Bytes.ofLong(total(Types.BYTES.parse(column.value())));
    }
    if (!isFlatSubcolumn) {
      return spelling.value(types.value(name), column.value());
    }
    // 2.0 looks a subcolumn's declaration up by both of its names, and so never finds it.
    return style.hasCells()
        ? declaredSubcolumns.parse(
            spelling, types.value(name), table.defaultValueType(), column.value())
        : spelling.value(table.defaultValueType(), column.value());
  }

  /** A counter is stored as a count of two-byte flags, the flags, and then its shards. */
  private static long total(Bytes context) {
    int flags = context.length() < 2 ? 0 : Math.abs((short) context.unsignedShortAt(0));
    int start = 2 + 2 * flags;
    if (start > context.length() || (context.length() - start) % SHARD_BYTES != 0) {
      throw RequestException.invalid("a counter's value is not a list of shards");
    }
    long total = 0;
    for (int end = start + SHARD_BYTES; end <= context.length(); end += SHARD_BYTES) {
      total += context.longAt(end - Long.BYTES);
    }
    return total;
  }

  private RequestException mismatch(String what, boolean inDump) {
    return RequestException.invalid(
        "the dump has %s%s, unlike %s".formatted(inDump ? "" : "no ", what, table.qualifiedName()));
  }
}
