package org.thriftstore.server.config;

import com.google.common.base.Ascii;
import com.google.common.net.HostAndPort;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads where the data is kept, and how. */
final class EngineReader {
  private static final Path DEFAULT_DATA_DIRECTORY = Path.of("var", "data");
  private static final Duration DEFAULT_SYNC_PERIOD = Duration.ofSeconds(10);
  private static final int MAX_MEMTABLE_MEGABYTES = 1 << 16;
  private static final int MAX_SNAPSHOT_HOURS = 1_000_000;

  private EngineReader() {}

  static Engine read(Element storage, Source source, Overrides overrides) {
    if (overrides.isolated) {
      List<Path> directory = List.of(Objects.requireNonNull(overrides.dataDirectory));
      return new Engine.Embedded(
          directory, null, DEFAULT_SYNC_PERIOD, null, /* autoSnapshot= */ false, null);
    }
    Optional<List<HostAndPort>> contactPoints =
        storage.overridable(
            overrides.cluster.isEmpty() ? null : overrides.cluster,
            EngineReader::contactPoints,
            "ClusterContactPoints");
    return contactPoints.isPresent()
        ? cluster(storage, source, contactPoints.get())
        : embedded(storage, overrides.dataDirectory);
  }

  private static Engine.Cluster cluster(Element storage, Source source, List<HostAndPort> hosts) {
    Keystore truststore = Keystore.read(storage, source, "ClusterTruststore");
    return new Engine.Cluster(
        hosts,
        storage.setting("ClusterDataCenter").map(Element::text).orElse(null),
        storage.setting("ClusterUser").map(Element::text).orElse(null),
        storage.setting("ClusterPassword").map(Element::text).orElse(""),
        storage.setting("ClusterTls").map(Element::flag).orElse(truststore != null),
        truststore,
        storage.setting("ClusterTimeoutInMS").map(time -> time.milliseconds(1)).orElse(null));
  }

  private static List<HostAndPort> contactPoints(Element setting) {
    try {
      return setting.list().stream().map(HostAndPort::fromString).toList();
    } catch (IllegalArgumentException e) {
      throw setting.wrongValue("Give HOST or HOST:PORT, with commas between them.");
    }
  }

  private static Engine.Embedded embedded(Element storage, @Nullable Path dataDirectory) {
    if (dataDirectory != null) {
      storage.skip("DataFileDirectories", "DataFileDirectory", "CommitLogDirectory");
    }
    return new Engine.Embedded(
        dataDirectory == null ? dataDirectories(storage) : List.of(dataDirectory),
        dataDirectory == null
            ? storage.setting("CommitLogDirectory").map(Element::path).orElse(null)
            : null,
        syncPeriod(storage),
        storage
            .setting("MemtableTotalSpaceInMB")
            .map(size -> size.megabytes(MAX_MEMTABLE_MEGABYTES))
            .orElse(null),
        storage.setting("AutoSnapshot").map(Element::flag).orElse(true),
        storage
            .setting("AutoSnapshotLifetimeInHours")
            .map(hours -> Duration.ofHours(hours.number(1, MAX_SNAPSHOT_HOURS)))
            .orElse(null));
  }

  private static List<Path> dataDirectories(Element storage) {
    List<Element> settings = new ArrayList<>(storage.children("DataFileDirectory"));
    for (Element group : storage.children("DataFileDirectories")) {
      List<Element> members = group.children("DataFileDirectory");
      settings.addAll(members.isEmpty() ? List.of(group) : members);
    }
    List<Path> directories =
        settings.stream().filter(setting -> !setting.text().isEmpty()).map(Element::path).toList();
    return directories.isEmpty() ? List.of(DEFAULT_DATA_DIRECTORY) : directories;
  }

  private static @Nullable Duration syncPeriod(Element storage) {
    if (!storage.setting("CommitLogSync").map(EngineReader::isPeriodic).orElse(false)) {
      return null;
    }
    return storage
        .setting("CommitLogSyncPeriodInMS")
        .map(period -> period.milliseconds(1))
        .orElse(DEFAULT_SYNC_PERIOD);
  }

  /** Before 0.4 the setting was true or false. */
  private static boolean isPeriodic(Element mode) {
    return switch (Ascii.toLowerCase(mode.text())) {
      case "periodic", "false" -> true;
      case "batch", "true" -> false;
      default -> throw mode.wrongValue("Write batch or periodic.");
    };
  }
}
