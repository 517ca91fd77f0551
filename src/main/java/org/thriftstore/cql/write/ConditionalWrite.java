package org.thriftstore.cql.write;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.cql.row.CellLoader;
import org.thriftstore.cql.row.PartitionRows;
import org.thriftstore.cql.row.TableRow;
import org.thriftstore.cql.syntax.Write.Guard;
import org.thriftstore.db.columns.Levels;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.store.Condition;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.Store;

/**
 * Writes to one partition, some of which have an IF clause. It reads the rows that the clauses are
 * about, decides, and writes only if those rows are still as it read them; if not, it starts again.
 */
final class ConditionalWrite {
  private static final int MAX_ATTEMPTS = 1000;

  private final List<BoundWrite> writes;
  private final boolean isBatch;
  private final CellLayout layout;
  private final Table table;
  private final Execution execution;
  private final Bytes key;

  ConditionalWrite(List<BoundWrite> writes, boolean isBatch) {
    this.writes = writes;
    this.isBatch = isBatch;
    this.layout = writes.get(0).plan().layout();
    this.table = layout.table();
    this.execution = writes.get(0).execution();
    if (writes.stream().anyMatch(write -> write.keys().size() != 1)) {
      throw invalid("IN on the partition key is not supported with conditional updates");
    }
    this.key = writes.get(0).keys().get(0);
    if (writes.stream().anyMatch(write -> !write.keys().contains(key))) {
      throw invalid("Batch with conditions cannot span multiple partitions");
    }
  }

