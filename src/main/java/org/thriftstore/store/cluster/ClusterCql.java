package org.thriftstore.store.cluster;

import com.datastax.oss.driver.api.core.cql.ColumnDefinition;
import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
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
import org.thriftstore.store.cluster.driver.PagedRows;
import org.thriftstore.store.cluster.mapping.ClusterTypes;
import org.thriftstore.store.cluster.mapping.GatewayTables;
import org.thriftstore.store.cluster.mapping.TableMapping;
import org.thriftstore.store.cluster.write.LockTable;

/**
 * Sends clients' own CQL to the cluster. The caller has checked their permissions, and has named
 * the keyspace of every table. Collections are in the native protocol's form.
 */
public final class ClusterCql {
  private static final Set<String> GATEWAY_COLUMNS =
      Set.of(GatewayTables.TTL_COLUMN, GatewayTables.TERM_COLUMN, GatewayTables.VERSION_COLUMN);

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

  /**
   * A statement that reads or writes.
   *
   * @param values those of a prepared statement, or null to send the text as it is
   * @param paged false for a statement that the cluster refuses to page
   */
  public record Request(
      String cql,
      @Nullable List<@Nullable Bytes> values,
      boolean isRead,
      boolean paged,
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
    TableMapping mapping = table == null ? null : gatewayTable(keyspace, table);
    if (mapping != null && use == Use.ALTER) {
      throw mapping.refusal("it was defined through Thrift, and must be changed that way");
    }
    if (mapping != null && use == Use.WRITE && !mapping.termNames().isEmpty()) {
      throw mapping.refusal("its indexes would miss what CQL writes");
    }
  }

  /** Runs a schema statement, and returns when every gateway will act on it. */
  public void changeSchema(String cql) {
    schemas.change(List.of(cql));
  }

  public Signature prepare(String cql) {
    PreparedStatement prepared = connection.prepare(cql);
    ColumnDefinitions markers = prepared.getVariableDefinitions();
    ColumnDefinitions columns = prepared.getResultSetDefinitions();
    return new Signature(
        fields(markers, IntStream.range(0, markers.size()).boxed().toList()),
        fields(columns, visible(columns)));
  }

  public Rows execute(Request request) {
    StatementBuilder<?, ?> statement =
        request.values() == null
            ? SimpleStatement.builder(request.cql())
            : connection.bindWithNulls(request.cql(), request.values());
    statement.setIdempotence(request.isRead());
    statement.setSerialConsistencyLevel(ClusterConnection.level(request.serialConsistency()));
    long now = connection.nowSeconds();
    PagedRows rows =
        new PagedRows(
            connection,
            connection.finish(statement, request.consistency(), now),
            request.paged() ? PagedRows.firstPageRows(Integer.MAX_VALUE) : Integer.MAX_VALUE,
            now);
    List<Integer> visible = visible(rows.columns());
    return new Rows(
        fields(rows.columns(), visible),
        rows.map(
            row -> {
              List<@Nullable Bytes> values = new ArrayList<>(visible.size());
              visible.forEach(index -> values.add(PagedRows.field(row, index)));
              return values;
            }));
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
        && gatewayTable(column.getKeyspace().asInternal(), column.getTable().asInternal()) != null;
  }

  private @Nullable TableMapping gatewayTable(String keyspace, String table) {
    TableMapping mapping = schemas.current().mappings().get(keyspace + "." + table);
    return mapping != null && mapping.isMadeByGateway() ? mapping : null;
  }

  private static List<Field> fields(ColumnDefinitions definitions, List<Integer> places) {
    return places.stream()
        .map(definitions::get)
        .map(
            column ->
                new Field(
                    column.getKeyspace().asInternal(),
                    column.getTable().asInternal(),
                    column.getName().asInternal(),
                    ClusterTypes.of(column.getType())))
        .toList();
  }
}
