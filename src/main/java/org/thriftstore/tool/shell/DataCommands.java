package org.thriftstore.tool.shell;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.IndexClause;
import org.thriftstore.protocol.thrift.wire.struct.IndexExpression;
import org.thriftstore.protocol.thrift.wire.struct.IndexOperator;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.shell.Spellings.Part;
import org.thriftstore.tool.shell.Spellings.Spelling;

/** The statements that read and write rows. */
record DataCommands(
    ShellSession connection, Spellings spellings, Conversions conversions, Output output) {

  private static final int DEFAULT_LIST_LIMIT = 100;
  private static final int DEFAULT_GET_LIMIT = 1_000_000;
  private static final String COLUMN = "FAMILY[KEY][SUPER]?[COLUMN]";

  /** The longer symbols come first, as they are tried in order. */
  private static final ImmutableMap<String, IndexOperator> OPERATORS =
      ImmutableMap.of(
          ">=", IndexOperator.GTE,
          "<=", IndexOperator.LTE,
          ">", IndexOperator.GT,
          "<", IndexOperator.LT,
          "=", IndexOperator.EQ);

  List<Command> commands() {
    return List.of(
        new Command(
            "set",
            COLUMN + " = VALUE (with ttl = SECONDS)?",
            "set Users['ann']['age'] = long(42) with ttl = 3600",
            this::set),
        new Command(
            "get",
            COLUMN
                + "? (as TYPE)? (limit N)?  |  FAMILY where COLUMN = VALUE (and ...)* (limit N)?",
            "get Users where state = 'UT' and age > 30",
            this::get),
        new Command(
            "list",
            "FAMILY[START:END]? (limit N)? (columns N reversed?)?",
            "list Users limit 10 columns 5",
            this::list),
        new Command("count", "FAMILY[KEY][SUPER]?", "count Users['ann']", this::count),
        new Command("del", COLUMN + "?", "del Users['ann']['age']", this::delete),
        new Command(
            "incr", COLUMN + " (by N)?", "incr Hits['home']['total'] by 5", it -> add(it, 1)),
        new Command("decr", COLUMN + " (by N)?", "decr Hits['home']['total']", it -> add(it, -1)),
        new Command("truncate", "FAMILY", "truncate Users", this::truncate));
  }

  /** A row, a super column or a column. */
  private record Path(
      Spelling spelling, Bytes key, @Nullable Bytes superName, @Nullable Bytes name) {
    ColumnParent parent() {
      return new ColumnParent(spelling.table().name(), superName);
    }

    Bytes requireName() {
      if (name == null) {
        throw new StatementException(
            "Name a column: %s[KEY]%s[COLUMN]"
                .formatted(spelling.table().name(), spelling.table().isSuper() ? "[SUPER]" : ""));
      }
      return name;
    }
  }

  private Spelling readTable(CliWords words) {
    return spellings.of(connection.tableNamed(words.text("a column family")));
  }

  private static Path readPath(Spelling spelling, CliWords words) {
    Bytes key = readPart(spelling, Part.KEYS, words);
    if (key == null) {
      throw words.expected("a key in square brackets");
    }
    Bytes first = readPart(spelling, Part.COMPARATOR, words);
    if (spelling.table().isSuper()) {
      return new Path(spelling, key, first, readPart(spelling, Part.SUB_COMPARATOR, words));
    }
    if (words.isAt("[")) {
      throw words.fault(spelling.table().name() + " has no super columns");
    }
    return new Path(spelling, key, null, first);
  }

  private static @Nullable Bytes readPart(Spelling spelling, Part part, CliWords words) {
    Literal literal = words.subscript(part == Part.KEYS ? "a key" : "a name");
    return literal == null ? null : spelling.parse(part, literal);
  }

  private void set(CliWords words) {
    Path path = readPath(readTable(words), words);
    Bytes name = path.requireName();
    words.expect("=");
    Literal value = words.literal("a value");
    int ttlSeconds = words.countAfter("with ttl =", 0);
    words.expectEnd();
    Column column =
        new Column(
            name,
            path.spelling().parseValue(name, value),
            conversions.nextTimestampMicros(),
            ttlSeconds == 0 ? null : ttlSeconds);
    connection.call(new ModernCall.Insert(path.key(), path.parent(), column, level()));
    if (value.function() != null) {
      path.spelling().assumeValue(name, Conversions.typeOfFunction(value.function()));
    }
    output.line("Value inserted.");
  }

  private void get(CliWords words) {
    Spelling spelling = readTable(words);
    if (words.accept("where")) {
      getWhere(spelling, words);
      return;
    }
    Path path = readPath(spelling, words);
    String type = words.accept("as") ? words.text("a type") : null;
    int limit = words.countAfter("limit", DEFAULT_GET_LIMIT);
    words.expectEnd();
    if (type != null) {
      spelling.assumeValue(path.requireName(), Conversions.typeNamed(type));
    }
    Bytes name = path.name();
    SlicePredicate wanted =
        name == null ? SlicePredicate.first(limit) : SlicePredicate.names(List.of(name));
    List<ColumnOrSuperColumn> columns =
        connection.call(new ModernCall.GetSlice(path.key(), path.parent(), wanted, level()));
    columns.forEach(new RowPrinter(spelling, output)::print);
    if (name == null) {
      output.line("Returned " + columns.size() + " results.");
    } else if (columns.isEmpty()) {
      output.line("Value was not found");
    }
  }

  private void getWhere(Spelling spelling, CliWords words) {
    List<IndexExpression> conditions = new ArrayList<>();
    do {
      Bytes name = spelling.parse(Part.COMPARATOR, words.literal("a column"));
      IndexOperator operator = readOperator(words);
      Bytes value = spelling.parseValue(name, words.literal("a value"));
      conditions.add(new IndexExpression(name, operator, value));
    } while (words.accept("and"));
    int limit = readLimit(words, "limit", "limit");
    words.expectEnd();
    new RowPrinter(spelling, output)
        .printRows(
            connection.call(
                new ModernCall.GetIndexedSlices(
                    new ColumnParent(spelling.table().name()),
                    new IndexClause(conditions, Bytes.EMPTY, limit),
                    SlicePredicate.first(DEFAULT_GET_LIMIT),
                    level())));
  }

  private static IndexOperator readOperator(CliWords words) {
    for (Map.Entry<String, IndexOperator> operator : OPERATORS.entrySet()) {
      if (words.accept(operator.getKey())) {
        return operator.getValue();
      }
    }
    throw words.expected("one of " + String.join(" ", OPERATORS.keySet()));
  }

  private void list(CliWords words) {
    Spelling spelling = readTable(words);
    Bytes start = Bytes.EMPTY;
    Bytes end = Bytes.EMPTY;
    if (words.accept("[") && !words.accept("]")) {
      start = words.isAt(":") ? start : spelling.parse(Part.KEYS, words.literal("a key"));
      words.expect(":");
      end = words.isAt("]") ? end : spelling.parse(Part.KEYS, words.literal("a key"));
      words.expect("]");
    }
    int rows = readLimit(words, "limit", "limit");
    int columns = readLimit(words, "columns", "cell limit");
    boolean reversed = words.accept("reversed");
    words.expectEnd();
    new RowPrinter(spelling, output)
        .printRows(
            connection.call(
                new ModernCall.GetRangeSlices(
                    new ColumnParent(spelling.table().name()),
                    SlicePredicate.range(Bytes.EMPTY, Bytes.EMPTY, reversed, columns),
                    KeyRange.keys(start, end, rows),
                    level())));
  }

  private int readLimit(CliWords words, String keyword, String label) {
    if (!words.isAt(keyword)) {
      output.line("Using default " + label + " of " + DEFAULT_LIST_LIMIT);
    }
    return words.countAfter(keyword, DEFAULT_LIST_LIMIT);
  }

  private void count(CliWords words) {
    Path path = readPath(readTable(words), words);
    words.expectEnd();
    Bytes name = path.name();
    SlicePredicate wanted =
        name == null
            ? SlicePredicate.first(Integer.MAX_VALUE)
            : SlicePredicate.names(List.of(name));
    output.line(
        connection.call(new ModernCall.GetCount(path.key(), path.parent(), wanted, level()))
            + " cells");
  }

  private void delete(CliWords words) {
    Path path = readPath(readTable(words), words);
    words.expectEnd();
    ColumnPath target = new ColumnPath(path.parent().columnFamily(), path.superName(), path.name());
    connection.call(
        path.spelling().table().isCounter()
            ? new ModernCall.RemoveCounter(path.key(), target, level())
            : new ModernCall.Remove(
                path.key(), target, conversions.nextTimestampMicros(), level()));
    output.line(path.superName() == null && path.name() == null ? "row removed." : "cell removed.");
  }

  private void add(CliWords words, int sign) {
    Path path = readPath(readTable(words), words);
    long amount =
        words.accept("by") ? words.number("a number", -Long.MAX_VALUE, Long.MAX_VALUE) : 1;
    words.expectEnd();
    CounterColumn counter = new CounterColumn(path.requireName(), sign * amount);
    connection.call(new ModernCall.Add(path.key(), path.parent(), counter, level()));
    output.line(sign > 0 ? "Value incremented." : "Value decremented.");
  }

  private void truncate(CliWords words) {
    String name = connection.tableNamed(words.lastText("a column family")).name();
    connection.call(new ModernCall.Truncate(name));
    output.line(name + " truncated.");
  }

  private ConsistencyLevel level() {
    return connection.consistency();
  }
}