  Result run() {
    Consistency serial = execution.options().serialConsistency();
    Consistency commit = execution.options().consistency();
    Levels.checkConditionalWrite(serial, commit);
    Store store = execution.session().storeOf(table);
    Slice slice = new Slice(testedRanges(), false, Integer.MAX_VALUE);
    CellLoader loader = new CellLoader(execution.options().memory());
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      List<Cell> cells = loader.loadAll(store.slice(table, key, slice, serial));
      Snapshot snapshot = new Snapshot(cells);
      if (!writes.stream().allMatch(snapshot::permits)) {
        return refusal(snapshot);
      }
      Map<Bytes, Bytes> values = cells.stream().collect(Collectors.toMap(Cell::name, Cell::value));
      if (store.writeIf(new Condition(slice, values), mutation(), serial, commit).applied()) {
        return outcome(true, List.of(), List.of());
      }
    }
    throw new RequestException(
        RequestException.Kind.UNAVAILABLE,
        "The row kept changing, so the conditional write was not applied; try again");
  }

  private RowMutation mutation() {
    long timestamp = execution.session().database().nextTimestampMicros();
    WriteAllowance allowance = new WriteAllowance(execution);
    List<Change> changes = new ArrayList<>();
    writes.forEach(write -> changes.addAll(write.mutation(key, timestamp, allowance).changes()));
    return new RowMutation(table, key, changes);
  }

  /** The rows that the conditions are about, in order and without overlap. */
  private List<NameRange> testedRanges() {
    record Tested(NameRange range, Guard.Kind guard) {}
    DataType comparator = table.comparator();
    Map<Bytes, Tested> byStart =
        new TreeMap<>(
            Comparator.comparing((Bytes start) -> !start.isEmpty()).thenComparing(comparator));
    for (BoundWrite write : writes) {
      Guard.Kind guard = write.plan().guard();
      for (NameRange range : rangesTestedBy(write)) {
        Tested earlier = byStart.put(range.start(), new Tested(range, guard));
        if (earlier != null && earlier.guard() != guard) {
          checkMix(earlier.guard(), guard);
        }
      }
    }
    List<NameRange> ranges = new ArrayList<>();
    for (Tested tested : byStart.values()) {
      if (ranges.isEmpty()
          || comparator.compare(tested.range().start(), ranges.get(ranges.size() - 1).end()) > 0) {
        ranges.add(tested.range());
      }
    }
    return ranges;
  }

  /** Of two kinds of guard on one row, Cassandra takes only IF EXISTS after conditions. */
  private static void checkMix(Guard.Kind earlier, Guard.Kind later) {
    if (earlier != Guard.Kind.COLUMNS && later != Guard.Kind.COLUMNS) {
      throw invalid("Cannot mix IF EXISTS and IF NOT EXISTS conditions for the same row");
    }
    if (later != Guard.Kind.EXISTS) {
      throw invalid(
          "Cannot mix IF conditions and IF NOT EXISTS for the same row, nor put them after IF EXISTS");
    }
  }

  private List<NameRange> rangesTestedBy(BoundWrite write) {
    WritePlan plan = write.plan();
    return switch (plan.guard()) {
      case NONE -> List.of();
      case EXISTS, NOT_EXISTS -> List.of(rangeOf(write, plan.onStaticRow()));
      case COLUMNS ->
          plan.conditions().stream().map(it -> rangeOf(write, it.column().isStatic())).toList();
    };
  }

  private NameRange rangeOf(BoundWrite write, boolean isStatic) {
    return isStatic ? layout.statics() : layout.rows(write.clustering());
  }

  /** Shows the tested columns of the tested rows, or every column after IF [NOT] EXISTS. */
  private Result refusal(Snapshot snapshot) {
    CqlView view = layout.view();
    Set<CqlColumn> columns = new LinkedHashSet<>();
    if (isBatch) {
      columns.addAll(view.partitionKey());
      columns.addAll(view.clustering());
    }
    boolean showsAll = false;
    for (BoundWrite write : writes) {
      showsAll |= write.plan().isConditional() && write.plan().conditions().isEmpty();
      write.plan().conditions().forEach(condition -> columns.add(condition.column()));
    }
    List<TableRow> rows = List.copyOf(snapshot.rowsByFirstName.values());
    if (rows.isEmpty() && !snapshot.bare.statics().isEmpty()) {
      rows = List.of(snapshot.bare);
    }
    return outcome(false, showsAll ? view.visibleColumns() : List.copyOf(columns), rows);
  }

  private Result outcome(boolean applied, List<CqlColumn> columns, List<TableRow> rows) {
    ColumnSpec verdictSpec =
        new ColumnSpec(table.keyspace(), table.name(), "[applied]", Types.BOOLEAN);
    Bytes verdict = Bytes.wrap(new byte[] {(byte) (applied ? 1 : 0)});
    if (rows.isEmpty()) {
      List<@Nullable Bytes> only = Collections.singletonList(verdict);
      return new Result.Rows(List.of(verdictSpec), List.of(only), null);
    }
    List<ColumnSpec> specs = Lists.newArrayList(verdictSpec);
    columns.forEach(column -> specs.add(verdictSpec.renamed(column.name(), column.type())));
    List<List<@Nullable Bytes>> result = new ArrayList<>();
    for (TableRow row : rows) {
      List<@Nullable Bytes> values = new ArrayList<>();
      values.add(verdict);
      columns.forEach(it -> values.add(row.value(it, execution.options().collectionFormat())));
      result.add(values);
    }
    return new Result.Rows(specs, result, null);
  }

  /** The tested rows as one read found them. */
  private final class Snapshot {
    private final NavigableMap<Bytes, TableRow> rowsByFirstName = new TreeMap<>(table.comparator());
    private final TableRow bare;

    Snapshot(List<Cell> cells) {
      PartitionRows rows = new PartitionRows(layout, key, cells);
      for (TableRow row; (row = rows.next()) != null; ) {
        rowsByFirstName.put(row.firstCellName(), row);
      }
      bare = rows.staticRow();
    }

    boolean permits(BoundWrite write) {
      WritePlan plan = write.plan();
      TableRow row = plan.onStaticRow() ? null : rowOf(write);
      boolean exists = plan.onStaticRow() ? !bare.statics().isEmpty() : row != null;
      return switch (plan.guard()) {
        case NONE -> true;
        case EXISTS -> exists;
        case NOT_EXISTS -> !exists;
        case COLUMNS ->
            plan.conditions().stream()
                .allMatch(it -> it.holdsFor(row == null ? bare : row, write.execution()));
      };
    }

    private @Nullable TableRow rowOf(BoundWrite write) {
      NameRange range = layout.rows(write.clustering());
      Map<Bytes, TableRow> within =
          range.isAll()
              ? rowsByFirstName
              : rowsByFirstName.subMap(range.start(), true, range.end(), true);
      return Iterables.getFirst(within.values(), null);
    }
  }
}
