package org.thriftstore.db.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.thriftstore.db.Database;
import org.thriftstore.db.Session;
import org.thriftstore.db.VirtualTable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.composite.CompositeType;

/** A table's definition, with the function that fills in its rows for a session. */
record SystemTable(Table definition, BiConsumer<Session, Rows> content) implements VirtualTable {
  static Builder named(String name, String comment) {
    return new Builder(name, comment);
  }

  @Override
  public Map<Bytes, List<Cell>> rows(Session session) {
    Rows rows = new Rows(definition);
    content.accept(session, rows);
    return rows.cellsByKey();
  }

  /** Declares a table as CREATE TABLE would. */
  static final class Builder {
    private final String name;
    private final String comment;
    private final List<DeclaredColumn> columns = new ArrayList<>();
    private final List<DataType> clusteringTypes = new ArrayList<>();
    private final Map<Bytes, CollectionType> multiCell = new HashMap<>();
    private String keyspace = Database.SYSTEM_KEYSPACE;
    private DataType keyType = Types.UTF8;
    private Layout layout = Layout.CQL;

    private Builder(String name, String comment) {
      this.name = name;
      this.comment = comment;
    }

    Builder in(String virtualKeyspace) {
      keyspace = virtualKeyspace;
      return this;
    }

    Builder key(DataType type, String column) {
      keyType = type;
      columns.add(new DeclaredColumn(Bytes.utf8(column), type, Role.PARTITION_KEY, 0, null));
      return this;
    }

    Builder clustering(DataType type, String... names) {
      for (String column : names) {
        columns.add(
            new DeclaredColumn(
                Bytes.utf8(column), type, Role.CLUSTERING, clusteringTypes.size(), null));
        clusteringTypes.add(type);
      }
      return this;
    }

    Builder columns(DataType type, String... names) {
      for (String column : names) {
        columns.add(DeclaredColumn.regular(Bytes.utf8(column), type));
        if (type instanceof CollectionType collection) {
          multiCell.put(Bytes.utf8(column), collection);
        }
      }
      return this;
    }

    /** Compact storage, for a table that has no clustering columns. */
    Builder flat() {
      layout = Layout.FLAT;
      return this;
    }

    /** Compact storage, for a table of one clustering column and no other. */
    Builder onlyKeys() {
      layout = Layout.DENSE;
      columns.add(new DeclaredColumn(Bytes.EMPTY, Types.BYTES, Role.COMPACT_VALUE, 0, null));
      return this;
    }

    SystemTable empty() {
      return filledBy((session, rows) -> {});
    }

    SystemTable filledBy(BiConsumer<Session, Rows> content) {
      Table table =
          Table.builder(keyspace, name)
              .id(UUID.nameUUIDFromBytes((keyspace + name).getBytes(UTF_8)))
              .layout(layout)
              .keyType(keyType)
              .comparator(
                  layout == Layout.CQL
                      ? CompositeType.ofCqlTable(clusteringTypes, multiCell)
                      : Types.UTF8)
              .columns(columns)
              .option(TableOption.COMMENT, comment)
              .build();
      return new SystemTable(table, content);
    }
  }
}
