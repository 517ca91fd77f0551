package org.thriftstore.cql.version2;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.columns.RowFilter;
import org.thriftstore.model.Consistency;

/** A statement as it was written. Names are case-sensitive. */
sealed interface Cql2Syntax {
  /** The keyspace is null where the session's is meant. */
  record TableName(@Nullable String keyspace, String name) {}

  /** What a SELECT asks of each row. */
  sealed interface Wanted {}

  record Named(List<Cql2Term> names) implements Wanted {}

  /** A slice, in the order of traversal. Only a bare {@code *} lists the key with the columns. */
  record Between(Cql2Term start, Cql2Term finish, int count, boolean withKey) implements Wanted {}

  record Comparison(Cql2Term name, RowFilter.Operator operator, Cql2Term value) {}

  /** Rows by their keys, after the name that the statement has for the key. */
  record Keys(Cql2Term alias, List<Cql2Term> values) {}

  record Query(
      TableName table,
      boolean counts,
      Wanted wanted,
      boolean reversed,
      Consistency consistency,
      @Nullable Keys keys,
      List<Comparison> comparisons,
      int limit)
      implements Cql2Syntax {}

  record Using(
      @Nullable Consistency consistency, @Nullable Long timestamp, @Nullable Integer ttlSeconds) {}

  /** What a write does to a column. */
  sealed interface Edit {}

  record Assign(Cql2Term value) implements Edit {}

  record Increase(long delta) implements Edit {}

  record Remove() implements Edit {}

  /** An INSERT, UPDATE or DELETE. With no edits, it deletes the rows. */
  record Modify(TableName table, Using using, Keys keys, Map<Cql2Term, Edit> edits) {}

  /** A batch, or a single write as a batch of one. */
  record Modifications(Consistency consistency, @Nullable Long timestamp, List<Modify> writes)
      implements Cql2Syntax {}

  record UseKeyspace(String keyspace) implements Cql2Syntax {}

  record TruncateTable(TableName table) implements Cql2Syntax {}

  /** A change of the schema. */
  sealed interface Define extends Cql2Syntax {}

  record CreateKeyspace(String name, Map<String, String> properties) implements Define {}

  record DropKeyspace(String name) implements Define {}

  record Declaration(String name, String type, boolean isKey) {}

  record CreateTable(TableName table, List<Declaration> columns, Map<String, String> properties)
      implements Define {}

  record DropTable(TableName table) implements Define {}

  record AlterProperties(TableName table, Map<String, String> properties) implements Define {}

  /** ADD, or if the column must exist, ALTER ... TYPE. */
  record DeclareColumn(TableName table, String column, String type, boolean mustExist)
      implements Define {}

  record DropColumn(TableName table, String column) implements Define {}

  /** An empty name asks for the default. */
  record CreateIndex(String name, TableName table, String column) implements Define {}

  record DropIndex(String name) implements Define {}
}
