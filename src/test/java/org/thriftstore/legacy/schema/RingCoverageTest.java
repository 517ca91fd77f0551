package org.thriftstore.legacy.schema;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.thriftstore.legacy.schema.RingView.Member;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Keyspace;

class RingCoverageTest {
  private final Member a = member("a", 10, "east", "r1");
  private final Member b = member("b", 20, "east", "r1");
  private final Member c = member("c", 30, "east", "r2");
  private final Member d = member("d", 40, "west", "r1");

  @Test
  void everyOtherNodeHoldsAllRowsAtFactorTwo() {
    Keyspace twice = keyspace("SimpleStrategy", Map.of("replication_factor", "2"));

    assertTrue(having(a, c).covers(twice));
    assertFalse(having(a, b).covers(twice));
    assertEquals(List.of("c", "d"), having(a, b).absentNodes());
  }

  @Test
  void oneNodeHoldsAllRowsOnlyIfAllNodesDo() {
    assertTrue(having(b).covers(keyspace("SimpleStrategy", Map.of("replication_factor", "4"))));
    assertFalse(having(b).covers(keyspace("SimpleStrategy", Map.of("replication_factor", "3"))));
  }

  @Test
  void racksAndDataCentresDecideWhereReplicasAre() {
    Keyspace eastTwice = keyspace("NetworkTopologyStrategy", Map.of("east", "2"));

    assertTrue(having(c).covers(eastTwice));
    assertFalse(having(a).covers(eastTwice));
    assertFalse(having(d).covers(eastTwice));
    assertTrue(
        having(d).covers(keyspace("NetworkTopologyStrategy", Map.of("east", "1", "west", "1"))));
  }

  @Test
  void anUnknownPlacementIsJudgedByTheNumberOfReplicas() {
    Keyspace twice = keyspace("com.acme.Strategy", Map.of("replication_factor", "2"));

    assertTrue(having(a, b, c).covers(twice));
    assertFalse(having(a, c).covers(twice));
  }

  @Test
  void aNodeThatNeverJoinedHoldsNothingWhole() {
    RingView joining = new RingView(new Member("", Set.of(), "", ""), List.of(a));

    assertFalse(
        new RingCoverage(List.of(joining))
            .covers(keyspace("SimpleStrategy", Map.of("replication_factor", "3"))));
  }

  private RingCoverage having(Member... nodes) {
    return new RingCoverage(
        Stream.of(nodes)
            .map(
                node ->
                    new RingView(
                        node, Stream.of(a, b, c, d).filter(it -> !it.equals(node)).toList()))
            .toList());
  }

  private static Member member(String address, int token, String dataCenter, String rack) {
    return new Member(address, Set.of(Partitioners.RANDOM.parse("" + token)), dataCenter, rack);
  }

  private static Keyspace keyspace(String strategy, Map<String, String> options) {
    return new Keyspace("ks", strategy, options, true, Map.of());
  }
}
