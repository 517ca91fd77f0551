package org.thriftstore.tool.transfer.dump;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.Types;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.client.schema.TableTypes;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.remote.Tombstone;

/** Turns the columns of a dump into the cells and tombstones of the target's family. */
final class DumpDecoder implements DumpParser.Listener {
  /** In a counter's value, a shard is a node's id, a clock and a count. */
  private static final int SHARD_BYTES = 32;

  private final RemoteTable table;
  private final TableTypes types;
  private final DumpStyle style;
  private final Consumer<PlacedCell> cells;
  private final Consumer<Tombstone> tombstones;
  private final DumpText spelling;
  private final DeclaredSubcolumns declaredSubcolumns;
  private Bytes key = Bytes.EMPTY;

  DumpDecoder(
      RemoteTable table,
      DumpStyle style,
      DeclaredSubcolumns declaredSubcolumns,
      Consumer<PlacedCell> cells,
      Consumer<Tombstone> tombstones) {
    this.table = table;
    this.types = TableTypes.of(table);
    this.style = style;
    this.spelling = new DumpText(table, style);
    this.declaredSubcolumns = declaredSubcolumns;
    this.cells = cells;
    this.tombstones = tombstones;
  }

  boolean hasDates() {
    return spelling.hasDates();
  }

  @Override
  public void row(String text, @Nullable DumpStyle shape) {
    if (shape != null && shape != style) {
      throw RequestException.invalid("this row is not in the format of that --release");
    }
    key = spelling.key(text);
  }

  @Override
  public void deletion(@Nullable String superName, long timestamp) {
    tombstones.accept(Tombstone.whole(key, parseSuperName(superName), timestamp));
  }

  @Override
  public void column(@Nullable String superText, DumpParser.Column column) {
    if (column.isHex() == style.hasTypedColumns()) {
      throw RequestException.invalid("this column is not in the format of that --release");
    }
    Bytes superName = parseSuperName(superText);
    if (column.kind() == DumpParser.Kind.RANGE) {
      tombstones.accept(range(column));
      return;
    }
    Bytes name;
    if (superName != null) {
      name = spelling.value(types.subname(), column.name());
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
    if (column.kind() == DumpParser.Kind.DELETED) {
      tombstones.accept(Tombstone.column(key, superName, name, column.timestamp()));
      return;
    }
    // Cassandra 1.2 puts empty row markers among a CQL table's counters.
    if (table.isCounter() && table.hasCqlLayout() && column.value().isEmpty()) {
      return;
    }
    Cell cell =
        new Cell(
            name,
            parseValue(name, column, superText == null && table.isSuper()),
            column.timestamp(),
            column.ttlSeconds(),
            column.expiresAtSeconds());
    cells.accept(new PlacedCell(key, superName, cell));
  }

  private Tombstone range(DumpParser.Column column) {
    if (!table.isSuper()) {
      return Tombstone.range(
          key,
          null,
          spelling.bound(column.name()),
          spelling.bound(column.value()),
          column.timestamp());
    }
    List<Bytes> start = spelling.boundNames(column.name());
    List<Bytes> finish = spelling.boundNames(column.value());
    if (!part(start, 0).equals(part(finish, 0)) || start.isEmpty()) {
      return Tombstone.range(key, null, part(start, 0), part(finish, 0), column.timestamp());
    }
    return Tombstone.range(key, start.get(0), part(start, 1), part(finish, 1), column.timestamp());
  }

  private static Bytes part(List<Bytes> names, int index) {
    return index < names.size() ? names.get(index) : Bytes.EMPTY;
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
    return style == DumpStyle.TYPED_KEYS
        ? declaredSubcolumns.parse(
            spelling, types.value(name), types.defaultValue(), column.value())
        : spelling.value(types.defaultValue(), column.value());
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
