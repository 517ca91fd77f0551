package org.thriftstore.cql.version2;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.thriftstore.model.RequestException.invalid;

import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.cql.version2.Cql2Syntax.Assign;
import org.thriftstore.cql.version2.Cql2Syntax.Between;
import org.thriftstore.cql.version2.Cql2Syntax.Comparison;
import org.thriftstore.cql.version2.Cql2Syntax.Edit;
import org.thriftstore.cql.version2.Cql2Syntax.Increase;
import org.thriftstore.cql.version2.Cql2Syntax.Keys;
import org.thriftstore.cql.version2.Cql2Syntax.Modifications;
import org.thriftstore.cql.version2.Cql2Syntax.Modify;
import org.thriftstore.cql.version2.Cql2Syntax.Named;
import org.thriftstore.cql.version2.Cql2Syntax.TableName;
import org.thriftstore.cql.version2.Cql2Syntax.Using;
import org.thriftstore.cql.version2.Cql2Syntax.Wanted;
import org.thriftstore.db.columns.RowFilter;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestMemory;

/** Parses reads and writes. Nothing in CQL2 nests, so no statement can exhaust the stack. */
final class Cql2Parser {
  /** Of rows in a result, and of columns in a row. */
  private static final int DEFAULT_LIMIT = 10_000;

  private static final Map<String, RowFilter.Operator> OPERATORS =
      Map.of(
          "=", RowFilter.Operator.EQ,
          "<", RowFilter.Operator.LT,
          "<=", RowFilter.Operator.LTE,
          ">", RowFilter.Operator.GT,
          ">=", RowFilter.Operator.GTE);

  private final Lexemes in;
  private final TermParser terms;

  private Cql2Parser(Lexemes in) {
    this.in = in;
    this.terms = new TermParser(in);
  }

  static Cql2Statement parse(String text, CqlLimits limits, RequestMemory memory) {
    Lexemes in = new Lexemes(text, limits, memory);
    Cql2Parser parser = new Cql2Parser(in);
    Cql2Syntax syntax = parser.statement();
    in.accept(";");
    if (!in.atEnd()) {
      throw in.unexpected("the end of the CQL2 statement");
    }
    return new Cql2Statement(text, syntax, parser.terms.markerCount(), in.count());
  }

  private Cql2Syntax statement() {
    if (in.accept("SELECT")) {
      return query();
    }
    if (in.accept("BEGIN")) {
      return batch();
    }
    if (in.accept("USE")) {
      return new Cql2Syntax.UseKeyspace(terms.text("a keyspace"));
    }
    if (in.accept("TRUNCATE")) {
      return new Cql2Syntax.TruncateTable(terms.tableName());
    }
    Cql2Syntax.Define definition = new DefinitionParser(in, terms).definition();
    if (definition != null) {
      return definition;
    }
    Modify write = write("a statement");
    return new Modifications(levelOf(write.using()), null, List.of(write));
  }

  private Cql2Syntax query() {
    boolean counts = in.accept("COUNT");
    if (counts) {
      in.expect("(");
    }
    Integer first = in.accept("FIRST") ? count() : null;
    boolean reversed = in.accept("REVERSED");
    boolean isStar = in.peek().is("*");
    Wanted wanted = wanted(first);
    if (counts) {
      in.expect(")");
      if (!isStar && !wanted.equals(new Named(List.of(Cql2Term.of("1"))))) {
        throw invalid("Only COUNT(*) and COUNT(1) operations are currently supported.");
      }
    }
    in.expect("FROM");
    TableName table = terms.tableName();
    Consistency consistency = Consistency.ONE;
    if (in.accept("USING")) {
      in.expect("CONSISTENCY");
      consistency = in.level();
    }
    Keys keys = null;
    List<Comparison> comparisons = List.of();
    if (in.accept("WHERE")) {
      if (in.peek(1).is("IN")) {
        keys = keys();
      } else {
        comparisons = in.separated("AND", this::comparison);
      }
    }
    int limit = in.accept("LIMIT") ? count() : DEFAULT_LIMIT;
    return new Cql2Syntax.Query(
        table, counts, wanted, reversed, consistency, keys, comparisons, limit);
  }

  private Wanted wanted(@Nullable Integer first) {
    int count = requireNonNullElse(first, DEFAULT_LIMIT);
    if (in.accept("*")) {
      return new Between(Cql2Term.EMPTY, Cql2Term.EMPTY, count, first == null);
    }
    if (!in.peek(1).is("..")) {
      return new Named(terms.terms());
    }
    Cql2Term start = terms.term();
    in.expect("..");
    return new Between(start, terms.term(), count, false);
  }

  private int count() {
    return (int) in.integer(0, Integer.MAX_VALUE);
  }

  private Comparison comparison() {
    Cql2Term name = terms.term();
    in.expect("=", "<", "<=", ">", ">=");
    RowFilter.Operator operator = requireNonNull(OPERATORS.get(in.previous().text()));
    return new Comparison(name, operator, terms.term());
  }

