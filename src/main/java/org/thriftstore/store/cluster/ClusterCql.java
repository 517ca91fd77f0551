package org.thriftstore.store.cluster;

import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.ColumnDefinition;
import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatementBuilder;
import com.datastax.oss.driver.api.core.cql.StatementBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.cluster.catalog.ClusterSchema;
import org.thriftstore.store.cluster.catalog.SchemaCache;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.driver.PageSizes;
import org.thriftstore.store.cluster.driver.PagedRows;
import org.thriftstore.store.cluster.mapping.ClusterTypes;
import org.thriftstore.store.cluster.mapping.GatewayTables;
import org.thriftstore.store.cluster.mapping.SystemSchemaRows;
import org.thriftstore.store.cluster.mapping.TableMapping;
import org.thriftstore.store.cluster.mapping.UpgradedTables;
import org.thriftstore.store.cluster.write.LockTable;

/**
 * Sends clients' own CQL to the cluster. The caller has checked their permissions, and has named
 * the keyspace of every table. Collections are in the native protocol's form.
 */
public final class ClusterCql {
  private static final Set<String> GATEWAY_COLUMNS =
      Set.of(GatewayTables.TTL_COLUMN, GatewayTables.TERM_COLUMN, GatewayTables.MARK_COLUMN);

  /** What a statement does to something that it names. */
  public enum Use {
    READ,
    WRITE,
    ALTER,
    /** Making, truncating or dropping it. */
    WHOLE
  }

  /** A marker, or a column of a result. */
  public record Field(String keyspace, String table, String name, DataType type) {}

  /** What a prepared statement takes and gives. */
  public record Signature(List<Field> markers, List<Field> columns) {}

  /** A result, which has no columns if the statement gives no rows. */
  public record Rows(List<Field> columns, Cursor<List<@Nullable Bytes>> values) {}

  /** What a statement is, as far as that decides how it is sent. */
  public enum Form {
    READ,
    /** A read that the cluster refuses to page. */
    UNPAGED_READ,
    /** A read of many rows that gives few. */
    AGGREGATE,
    WRITE,
    CONDITIONAL_WRITE,
    TRUNCATION;

    boolean isRead() {
      return this == READ || this == UNPAGED_READ || this == AGGREGATE;
    }
  }

  /**
   * A statement that reads or writes.
   *
   * @param table the first that it names, quoted and with its keyspace
   * @param values those of a prepared statement, or null to send the text as it is
   * @param timestamp the gateway's time, for the writes that name none
   */
  public record Request(
      String cql,
      Form form,
      String table,
      @Nullable List<@Nullable Bytes> values,
      long timestamp,
      Consistency consistency,
      Consistency serialConsistency) {}

  private final ClusterConnection connection;
  private final SchemaCache schemas;

  ClusterCql(ClusterConnection connection, SchemaCache schemas) {
    this.connection = connection;
    this.schemas = schemas;
  }

  /** Refuses what would expose the cluster's or the gateway's own data, or make an answer wrong. */
  public void checkAllowed(Use use, String keyspace, @Nullable String table) {
    if (ClusterSchema.belongsToCluster(keyspace) || LockTable.TABLE.equals(table)) {
      throw new RequestException(
          RequestException.Kind.UNAUTHORIZED,
          (table == null ? keyspace : keyspace + "." + table)
              + " is internal, and cannot be reached through a gateway");
    }
    TableMapping mapping = table == null ? null : gatewayTable(schemas.current(), keyspace, table);
    if (mapping != null && use == Use.ALTER) {
      throw mapping.refusal("it was defined through Thrift, and must be changed that way");
    }
    if (mapping != null && use == Use.WRITE && !mapping.termNames().isEmpty()) {
      throw mapping.refusal("its indexes would miss what CQL writes");
    }
  }

  /** The first number of the cluster's release. */
  public int majorVersion() {
    return connection.majorVersion();
  }

  /** Runs a schema statement, and returns when every gateway will act on it. */
  public void changeSchema(String cql) {
    schemas.change(List.of(cql));
  }

  /** Records in a compact table's comment what DROP COMPACT STORAGE is about to erase. */
  public void markBeforeDrop(String keyspace, String table) {
    TableMapping mapping = schemas.current().mappings().get(keyspace + "." + table);
    String marking = mapping == null ? null : UpgradedTables.markingBeforeDrop(mapping);
    if (marking != null) {
      changeSchema(marking);
    }
  }

  /**
   * The columns that clients may see of a table in which the gateway keeps others, or else null.
   */
  public @Nullable List<String> clientColumns(String keyspace, String table) {
    TableMapping mapping = gatewayTable(schemas.current(), keyspace, table);
    if (mapping == null || !mapping.hasRowMarks()) {
      return null;
    }
    List<String> columns = new ArrayList<>(mapping.keyColumns());
    columns.addAll(mapping.requireClustering().columns());
    columns.add(mapping.valueColumn());
    return columns;
  }

