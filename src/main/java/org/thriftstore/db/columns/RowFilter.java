package org.thriftstore.db.columns;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.types.DataType;
import org.thriftstore.store.Cursor;

/** Tests on named columns, all of which a row must pass. A row that lacks a column fails. */
public final class RowFilter {
  private static final int MAX_VALUE_BYTES = 0xFFFF;

  /** How a column's value must compare with the given one. */
  public enum Operator {
    EQ,
    GTE,
    GT,
    LTE,
    LT;

    private boolean accepts(int order) {
      return switch (this) {
        case EQ -> order == 0;
        case GTE -> order >= 0;
        case GT -> order > 0;
        case LTE -> order <= 0;
        case LT -> order < 0;
      };
    }
  }

  /** One test. */
  public record Expression(Bytes column, Operator operator, Bytes value) {}

  /** The entries of an index among which all the passing rows are. */
  record Lookup(Index index, Bytes term) {}

  private final ThriftTable table;
  private final Map<Bytes, List<Expression>> byColumn;
  private final @Nullable Lookup lookup;

  public RowFilter(ThriftTable table, List<Expression> expressions) {
    if (table.table().isSuper()) {
      throw invalid("super columns are not supported for indexing");
    }
    this.table = table;
    this.byColumn = new TreeMap<>(table.comparator(null));
    for (Expression expression : expressions) {
      check(table, expression);
      byColumn.computeIfAbsent(expression.column(), column -> new ArrayList<>()).add(expression);
    }
    this.lookup = firstLookup(table.table().indexes(), expressions);
  }

  private static void check(ThriftTable table, Expression expression) {
    if (expression.value().length() > MAX_VALUE_BYTES) {
      throw invalid("Index expression values may not be larger than 64K");
    }
    String part = "name";
    try {
      table.checkName(null, expression.column());
      part = "value";
      table.valueType(expression.column()).validate(expression.value());
    } catch (RequestException e) {
      throw invalid(
          "[%s]=[%s] failed %s validation (%s)"
              .formatted(
                  expression.column().toHex(), expression.value().toHex(), part, e.getMessage()));
    }
  }

  private static @Nullable Lookup firstLookup(List<Index> indexes, List<Expression> expressions) {
    for (Expression expression : expressions) {
      for (Index index : indexes) {
        if (expression.operator() == Operator.EQ
            && expression.column().equals(index.onlyCellName())) {
          return new Lookup(index, expression.value());
        }
      }
    }
    return null;
  }

  /** Whether an index finds the rows, so that no scan is needed. */
  public boolean isIndexed() {
    return lookup != null;
  }

  @Nullable Lookup lookup() {
    return lookup;
  }

  /** The cells that decide. */
  Slice slice() {
    return Slice.ofNames(byColumn.keySet(), table.comparator(null));
  }

  /** Tests the cells of {@link #slice}. */
  boolean passes(Cursor<Cell> cells, IntConsumer beforeLoading) {
    int passed = 0;
    for (Cell cell; (cell = cells.next(beforeLoading)) != null && !rejects(cell); ) {
      passed++;
    }
    return passed == byColumn.size();
  }

  /** Whether the cell is one that decides, and it fails. */
  boolean rejects(Cell cell) {
    List<Expression> expressions = byColumn.get(cell.name());
    if (expressions == null) {
      return false;
    }
    DataType type = table.valueType(expressions.get(0).column());
    try {
      type.validate(cell.value());
    } catch (RequestException writtenUnderAnEarlierValidator) {
      return true;
    }
    for (Expression expression : expressions) {
      if (!expression.operator().accepts(type.compare(cell.value(), expression.value()))) {
        return true;
      }
    }
    return false;
  }
}
