package org.thriftstore.cql.syntax;

import static org.thriftstore.cql.syntax.TermReader.each;
import static org.thriftstore.cql.syntax.TermReader.name;
import static org.thriftstore.cql.syntax.TermReader.names;
import static org.thriftstore.cql.syntax.TermReader.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.Batch;
import org.thriftstore.cql.grammar.CqlParser;
import org.thriftstore.cql.syntax.Relation.Subject;
import org.thriftstore.cql.syntax.Write.Assignment;
import org.thriftstore.cql.syntax.Write.Assignment.Action;
import org.thriftstore.cql.syntax.Write.Guard;

/** Reads a statement out of its parse tree. Arguments stand in the order of the text. */
final class StatementReader {
  private final TermReader terms;

  StatementReader(TermReader terms) {
    this.terms = terms;
  }

  Statement statement(CqlParser.StatementContext context) {
    if (context.select() != null) {
      return select(context.select());
    } else if (context.write() != null) {
      return write(context.write());
    } else if (context.batch() != null) {
      return batch(context.batch());
    } else if (context.use() != null) {
      return new Statement.Use(text(context.use().name()));
    } else if (context.truncate() != null) {
      return new Statement.Truncate(terms.qualifiedName(context.truncate().qualifiedName()));
    }
    return new DefinitionReader(terms).definition(context);
  }

  private Select select(CqlParser.SelectContext context) {
    return new Select(
        terms.qualifiedName(context.qualifiedName()),
        context.JSON() != null,
        context.DISTINCT() != null,
        each(context.selection(), StatementReader::item),
        where(context.where()),
        each(context.ordering(), by -> new Select.Ordering(name(by.name()), by.DESC() != null)),
        context.limit == null ? null : terms.integer(context.limit),
        context.FILTERING() != null);
  }

  private static Select.Item item(CqlParser.SelectionContext context) {
    return new Select.Item(
        selector(context.selector()), context.name() == null ? null : text(context.name()));
  }

  private static Select.Selector selector(CqlParser.SelectorContext context) {
    Select.Selector whole = wholeSelector(context);
    return context.fields.isEmpty()
        ? whole
        : new Select.FieldSelector(whole, each(context.fields, TermReader::name));
  }

  private static Select.Selector wholeSelector(CqlParser.SelectorContext context) {
    if (context.functionName() != null) {
      return new Select.CallSelector(
          TermReader.functionName(context.functionName()),
          each(context.selector(), StatementReader::selector));
    }
    if (context.COUNT() != null) {
      if (context.INTEGER() != null && !context.INTEGER().getText().equals("1")) {
        throw SyntaxError.at(
            context.getStart(), "Only COUNT(1) is supported, got COUNT(" + context.INTEGER() + ")");
      }
      return new Select.RowCount();
    }
    return context.WRITETIME() != null || context.TTL() != null
        ? new Select.CellSelector(context.WRITETIME() != null, name(context.column))
        : new Select.ColumnSelector(name(context.column));
  }

  private List<Relation> where(CqlParser.@Nullable WhereContext context) {
    return context == null ? List.of() : each(context.relation(), this::relation);
  }

  private Relation relation(CqlParser.RelationContext context) {
    if (context instanceof CqlParser.ColumnRelationContext column) {
      return new Relation(
          Subject.COLUMN,
          List.of(name(column.name())),
          operator(column.test()),
          operand(column.test()));
    } else if (context instanceof CqlParser.ContainsRelationContext contains) {
      return new Relation(
          Subject.COLUMN,
          List.of(name(contains.name())),
          contains.KEY() == null ? Operator.CONTAINS : Operator.CONTAINS_KEY,
          terms.term(contains.term()));
    } else if (context instanceof CqlParser.EntryRelationContext entry) {
      if (operator(entry.comparison()) != Operator.EQUAL) {
        throw SyntaxError.at(
            entry.comparison().getStart(), "Only EQ relations are supported on map entries");
      }
      return new Relation(
          Subject.COLUMN,
          List.of(name(entry.name())),
          Operator.CONTAINS_ENTRY,
          new Term.Tuple(each(entry.term(), terms::term)));
    } else if (context instanceof CqlParser.TokenRelationContext token) {
      return new Relation(
          Subject.TOKEN,
          names(token.names()),
          operator(token.comparison()),
          terms.term(token.term()));
    } else if (context instanceof CqlParser.RowRelationContext row) {
      return new Relation(
          Subject.COLUMNS, names(row.names()), operator(row.test()), operand(row.test()));
    }
    return relation(((CqlParser.BracketedRelationContext) context).relation());
  }

  private static Operator operator(CqlParser.TestContext context) {
    return context.IN() != null ? Operator.IN : operator(context.comparison());
  }

  private static Operator operator(CqlParser.ComparisonContext context) {
    String symbol = context.getText();
    return Arrays.stream(Operator.values())
        .filter(operator -> operator.toString().equals(symbol))
        .findFirst()
        .orElseThrow();
  }

  private Term operand(CqlParser.TestContext context) {
    if (context.IN() == null) {
      return terms.term(context.term());
    }
    return context.marker() != null
        ? terms.marker(context.marker())
        : new Term.Tuple(terms.terms(context.terms()));
  }

