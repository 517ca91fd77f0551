package org.thriftstore.db;

import java.util.List;
import org.thriftstore.model.types.TypeParser;

/**
 * What the server says of itself.
 *
 * @param dataCenter that of every server in ring answers
 * @param advertisedAddresses the hosts that ring answers name. If there are none, each client is
 *     given the address that it connected to
 * @param configurationText the classic "config file" property, which must hold no secret
 * @param maxTypeDepth how deeply the types that a client names may nest
 * @param sharesStore whether other servers and their clients use the same data
 */
public record NodeSettings(
    String clusterName,
    String dataCenter,
    List<String> advertisedAddresses,
    String configurationText,
    int maxTypeDepth,
    boolean sharesStore) {
  public static final String DEFAULT_DATA_CENTER = "datacenter1";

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

  /** In the default data centre. */
  public NodeSettings(
      String clusterName,
      List<String> advertisedAddresses,
      String configurationText,
      int maxTypeDepth,
      boolean sharesStore) {
    this(
        clusterName,
        DEFAULT_DATA_CENTER,
        advertisedAddresses,
        configurationText,
        maxTypeDepth,
        sharesStore);
  }

  public NodeSettings inDataCenter(String name) {
    return new NodeSettings(
        clusterName, name, advertisedAddresses, configurationText, maxTypeDepth, sharesStore);
  }

  public static NodeSettings named(String clusterName) {
    return new NodeSettings(clusterName, List.of(), "");
  }
}
