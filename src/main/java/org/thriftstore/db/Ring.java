package org.thriftstore.db;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.Token;

/**
 * The servers that a client may connect to, in token order. Each of them answers for every row, so
 * the tokens only give clients the shape that they expect.
 */
public record Ring(List<Node> nodes) {
  public static final String RACK = "rack1";

  /** One server. */
  public record Node(String address, Token token) {}

  /** The tokens after {@code start} and up to {@code end}, with the hosts that serve them. */
  public record Range(Token start, Token end, List<String> addresses) {}

  static Ring of(List<String> addresses, Partitioner partitioner) {
    List<Node> nodes = new ArrayList<>();
    for (String address : addresses) {
      nodes.add(new Node(address, partitioner.tokenOf(Bytes.utf8("node" + nodes.size()))));
    }
    return new Ring(nodes.stream().sorted(Comparator.comparing(Node::token)).toList());
  }

  public List<String> addresses() {
    return nodes.stream().map(Node::address).toList();
  }

  /** One range for each node, which lists that node first. */
  public List<Range> ranges() {
    List<Range> ranges = new ArrayList<>();
    Token start = nodes.get(nodes.size() - 1).token();
    List<String> addresses = new ArrayList<>(addresses());
    for (Node node : nodes) {
      ranges.add(new Range(start, node.token(), List.copyOf(addresses)));
      addresses.add(addresses.remove(0));
      start = node.token();
    }
    return ranges;
  }
}