  private Keys keys() {
    Cql2Term alias = terms.term();
    in.expect("=", "IN");
    return new Keys(alias, in.previous().is("=") ? List.of(terms.term()) : terms.termsInBrackets());
  }

  private Cql2Syntax batch() {
    in.expect("BATCH");
    Using using = using(true);
    if (requireNonNullElse(using.ttlSeconds(), 0) != 0) {
      throw invalid("Global TTL on the BATCH statement is not supported.");
    }
    List<Modify> writes = new ArrayList<>();
    do {
      Modify write = write(writes.isEmpty() ? "a write" : "a write or APPLY BATCH");
      if (write.using().consistency() != null) {
        throw invalid("Consistency level must be set on the BATCH, not individual statements");
      }
      if (write.using().timestamp() != null && using.timestamp() != null) {
        throw invalid("Timestamp must be set either on BATCH or individual statements");
      }
      writes.add(write);
      in.accept(";");
    } while (!in.accept("APPLY"));
    in.expect("BATCH");
    return new Modifications(levelOf(using), using.timestamp(), writes);
  }

  private static Consistency levelOf(Using using) {
    return requireNonNullElse(using.consistency(), Consistency.ONE);
  }

  private Modify write(String expected) {
    if (in.accept("INSERT")) {
      return insert();
    }
    if (in.accept("UPDATE")) {
      return update();
    }
    if (in.accept("DELETE")) {
      return delete();
    }
    throw in.unexpected(expected);
  }

  private Modify insert() {
    in.expect("INTO");
    TableName table = terms.tableName();
    List<Cql2Term> names = terms.termsInBrackets();
    in.expect("VALUES");
    List<Cql2Term> values = terms.termsInBrackets();
    if (names.size() != values.size()) {
      throw invalid("unmatched column names/values");
    }
    if (names.size() == 1) {
      throw invalid("no columns specified for INSERT");
    }
    Map<Cql2Term, Edit> edits = new LinkedHashMap<>();
    for (int i = 1; i < names.size(); i++) {
      edits.put(names.get(i), new Assign(values.get(i)));
    }
    return new Modify(table, using(true), new Keys(names.get(0), List.of(values.get(0))), edits);
  }

  private Modify update() {
    TableName table = terms.tableName();
    Using using = using(true);
    in.expect("SET");
    Map<Cql2Term, Edit> edits = new LinkedHashMap<>();
    do {
      Cql2Term name = terms.term();
      in.expect("=");
      edits.put(name, edit(name));
    } while (in.accept(","));
    in.expect("WHERE");
    return new Modify(table, using, keys(), edits);
  }

  private Edit edit(Cql2Term name) {
    Cql2Term value = terms.term();
    long delta;
    if (in.accept("+")) {
      String text = terms.term().text();
      Long amount = Longs.tryParse(text);
      if (amount == null) {
        throw invalid("'" + text + "' is an invalid value, should be a long.");
      }
      delta = amount;
    } else if (in.accept("-")) {
      delta = -in.integer(-Long.MAX_VALUE, Long.MAX_VALUE);
    } else if (in.peek().kind() == Lexeme.Kind.INTEGER) {
      // In "hits -1", the sign is a part of the number.
      delta = in.integer(Long.MIN_VALUE, 0);
    } else {
      return new Assign(value);
    }
    if (!value.text().equals(name.text())) {
      throw invalid("Only expressions like X = X + <long> are supported.");
    }
    return new Increase(delta);
  }

  private Modify delete() {
    Map<Cql2Term, Edit> edits = new LinkedHashMap<>();
    if (!in.peek().is("FROM")) {
      terms.terms().forEach(name -> edits.put(name, new Cql2Syntax.Remove()));
    }
    in.expect("FROM");
    TableName table = terms.tableName();
    Using using = using(false);
    in.expect("WHERE");
    return new Modify(table, using, keys(), edits);
  }

  private Using using(boolean takesTtl) {
    Consistency consistency = null;
    Long timestamp = null;
    Integer ttlSeconds = null;
    for (boolean more = in.accept("USING"); more; more = in.acceptNextSetting()) {
      if (in.accept("CONSISTENCY")) {
        consistency = in.level();
      } else if (in.accept("TIMESTAMP")) {
        timestamp = in.integer(Long.MIN_VALUE, Long.MAX_VALUE);
      } else if (takesTtl && in.accept("TTL")) {
        // As in Cassandra, a negative one means that there is none.
        ttlSeconds = (int) Math.max(0, in.integer(Integer.MIN_VALUE, Integer.MAX_VALUE));
      } else {
        throw in.unexpected("CONSISTENCY or TIMESTAMP" + (takesTtl ? " or TTL" : ""));
      }
    }
    return new Using(consistency, timestamp, ttlSeconds);
  }
}