  /** The driver keeps what a text first meant, so each version of the schema gets its own text. */
  private String versioned(String cql) {
    return "/* " + schemas.current().version() + " */ " + cql;
  }

  public Signature prepare(String cql) {
    PreparedStatement prepared = connection.prepare(versioned(cql));
    ColumnDefinitions markers = prepared.getVariableDefinitions();
    ColumnDefinitions columns = prepared.getResultSetDefinitions();
    return new Signature(
        fields(markers, IntStream.range(0, markers.size()).boxed().toList()),
        fields(columns, visible(columns)));
  }

  public Rows execute(Request request) {
    Form form = request.form();
    StatementBuilder<?, ?> statement = statementOf(request);
    statement.setIdempotence(form.isRead());
    statement.setSerialConsistencyLevel(ClusterConnection.level(request.serialConsistency()));
    if (form == Form.WRITE) {
      // Left to the nodes, two writes of one client could swap by the difference of their clocks.
      statement.setQueryTimestamp(schemas.nodeClock().stamp(request.timestamp()));
    } else if (form == Form.CONDITIONAL_WRITE) {
      schemas.nodeClock().awaitStamps();
    } else if (form == Form.TRUNCATION) {
      statement.setTimeout(ClusterStore.TRUNCATE_TIMEOUT);
    }
    PageSizes sizes = connection.pageSizesOf(request.table());
    int pageRows =
        switch (form) {
          case READ -> sizes.firstPageRows(Integer.MAX_VALUE);
          case AGGREGATE -> sizes.unseenPageRows();
          default -> PagedRows.UNPAGED;
        };
    long now = connection.nowSeconds();
    PagedRows rows =
        new PagedRows(
            connection,
            connection.finish(statement, request.consistency(), now),
            sizes,
            pageRows,
            now);
    ColumnDefinitions columns =
        form == Form.CONDITIONAL_WRITE
            ? ClusterConnection.conditionally(rows::columns)
            : rows.columns();
    List<Integer> visible = visible(columns);
    return new Rows(
        fields(columns, visible),
        rows.map(
            row -> {
              List<@Nullable Bytes> values = new ArrayList<>(visible.size());
              visible.forEach(index -> values.add(PagedRows.field(row, index)));
              return values;
            }));
  }

  private StatementBuilder<?, ?> statementOf(Request request) {
    List<@Nullable Bytes> values = request.values();
    if (values == null) {
      return SimpleStatement.builder(request.cql());
    }
    BoundStatementBuilder bound = connection.bindWithNulls(versioned(request.cql()), values);
    if (connection.speaksVersion5() || !request.form().isRead()) {
      return bound;
    }
    // The older protocol would give the rows under the columns that the statement first had.
    SimpleStatementBuilder unprepared = SimpleStatement.builder(request.cql());
    values.forEach(value -> unprepared.addPositionalValue(value == null ? null : value.asBuffer()));
    return unprepared
        .setRoutingKeyspace(bound.build().getRoutingKeyspace())
        .setRoutingKey(bound.build().getRoutingKey());
  }

  /** The places of all but the gateway's own columns, which {@code SELECT *} would show. */
  private List<Integer> visible(ColumnDefinitions columns) {
    return IntStream.range(0, columns.size())
        .filter(index -> !isGatewayColumn(columns.get(index)))
        .boxed()
        .toList();
  }

  private boolean isGatewayColumn(ColumnDefinition column) {
    return GATEWAY_COLUMNS.contains(column.getName().asInternal())
        && gatewayTable(
                schemas.lastKnown(),
                column.getKeyspace().asInternal(),
                column.getTable().asInternal())
            != null;
  }

  private static @Nullable TableMapping gatewayTable(
      ClusterSchema schema, String keyspace, String table) {
    TableMapping mapping = schema.mappings().get(keyspace + "." + table);
    return mapping != null && mapping.isMadeByGateway() ? mapping : null;
  }

  private List<Field> fields(ColumnDefinitions definitions, List<Integer> places) {
    return places.stream().map(definitions::get).map(this::field).toList();
  }

  private Field field(ColumnDefinition column) {
    String keyspace = column.getKeyspace().asInternal();
    String table = column.getTable().asInternal();
    String name = column.getName().asInternal();
    DataType type = ClusterTypes.of(column.getType());
    SystemSchemaRows stored = schemas.lastKnown().storedTables().get(keyspace + "." + table);
    boolean frozen = type.isMultiCell() && stored != null && stored.isFrozen(name, type);
    return new Field(keyspace, table, name, frozen ? type.frozen() : type);
  }
}
