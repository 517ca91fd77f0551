package org.thriftstore.store.cluster.catalog;

import com.datastax.oss.driver.api.core.Version;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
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
      plan.indexedTables().forEach(this::finishIndexes);
      return schemas.refresh().catalog();
    }
  }

  /** From 5.0 a cluster's default may be SAI, which refuses blobs. */
  private String indexClause() {
    Version version = connection.firstNode().getCassandraVersion();
    return version != null && version.getMajor() >= 5 ? " USING 'legacy_local_table'" : "";
  }

  private void finishIndexes(Table table) {
    TableMapping mapping = schemas.refresh().mappingOf(table);
    try {
      if (!mapping.unfilledIndexes().isEmpty()) {
        mapping.unfilledIndexes().forEach(name -> indexes.fill(mapping, name));
        awaitBuilt(mapping.withFilledIndexes());
        // Filling takes long, and a change through another gateway meanwhile must not be undone.
        if (schemas.refresh().mappingOf(table).definition().equals(mapping.definition())) {
          schemas.change(List.of(GatewayTables.describe(mapping.definition(), Set.of())));
        }
      } else {
        awaitBuilt(mapping);
      }
    } catch (RequestException e) {
      LOG.warn(
          "An index of {} is not ready, and is slow or unavailable for now: {}",
          table.qualifiedName(),
          e.getMessage());
    }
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
      Bytes name = index.column().name();
      indexes.keysWith(table, name, Bytes.EMPTY, RowRange.ALL, Consistency.ALL).next();
      return true;
    } catch (RequestException e) {
      if (lastTry) {
        throw e;
      }
      return e.kind() != RequestException.Kind.OUTCOME_UNKNOWN;
    }
  }
}
