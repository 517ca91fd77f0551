package org.thriftstore.legacy.encoding.rows;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;

/**
 * What 3.x needs to know to read a row, and calls a serialization header. Counts and lengths are
 * varints, and a type is its class name after its length.
 *
 * <pre>
 * bases        least timestamp and least deletion time, both since 2015-09-22; least ttl
 * in an SSTable's statistics, then
 *              key type; count, clustering types; static columns; regular columns, each list a
 *              count and then name and type
 * in a commit log, then
 *              static columns, if the row has any; regular columns, each list a count and names
 * </pre>
 */
public final class RowFormat {
  private static final int EPOCH_SECONDS = 1_442_880_000;
  private static final int VARIABLE = -1;

  /** The values of these types have no length before them. */
  private static final ImmutableMap<String, Integer> WIDTHS =
      ImmutableMap.<String, Integer>builder()
          .put("EmptyType", 0)
          .put("BooleanType", 1)
          .put("Int32Type", 4)
          .put("FloatType", 4)
          .put("LongType", 8)
          .put("DoubleType", 8)
          .put("DateType", 8)
          .put("TimestampType", 8)
          .put("UUIDType", 16)
          .put("TimeUUIDType", 16)
          .put("LexicalUUIDType", 16)
          .buildOrThrow();

  private static final Pattern OUTER_TYPE =
      Pattern.compile("(?:[\\w.]*ReversedType\\()?(?:\\w+\\.)*(\\w*)");

  /**
   * One column's encoding.
   *
   * @param wanted false if the table no longer has it
   */
  record ColumnFormat(Bytes name, int width, boolean multiCell, boolean wanted) {}

  private final OldTable stored;
  private final long baseTimestamp;
  private final int baseSeconds;
  private final int baseTtl;
  private final List<Integer> clusteringWidths = new ArrayList<>();
  private List<ColumnFormat> statics = List.of();
  private List<ColumnFormat> regulars = List.of();

  private RowFormat(OldTable stored, BoundedInput in) {
    this.stored = stored;
    baseTimestamp = in.readVarint() + EPOCH_SECONDS * 1_000_000L;
    baseSeconds = (int) in.readVarint() + EPOCH_SECONDS;
    baseTtl = (int) in.readVarint();
  }

  /** Reads the one of an SSTable, and refuses it if it is not of this table. */
  public static RowFormat ofSstable(BoundedInput in, OldTable table) {
    RowFormat format = new RowFormat(table, in);
    in.readWithVarintLength();
    for (int left = in.count(in.readVarint()); left > 0; left--) {
      format.clusteringWidths.add(widthOf(in.readWithVarintLength().toUtf8()));
    }
    if (table.table().layout() == Layout.CQL
        && format.clusteringWidths.size() != table.columnComponent()) {
      throw format.misfit(in, format.clusteringWidths.size() + " clustering columns");
    }
    format.statics = format.readColumns(in, name -> format.typed(name, in));
    format.regulars = format.readColumns(in, name -> format.typed(name, in));
    return format;
  }

  /** Reads the one of a mutation, whose types are the table's. */
  public static RowFormat ofMutation(BoundedInput in, OldTable table, boolean hasStatics) {
    RowFormat format = new RowFormat(table, in);
    for (DataType type : CellNames.clusteringTypes(table)) {
      format.clusteringWidths.add(widthOf(type.className()));
    }
    if (hasStatics) {
      format.statics = format.readColumns(in, name -> format.named(name, true, in));
    }
    format.regulars = format.readColumns(in, name -> format.named(name, false, in));
    return format;
  }

  /** A deletion, which is a timestamp and then a time. */
  public DeletionTime readDeletion(BoundedInput in) {
    return DeletionTime.of(readTimestamp(in), readSeconds(in));
  }

  long readTimestamp(BoundedInput in) {
    return baseTimestamp + in.readVarint();
  }

  int readSeconds(BoundedInput in) {
    return baseSeconds + (int) in.readVarint();
  }

  int readTtl(BoundedInput in) {
    return baseTtl + (int) in.readVarint();
  }

