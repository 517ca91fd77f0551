package org.thriftstore.legacy.schema;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.thriftstore.legacy.schema.RingView.Member;
import org.thriftstore.model.Token;
import org.thriftstore.model.schema.Keyspace;

/** Tells whether some nodes of a ring hold, between them, a replica of every row. */
public final class RingCoverage {
  private final NavigableMap<Token, Member> ring = new TreeMap<>();
  private final Set<Member> present = Sets.newIdentityHashSet();
  private final Set<Member> absent = Sets.newIdentityHashSet();

  /** Takes the views of the nodes at hand. A peer is one of them if it has one of their tokens. */
  public RingCoverage(List<RingView> views) {
    for (RingView view : views) {
      present.add(view.self());
      view.self().tokens().forEach(token -> ring.put(token, view.self()));
    }
    for (RingView view : views) {
      for (Member peer : view.peers()) {
        if (!peer.tokens().isEmpty() && peer.tokens().stream().noneMatch(ring::containsKey)) {
          absent.add(peer);
          peer.tokens().forEach(token -> ring.put(token, peer));
        }
      }
    }
  }

  /** The addresses of the ring's other nodes. */
  public List<String> absentNodes() {
    return absent.stream().map(Member::address).sorted().toList();
  }

  public boolean covers(Keyspace keyspace) {
    String strategy = keyspace.strategyClass().replaceAll(".*\\.", "");
    if (absent.isEmpty() || strategy.equals("LocalStrategy")) {
      return true;
    }
    Map<String, Integer> factors = new HashMap<>();
    keyspace
        .strategyOptions()
        .forEach((name, value) -> factors.put(name, requireNonNullElse(Ints.tryParse(value), 0)));
    int factor = Math.max(0, factors.getOrDefault("replication_factor", 1));
    List<Member> owners = List.copyOf(ring.values());
    IntPredicate isCovered;
    switch (strategy) {
      case "SimpleStrategy", "RackUnawareStrategy" ->
          isCovered = range -> anyPresent(from(owners, range).distinct().limit(factor));
      case "NetworkTopologyStrategy" -> {
        if (owners.stream().anyMatch(member -> member.dataCenter().isEmpty())) {
          return outnumbersAbsent(factors.values().stream().mapToInt(it -> it).sum());
        }
        isCovered =
            range ->
                factors.entrySet().stream()
                    .anyMatch(
                        it -> anyPresent(replicas(owners, range, it.getKey(), it.getValue())));
      }
      default -> {
        return outnumbersAbsent(factor);
      }
    }
    return IntStream.range(0, owners.size()).allMatch(isCovered);
  }

  /** Where the placement is not known, only the number of replicas can tell. */
  private boolean outnumbersAbsent(int replicas) {
    return replicas > absent.size() && anyPresent(ring.values().stream());
  }

  /** A data centre's replicas: a node of each rack in ring order, and then those passed over. */
  private static Stream<Member> replicas(
      List<Member> owners, int range, String dataCenter, int factor) {
    List<Member> nodes =
        from(owners, range).filter(it -> it.dataCenter().equals(dataCenter)).distinct().toList();
    Set<String> racks = new HashSet<>();
    Map<Boolean, List<Member>> isFirstOfRack =
        nodes.stream().collect(Collectors.partitioningBy(node -> racks.add(node.rack())));
    return Stream.of(true, false)
        .flatMap(first -> isFirstOfRack.getOrDefault(first, List.of()).stream())
        .limit(Math.max(0, factor));
  }

  private static Stream<Member> from(List<Member> owners, int range) {
    return IntStream.range(range, range + owners.size())
        .mapToObj(index -> owners.get(index % owners.size()));
  }

  private boolean anyPresent(Stream<Member> replicas) {
    return replicas.anyMatch(present::contains);
  }
}
