package org.thriftstore.store.cluster.catalog;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.mapping.GatewayTables;
import org.thriftstore.store.cluster.mapping.TableMapping;
import org.thriftstore.store.cluster.read.IndexQueries;

/** Applies a change of the catalog to the cluster, and sees its new indexes through. */
public final class CatalogChanger {
  private static final Logger LOG = LoggerFactory.getLogger(CatalogChanger.class);
  private static final Duration INDEX_POLL_INTERVAL = Duration.ofMillis(100);
  private static final int MAX_INDEX_POLLS = 300;

  private final ClusterConnection connection;
  private final SchemaCache schemas;
  private final IndexQueries indexes;

  public CatalogChanger(ClusterConnection connection, SchemaCache schemas, IndexQueries indexes) {
    this.connection = connection;
    this.schemas = schemas;
    this.indexes = indexes;
  }

  public synchronized Catalog apply(UnaryOperator<Catalog> change) {
    while (true) {
      ClusterSchema schema = schemas.refresh();
      SchemaPlan plan = new SchemaPlan(schema, change.apply(schema.catalog()), indexClause());
      if (plan.statements().isEmpty()) {
        return schema.catalog();
      }
      try {
        schemas.change(plan.statements());
      } catch (RequestException e) {
        // Gateways that start together race to make the same tables.
        if (e.kind() == RequestException.Kind.ALREADY_EXISTS
            && !schemas.refresh().version().equals(schema.version())) {
          continue;
        }
        throw e;
      }
      plan.indexedTables().forEach(table -> finishIndexes(table, schema.catalog()));
      return schemas.refresh().catalog();
    }
  }

  /** From 5.0 a cluster's default may be SAI, which refuses blobs. */
  private String indexClause() {
    return connection.majorVersion() >= 5 ? " USING 'legacy_local_table'" : "";
  }

  private void finishIndexes(Table table, Catalog before) {
    TableMapping mapping = schemas.refresh().mappingOf(table);
    try {
      mapping.unfilledIndexes().forEach(name -> indexes.fill(mapping, name));
    } catch (RequestException e) {
      throw takeBack(mapping, before.table(table.keyspace(), table.name()), e);
    }
    try {
      awaitBuilt(mapping.withFilledIndexes());
    } catch (RequestException e) {
      LOG.warn(
          "The cluster is still building an index of {}, and fails its look-ups until it is done: {}",
          table.qualifiedName(),
          e.getMessage());
    }
    if (!mapping.unfilledIndexes().isEmpty() && isUnchanged(mapping)) {
      schemas.change(List.of(GatewayTables.describe(mapping.definition(), Set.of())));
    }
  }

  /** Filling takes long, and a change through another gateway meanwhile must not be undone. */
  private boolean isUnchanged(TableMapping table) {
    return schemas.refresh().mappingOf(table.definition()).definition().equals(table.definition());
  }

  /** Restores the definition from before an index that could not be filled, and says so. */
  private RequestException takeBack(
      TableMapping table, @Nullable Table before, RequestException failure) {
    String problem =
        "A new index of %s could not be filled: %s. "
            .formatted(table.definition().qualifiedName(), failure.getMessage());
    try {
      if (before != null && isUnchanged(table)) {
        schemas.change(GatewayTables.alter(table, before, indexClause()));
        return new RequestException(
            RequestException.Kind.INVALID, problem + "The column family is as it was", failure);
      }
    } catch (RequestException e) {
      failure.addSuppressed(e);
    }
    return new RequestException(
        RequestException.Kind.OUTCOME_UNKNOWN,
        problem + "Its look-ups scan the table until the next change to the column family fills it",
        failure);
  }

  /** The cluster builds an index in the background, and fails every look-up until it is done. */
  private void awaitBuilt(TableMapping table) {
    for (Index index : table.definition().indexes()) {
      for (int polls = 1; !isBuilt(table, index, polls == MAX_INDEX_POLLS); polls++) {
        Uninterruptibles.sleepUninterruptibly(INDEX_POLL_INTERVAL);
      }
    }
  }

  /** With a replica down there is no telling, and so nothing to wait for. */
  private boolean isBuilt(TableMapping table, Index index, boolean lastTry) {
    try {
      indexes.keysWith(table, index.column(), Bytes.EMPTY, RowRange.ALL, Consistency.ALL).next();
      return true;
    } catch (RequestException e) {
      if (lastTry) {
        throw e;
      }
      return e.kind() != RequestException.Kind.OUTCOME_UNKNOWN;
    }
  }
}