  static Bytes readValue(BoundedInput in, int width) {
    return width == VARIABLE ? in.readWithVarintLength() : in.readBytes(width);
  }

  OldTable table() {
    return stored;
  }

  List<Integer> clusteringWidths() {
    return clusteringWidths;
  }

  /** Whether the columns come in our order. 3.x takes the first byte of a name as signed. */
  boolean isInNameOrder() {
    return stored.table().layout() == Layout.CQL
        && Stream.concat(statics.stream(), regulars.stream())
            .noneMatch(it -> !it.name().isEmpty() && it.name().byteAt(0) < 0);
  }

  /** In the order of a row: those of one cell, and then the others. */
  List<ColumnFormat> columns(boolean isStatic) {
    return isStatic ? statics : regulars;
  }

  private List<ColumnFormat> readColumns(BoundedInput in, Function<Bytes, ColumnFormat> formatOf) {
    List<ColumnFormat> columns = new ArrayList<>();
    for (int left = in.count(in.readVarint()); left > 0; left--) {
      columns.add(formatOf.apply(in.readWithVarintLength()));
    }
    columns.sort(Comparator.comparing(ColumnFormat::multiCell));
    return columns;
  }

  private ColumnFormat typed(Bytes name, BoundedInput in) {
    String type = in.readWithVarintLength().toUtf8();
    DeclaredColumn declared = declared(name);
    boolean multiCell =
        switch (outerName(type)) {
          case "ListType", "SetType", "MapType" -> true;
          // Before 3.6 a user type was frozen without saying so.
          case "UserType" -> declared != null && declared.type().isMultiCell();
          default -> false;
        };
    boolean wanted = declared != null || stored.table().layout() != Layout.CQL;
    if (!wanted && !stored.isSystem() && !stored.table().droppedColumns().containsKey(name)) {
      throw misfit(in, "the column " + name.toUtf8());
    }
    return new ColumnFormat(name, widthOf(type), multiCell, wanted);
  }

  private ColumnFormat named(Bytes name, boolean isStatic, BoundedInput in) {
    Table table = stored.table();
    if (table.isSuper() && name.isEmpty()) {
      return new ColumnFormat(name, VARIABLE, true, true);
    }
    DeclaredColumn declared = declared(name);
    DataType type = declared == null ? null : declared.type();
    if (table.layout() != Layout.CQL
        && (type == null
            || (!isStatic && !CellNames.hasColumnNames(stored, clusteringWidths.size())))) {
      List<DeclaredColumn> value = table.columns(DeclaredColumn.Role.COMPACT_VALUE);
      type = value.isEmpty() ? table.defaultValueType() : value.get(0).type();
    }
    if (type != null) {
      return new ColumnFormat(name, widthOf(type.className()), type.isMultiCell(), true);
    }
    String dropped = stored.droppedTypes().get(name);
    if (dropped == null) {
      throw misfit(in, "the column " + name.toUtf8());
    }
    int width =
        switch (dropped) {
          case "empty" -> 0;
          case "boolean" -> 1;
          case "int", "float" -> 4;
          case "bigint", "double", "timestamp" -> 8;
          case "uuid", "timeuuid" -> 16;
          default -> widthOf(dropped.replace("'", ""));
        };
    return new ColumnFormat(name, width, dropped.matches("(?s)(list|set|map)<.*"), false);
  }

  private @Nullable DeclaredColumn declared(Bytes name) {
    for (DeclaredColumn column : stored.table().columns()) {
      boolean inKey =
          column.role() == DeclaredColumn.Role.PARTITION_KEY
              || column.role() == DeclaredColumn.Role.CLUSTERING;
      if (!inKey && column.name().equals(name)) {
        return column;
      }
    }
    return null;
  }

  private UnreadableFileException misfit(BoundedInput in, String what) {
    return in.misfit(what, stored.table());
  }

  private static int widthOf(String className) {
    return requireNonNull(WIDTHS.getOrDefault(outerName(className), VARIABLE));
  }

  private static String outerName(String className) {
    Matcher matcher = OUTER_TYPE.matcher(className.substring(0, Math.min(className.length(), 200)));
    return matcher.lookingAt() ? matcher.group(1) : "";
  }
}
