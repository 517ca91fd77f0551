package org.thriftstore.server.config;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.thriftstore.server.config.UnusedSetting.Reason;

/**
 * Accounts for what no reader asked for. Most of it is only reported; what seems meant to decide
 * order, type or access is refused, as ignoring it would give wrong answers or let everyone in.
 */
final class Leftovers {
  private static final int MAX_TYPING_ERRORS = 2;

  private static final List<String> DECISIVE =
      words(
          """
          Keyspaces Keyspace ColumnFamily ColumnType CompareWith CompareSubcolumnsWith
          KeyValidationClass DefaultValidationClass ValidationClass ColumnMetadata Partitioner
          Authenticator Authority ThriftAddress TlsKeystore ClusterContactPoints ClusterTls
          """);

  /** What cassandra-cli, CfDef and describe_keyspace call the same things. */
  private static final Map<String, String> FAMILY_SYNONYMS =
      Map.of(
          "comparator", "CompareWith",
          "comparatortype", "CompareWith",
          "comparesupercolumnswith", "CompareWith",
          "subcomparator", "CompareSubcolumnsWith",
          "subcomparatortype", "CompareSubcolumnsWith",
          "type", "ColumnType");

  /**
   * Settings of Cassandra 0.4 to the 0.7 betas for its ring, caches and threads; and those of
   * whichever engine is not in use.
   */
  private static final Set<String> WITHOUT_EFFECT =
      words(
              """
              AutoBootstrap BinaryMemtableSizeInMB BinaryMemtableThroughputInMB
              BootstrapFileDirectory CalloutLocation ColumnIndexSizeInKB
              CommitLogRotationThresholdInMB CommitLogSyncBatchWindowInMS CommitLogSyncDelay
              CommitLogSyncPeriodInMS ConcurrentReads ConcurrentWrites ControlPort DiskAccessMode
              DoConsistencyChecksBoolean EndPointSnitch FlushDataBufferSizeInMB
              FlushIndexBufferSizeInMB FlushMaxThreads FlushMinThreads FlushPeriodInMinutes
              HintedHandoffEnabled IndexInterval InitialToken JobJarFileLocation JobTrackerHost
              KeyCacheSavePeriodInSeconds KeyCacheSize KeysCached KeysCachedFraction
              MemtableFlushAfterMinutes MemtableLifetimeInDays MemtableObjectCountInMillions
              MemtableOperationsInMillions MemtableSizeInMB MemtableThroughputInMB
              PhiConvictThreshold PreloadRowCache RackAware ReadRepairChance Reconciler
              RowCacheSavePeriodInSeconds RowWarningThresholdInMB RowsCached RpcTimeoutInMillis
              SavedCachesDirectory SlicedBufferSizeInKB SnapshotBeforeCompaction
              StagingFileDirectory StoragePort ThriftFramedTransport ZookeeperAddress

              AutoSnapshot CommitLogDirectory CommitLogSync DataFileDirectories
              MemtableTotalSpaceInMB ClusterDataCenter ClusterUser ClusterPassword ClusterTls
              ClusterTruststore ClusterTruststorePassword ClusterTimeoutInMS NativePort
              """)
          .stream()
          .map(Element::fold)
          .collect(Collectors.toUnmodifiableSet());

  private Leftovers() {}

  static List<UnusedSetting> of(Element root) {
    List<UnusedSetting> found = new ArrayList<>();
    collect(root, found);
    return List.copyOf(found);
  }

  private static void collect(Element parent, List<UnusedSetting> found) {
    for (Element child : parent.allChildren()) {
      if (child.isUsed()) {
        collect(child, found);
      } else {
        found.add(new UnusedSetting(child.name(), child.line(), reason(parent, child)));
      }
    }
  }

  private static Reason reason(Element parent, Element unused) {
    if (WITHOUT_EFFECT.contains(Element.fold(unused.name()))) {
      return Reason.NO_EFFECT;
    }
    Optional<String> meant = decisiveNameMeant(parent, unused);
    Optional<Element> earlier =
        parent.allChildren().stream()
            .filter(sibling -> sibling.isUsed() && sibling.isNamed(unused.name()))
            .findFirst();
    if (earlier.isPresent()) {
      if (meant.isPresent() && !earlier.get().rawText().equals(unused.rawText())) {
        throw unused.refusal(
            "%s has another value on line %d. Keep one of the two."
                .formatted(unused.name(), earlier.get().line()));
      }
      return Reason.REPEATED;
    }
    if (meant.isEmpty()) {
      return Reason.UNKNOWN;
    }
    throw unused.refusal(
        unused.isNamed(meant.get())
            ? "%s does not belong in %s. Move it to where storage-conf.xml.example has it."
                .formatted(unused.name(), parent.name())
            : "%s is not a setting, but looks like %s. Correct it, or take it out."
                .formatted(unused.name(), meant.get()));
  }

  private static Optional<String> decisiveNameMeant(Element parent, Element unused) {
    String name = Element.fold(unused.name());
    if (parent.isNamed("ColumnFamily") && FAMILY_SYNONYMS.containsKey(name)) {
      return Optional.of(FAMILY_SYNONYMS.get(name));
    }
    return DECISIVE.stream()
        .filter(decisive -> editDistance(name, Element.fold(decisive)) <= MAX_TYPING_ERRORS)
        .min(Comparator.comparingInt(decisive -> editDistance(name, Element.fold(decisive))));
  }

  private static int editDistance(String from, String to) {
    int[] row = new int[to.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }

  private static List<String> words(String text) {
    return Splitter.onPattern("\\s+").omitEmptyStrings().splitToList(text);
  }
}
