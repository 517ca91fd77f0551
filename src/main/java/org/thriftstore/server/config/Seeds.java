package org.thriftstore.server.config;

import com.google.common.net.InetAddresses;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a file for one node from a file for a ring, without resolving or contacting any host. */
final class Seeds {
  private static final Pattern LOOPBACK_NAME =
      Pattern.compile(
          "localhost[46]?(\\.localdomain[46]?)?\\.?|ip6-(localhost|loopback)",
          Pattern.CASE_INSENSITIVE);

  private static final String ADVICE =
      "Add --standalone to serve everything from this one, or --cluster to keep the data in Cassandra.";

  private Seeds() {}

  static void refuseRing(Element storage) {
    for (Element group : storage.children("Seeds")) {
      Optional<Element> provider = group.child("ClassName");
      if (provider.isPresent()) {
        throw provider
            .get()
            .wrongValue("No class is loaded by name, so its seeds are unknown. " + ADVICE);
      }
      refuseOtherNodes(group, storage);
      group.children("Seed").forEach(seed -> refuseOtherNodes(seed, storage));
    }
  }

  private static void refuseOtherNodes(Element seeds, Element storage) {
    if (seeds.allChildren().stream().anyMatch(child -> child.isNamed("Seed"))) {
      return;
    }
    for (String host : seeds.list()) {
      if (!isLoopback(host)
          && Stream.of("ListenAddress", "BroadcastAddress")
              .flatMap(name -> storage.setting(name).stream())
              .noneMatch(own -> own.text().equalsIgnoreCase(host))) {
        throw seeds.refusal(
            "the seed "
                + host
                + " is another node, but Thriftstore servers do not replicate: started on each"
                + " node, they would be separate databases that drift apart. "
                + ADVICE);
      }
    }
  }

  private static boolean isLoopback(String host) {
    return InetAddresses.isInetAddress(host)
        ? InetAddresses.forString(host).isLoopbackAddress()
        : LOOPBACK_NAME.matcher(host).matches();
  }
}
