package org.thriftstore.store.cluster;

import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.thriftstore.store.Store;
import org.thriftstore.store.StoreContract;
import org.thriftstore.store.Tables;

@Tag("cluster")
@ExtendWith(TestCluster.Shared.class)
class ClusterContractTest extends StoreContract {
  private final TestCluster cluster;

  ClusterContractTest(TestCluster cluster) {
    this.cluster = cluster;
  }

  @Override
  protected Store openStore(Clock storeClock) {
    cluster.dropKeyspace(Tables.KEYSPACE);
    return ClusterStore.open(cluster.options(), null, List.of(), storeClock);
  }
}
