package org.thriftstore.cql.syntax;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.CqlTypeName;

/** A statement that changes the schema. */
public sealed interface Definition extends Statement {
  /** A definition of something inside a keyspace. */
  sealed interface InKeyspace extends Definition {
    /** The table or type or, in DROP INDEX, the index. */
    QualifiedName subject();
  }

  /** {@code CREATE KEYSPACE}. */
  record CreateKeyspace(String keyspace, boolean ifNotExists, Properties properties)
      implements Definition {}

  /** {@code ALTER KEYSPACE}. */
  record AlterKeyspace(String keyspace, Properties properties) implements Definition {}

  /** {@code DROP KEYSPACE}. */
  record DropKeyspace(String keyspace, boolean ifExists) implements Definition {}

  /** {@code CREATE TABLE}, with every primary key that it declares. */
  record CreateTable(
      QualifiedName subject,
      boolean ifNotExists,
      List<ColumnDeclaration> columns,
      List<PrimaryKey> primaryKeys,
      boolean compact,
      List<Select.Ordering> clusteringOrder,
      Properties properties)
      implements InKeyspace {}

  /** {@code ALTER TABLE}. */
  record AlterTable(QualifiedName subject, Alteration alteration) implements InKeyspace {}

  /** {@code DROP TABLE}. */
  record DropTable(QualifiedName subject, boolean ifExists) implements InKeyspace {}

  /** {@code CREATE INDEX}. */
  record CreateIndex(
      QualifiedName subject,
      @Nullable String index,
      boolean ifNotExists,
      Name column,
      IndexTarget target,
      boolean isCustom,
      boolean hasOptions)
      implements InKeyspace {}

  /** {@code DROP INDEX}. */
  record DropIndex(QualifiedName subject, boolean ifExists) implements InKeyspace {}

  /** What of its column an index holds. */
  enum IndexTarget {
    VALUES,
    KEYS,
    ENTRIES,
    FULL;

    @Override
    public String toString() {
      return Ascii.toLowerCase(name());
    }
  }

  /** {@code CREATE TYPE}. */
  record CreateType(QualifiedName subject, boolean ifNotExists, List<ColumnDeclaration> fields)
      implements InKeyspace {}

  /** {@code ALTER TYPE}, which adds, retypes or renames fields as ALTER TABLE does columns. */
  record AlterType(QualifiedName subject, Alteration alteration) implements InKeyspace {}

  /** {@code DROP TYPE}. */
  record DropType(QualifiedName subject, boolean ifExists) implements InKeyspace {}

  /** A new column or field. */
  record ColumnDeclaration(Name name, CqlTypeName type, boolean isStatic) {}

  /** The columns that place a row. */
  record PrimaryKey(List<String> partitionKey, List<String> clustering) {}

  /** What follows WITH. No name is in both maps. */
  record Properties(Map<String, String> values, Map<String, Map<String, String>> maps) {}

  /** What ALTER TABLE does. */
  sealed interface Alteration {}

  /** {@code ADD}. */
  record AddColumn(ColumnDeclaration column) implements Alteration {}

  /** {@code ALTER ... TYPE}. */
  record ChangeType(Name column, CqlTypeName type) implements Alteration {}

  /** {@code DROP}, with the timestamp that a saved schema may give it. */
  record DropColumn(Name column, @Nullable Long timestamp) implements Alteration {}

  /** {@code RENAME}, with old and new names in turn. */
  record RenameColumns(List<Name> oldAndNewNames) implements Alteration {}

  /** {@code WITH}. */
  record SetOptions(Properties properties) implements Alteration {}
}
