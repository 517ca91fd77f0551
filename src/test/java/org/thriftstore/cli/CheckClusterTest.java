package org.thriftstore.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.thriftstore.store.cluster.TestCluster;

@Tag("cluster")
@ExtendWith(TestCluster.Shared.class)
class CheckClusterTest {
  @Test
  void checkListsTheTablesThatAreNotServedAndMakesNothing(TestCluster cluster) {
    cluster.recreateKeyspace("checked");
    cluster.cql("CREATE TABLE checked.users (id int PRIMARY KEY, name text, town text)");
    String keyspaces = "SELECT keyspace_name FROM system_schema.keyspaces";
    int before = cluster.cql(keyspaces).size();
    String out = Invocation.of("check", "--cluster=127.0.0.1:" + cluster.address().getPort()).out();
    assertTrue(out.contains("Table checked.users cannot be served"), out);
    assertEquals(before, cluster.cql(keyspaces).size());
    cluster.dropKeyspace("checked");
  }
}
