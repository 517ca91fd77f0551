package org.thriftstore.cql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code INSERT}, {@code UPDATE} or {@code DELETE}. */
public sealed interface Write extends Statement {
  QualifiedName table();

  Using using();

  Guard guard();

  /** {@code INSERT}. */
  record Insert(
      QualifiedName table, List<Name> columns, List<Term> values, Guard guard, Using using)
      implements Write {}

  /** {@code INSERT JSON}, of a string or a marker. */
  record InsertJson(QualifiedName table, Term json, Guard guard, Using using) implements Write {}

  /** {@code UPDATE}. */
  record Update(
      QualifiedName table,
      Using using,
      List<Assignment> assignments,
      List<Relation> where,
      Guard guard)
      implements Write {}

  /** {@code DELETE}, which takes whole rows if it has no targets. */
  record Delete(
      List<Element> targets, QualifiedName table, Using using, List<Relation> where, Guard guard)
      implements Write {}

  /** The USING clause. */
  record Using(@Nullable Term timestamp, @Nullable Term ttl) {
    public static final Using NOTHING = new Using(null, null);
  }

  /** A column, or one element of a collection, or one field of a user type. */
  record Element(Name column, @Nullable Term key, @Nullable Name field) {
    public boolean isWhole() {
      return key == null && field == null;
    }
  }

  /** One part of SET. */
  record Assignment(Element target, Action action, Term value) {
    /** {@code a = v}, {@code a = a + v}, {@code a = a - v} and {@code a = v + a}. */
    public enum Action {
      SET,
      ADD,
      SUBTRACT,
      PREPEND
    }
  }

  /** The IF clause. Only a guard of the kind COLUMNS has conditions. */
  record Guard(Kind kind, List<Condition> conditions) {
    public static final Guard NONE = new Guard(Kind.NONE, List.of());

    /** What must hold for the write to be applied. */
    public enum Kind {
      NONE,
      EXISTS,
      NOT_EXISTS,
      COLUMNS
    }
  }

  /** A test of one column. After IN, the operand is a marker or a tuple of the choices. */
  record Condition(Element subject, Operator operator, Term operand) {}
}
