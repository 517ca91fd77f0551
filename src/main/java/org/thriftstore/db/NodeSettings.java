package org.thriftstore.db;

import java.util.List;
import org.thriftstore.model.types.TypeParser;

/**
 * What the server says of itself.
 *
 * @param advertisedAddresses the hosts that ring answers name. If there are none, each client is
 *     given the address that it connected to
 * @param configurationText the classic "config file" property, which must hold no secret
 * @param maxTypeDepth how deeply the types that a client names may nest
 * @param sharesStore whether other servers and their clients use the same data
 */
public record NodeSettings(
    String clusterName,
    List<String> advertisedAddresses,
    String configurationText,
    int maxTypeDepth,
    boolean sharesStore) {
  public NodeSettings {
    advertisedAddresses = List.copyOf(advertisedAddresses);
  }

  public NodeSettings(
      String clusterName, List<String> advertisedAddresses, String configurationText) {
    this(
        clusterName,
        advertisedAddresses,
        configurationText,
        TypeParser.DEFAULT_MAX_DEPTH,
        /* sharesStore= */ false);
  }

  public static NodeSettings named(String clusterName) {
    return new NodeSettings(clusterName, List.of(), "");
  }
}
