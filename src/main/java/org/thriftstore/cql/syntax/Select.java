package org.thriftstore.cql.syntax;

import com.google.common.base.Joiner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code SELECT}.
 *
 * @param items empty for {@code *}
 */
public record Select(
    QualifiedName table,
    boolean json,
    boolean distinct,
    List<Item> items,
    List<Relation> where,
    List<Ordering> orderBy,
    @Nullable Term limit,
    boolean allowFiltering)
    implements Statement {

  public boolean hasAlias(Name name) {
    return items.stream().anyMatch(item -> name.text().equals(item.alias()));
  }

  /** One column of the result. */
  public record Item(Selector selector, @Nullable String alias) {}

  /** A column and its direction, in ORDER BY or CLUSTERING ORDER BY. */
  public record Ordering(Name column, boolean descending) {}

  /** What a column of the result shows. It prints as that column's name. */
  public sealed interface Selector {}

  /** A column's value. */
  public record ColumnSelector(Name column) implements Selector {
    @Override
    public String toString() {
      return column.text();
    }
  }

  /** A field of a user type, or a field of such a field, and so on. */
  public record FieldSelector(Selector whole, List<Name> path) implements Selector {
    @Override
    public String toString() {
      return whole + "." + Joiner.on('.').join(path);
    }
  }

  /** {@code count(*)}. */
  public record RowCount() implements Selector {
    @Override
    public String toString() {
      return "count";
    }
  }

  /** {@code writetime()} or {@code ttl()}. */
  public record CellSelector(boolean isWritetime, Name column) implements Selector {
    @Override
    public String toString() {
      return (isWritetime ? "writetime(" : "ttl(") + column + ")";
    }
  }

  /** A function, named as it was written, of other selectors. */
  public record CallSelector(String function, List<Selector> arguments) implements Selector {
    @Override
    public String toString() {
      return function + "(" + Joiner.on(", ").join(arguments) + ")";
    }
  }
}