  private Statement batch(CqlParser.BatchContext context) {
    Batch.Kind kind = Batch.Kind.LOGGED;
    if (context.UNLOGGED() != null) {
      kind = Batch.Kind.UNLOGGED;
    } else if (context.COUNTER() != null) {
      kind = Batch.Kind.COUNTER;
    }
    return new Statement.WriteBatch(
        kind, using(context.using()), each(context.write(), this::write));
  }

  private Write write(CqlParser.WriteContext context) {
    if (context.insert() != null) {
      return insert(context.insert());
    }
    if (context.update() != null) {
      CqlParser.UpdateContext update = context.update();
      return new Write.Update(
          terms.qualifiedName(update.qualifiedName()),
          using(update.using()),
          assignments(update.assignment()),
          where(update.where()),
          guard(update.conditions()));
    }
    CqlParser.DeleteContext delete = context.delete();
    return new Write.Delete(
        each(delete.element(), this::element),
        terms.qualifiedName(delete.qualifiedName()),
        new Write.Using(delete.integer() == null ? null : terms.integer(delete.integer()), null),
        where(delete.where()),
        guard(delete.conditions()));
  }

  private Write insert(CqlParser.InsertContext context) {
    QualifiedName table = terms.qualifiedName(context.qualifiedName());
    Guard guard =
        context.ifNotExists() == null ? Guard.NONE : new Guard(Guard.Kind.NOT_EXISTS, List.of());
    if (context.JSON() == null) {
      return new Write.Insert(
          table,
          names(context.names()),
          terms.terms(context.terms()),
          guard,
          using(context.using()));
    }
    Term json =
        context.marker() != null
            ? terms.marker(context.marker())
            : TermReader.string(context.STRING().getText());
    return new Write.InsertJson(table, json, guard, using(context.using()));
  }

  private Write.Using using(CqlParser.@Nullable UsingContext context) {
    if (context == null) {
      return Write.Using.NOTHING;
    }
    Term timestamp = null;
    Term ttl = null;
    for (CqlParser.UsingItemContext item : context.usingItem()) {
      boolean isTtl = item.TTL() != null;
      // The last of two constants wins, but a marker that lost would be left without a type.
      if ((isTtl ? ttl : timestamp) instanceof Term.Marker) {
        throw SyntaxError.at(item.getStart(), item.getStart().getText() + " is given twice");
      }
      if (isTtl) {
        ttl = terms.integer(item.integer());
      } else {
        timestamp = terms.integer(item.integer());
      }
    }
    return new Write.Using(timestamp, ttl);
  }

  private List<Assignment> assignments(List<CqlParser.AssignmentContext> contexts) {
    List<Assignment> assignments = new ArrayList<>();
    Map<String, Boolean> replacesColumn = new HashMap<>();
    for (CqlParser.AssignmentContext context : contexts) {
      Assignment assignment = assignment(context);
      String column = assignment.target().column().text();
      boolean replaces = assignment.action() == Action.SET && assignment.target().isWhole();
      Boolean earlierReplaces = replacesColumn.put(column, replaces);
      if (earlierReplaces != null && (earlierReplaces || replaces)) {
        throw SyntaxError.at(
            context.getStart(), "Multiple incompatible setting of column " + column);
      }
      assignments.add(assignment);
    }
    return assignments;
  }

  private Assignment assignment(CqlParser.AssignmentContext context) {
    Name column = name(context.name(0));
    List<Term> values = each(context.term(), terms::term);
    if (values.size() == 2) {
      return new Assignment(
          new Write.Element(column, values.get(0), null), Action.SET, values.get(1));
    }
    Write.Element target = new Write.Element(column, null, field(context.member));
    if (context.name().size() == 1 || context.member != null) {
      return new Assignment(target, Action.SET, values.get(0));
    }
    if (!text(context.name(1)).equals(column.text())) {
      throw SyntaxError.at(
          context.name(1).getStart(),
          "Only expressions of the form X = X + <value>, X = X - <value> and X = <value> + X are"
              + " supported.");
    }
    if (context.INTEGER() != null) {
      // In "n = n -1" the sign has become part of the number.
      Term delta = new Term.Literal(Term.Literal.Kind.INTEGER, context.INTEGER().getText());
      return new Assignment(target, Action.ADD, delta);
    }
    if (context.sign == null) {
      return new Assignment(target, Action.PREPEND, values.get(0));
    }
    Action action = context.sign.getText().equals("+") ? Action.ADD : Action.SUBTRACT;
    return new Assignment(target, action, values.get(0));
  }

  private Write.Element element(CqlParser.ElementContext context) {
    return new Write.Element(
        name(context.name(0)),
        context.term() == null ? null : terms.term(context.term()),
        field(context.member));
  }

  private static @Nullable Name field(CqlParser.@Nullable NameContext context) {
    return context == null ? null : name(context);
  }

  private Guard guard(CqlParser.@Nullable ConditionsContext context) {
    if (context == null) {
      return Guard.NONE;
    }
    return new Guard(
        context.ifExists() != null ? Guard.Kind.EXISTS : Guard.Kind.COLUMNS,
        each(context.condition(), this::condition));
  }

  private Write.Condition condition(CqlParser.ConditionContext context) {
    return new Write.Condition(
        element(context.element()), operator(context.test()), operand(context.test()));
  }
}
