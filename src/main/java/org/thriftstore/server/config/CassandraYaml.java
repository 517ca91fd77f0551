package org.thriftstore.server.config;

import static java.util.stream.Collectors.joining;
import static org.thriftstore.server.config.YamlDocument.ITEM;

import com.google.common.primitives.Longs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Gives the tree of a cassandra.yaml the shape of a storage-conf.xml, so that one set of readers
 * serves both. Most names already agree, since letter case and underscores don't count.
 */
final class CassandraYaml {
  private final Source source;
  private final Element root;

  private CassandraYaml(Source source, Element root) {
    this.source = source;
    this.root = root;
  }

  static Element asStorage(Source source, Element root) {
    CassandraYaml yaml = new CassandraYaml(source, root);
    yaml.reshapeDirectories();
    yaml.reshapeSeeds();
    yaml.ignoreMemtablesOfAnotherHeap();
    root.peek("AdvertisedAddress", "ClusterContactPoints").forEach(CassandraYaml::joinItems);
    for (Element keyspaces : root.peek("Keyspaces")) {
      yaml.items(keyspaces, "Keyspace").forEach(yaml::reshapeKeyspace);
    }
    requirePlainValues(root);
    return root;
  }

  /** From 2.1 on, a directory that the file leaves out is under Cassandra's storage directory. */
  private void reshapeDirectories() {
    root.peek("DataFileDirectories").forEach(group -> items(group, "DataFileDirectory"));
    addIfLeftOut("data_file_directories", "data");
    addIfLeftOut("commitlog_directory", "commitlog");
  }

  private void addIfLeftOut(String setting, String folder) {
    if (root.peek(setting).stream().allMatch(CassandraYaml::isBlank)) {
      storageDirectories()
          .map(storage -> storage.resolve(folder).normalize())
          .filter(Files::isDirectory)
          .findFirst()
          .ifPresent(
              found -> {
                root.allChildren().removeAll(root.peek(setting));
                root.add(setting, found.toString());
              });
    }
  }

  /** Where Cassandra's start scripts put it: in a tarball, and in a system's package. */
  private Stream<Path> storageDirectories() {
    String named = source.variables().apply("cassandra.storagedir");
    if (named != null) {
      return Stream.of(Path.of(named));
    }
    Path conf = source.directory().toAbsolutePath().normalize();
    if (conf.startsWith("/etc/cassandra")) {
      return Stream.of(Path.of("/var/lib/cassandra"));
    }
    return conf.endsWith("conf") ? Stream.of(conf.resolveSibling("data")) : Stream.empty();
  }

  private void reshapeSeeds() {
    root.peek("Seeds").forEach(seeds -> items(seeds, "Seed"));
    for (Element providers : root.peek("SeedProvider")) {
      List<Element> seeds = descendants(providers).filter(it -> it.isNamed("Seeds")).toList();
      List<Element> ownProviders =
          descendants(providers)
              .filter(it -> it.isNamed("ClassName") && !it.rawText().endsWith("SimpleSeedProvider"))
              .toList();
      providers.standFor("Seeds");
      providers.allChildren().clear();
      for (Element seed : seeds) {
        joinItems(seed);
        seed.standFor("Seed");
        providers.add(seed);
      }
      ownProviders.forEach(providers::add);
    }
  }

  /** Cassandra's setting has the name of ours, but was chosen for the heap that Cassandra had. */
  private void ignoreMemtablesOfAnotherHeap() {
    long mostMegabytes = (Runtime.getRuntime().maxMemory() / 4) >> 20;
    for (Element setting : root.peek("MemtableTotalSpaceInMB")) {
      long megabytes = Objects.requireNonNullElse(Longs.tryParse(setting.rawText()), 1L);
      if (megabytes < 1 || megabytes > mostMegabytes) {
        setting.standFor("");
      }
    }
  }

  private void reshapeKeyspace(Element keyspace) {
    for (Element options : keyspace.peek("StrategyOptions")) {
      keyspace.allChildren().remove(options);
      for (Element option : descendants(options).filter(it -> !isItem(it)).toList()) {
        Element pair = keyspace.add("StrategyOption", "");
        pair.add("Name", option.name());
        pair.add("Value", option.rawText());
      }
    }
    for (Element group : keyspace.peek("ColumnFamilies")) {
      keyspace.allChildren().remove(group);
      for (Element table : items(group, "ColumnFamily")) {
        keyspace.add(table);
        for (Element columns : table.peek("ColumnMetadata")) {
          items(columns, "Column").stream()
              .flatMap(column -> column.peek("ValidatorClass").stream())
              .forEach(type -> type.standFor("ValidationClass"));
        }
      }
    }
  }

  /** Names the entries of a list. */
  private List<Element> items(Element list, String name) {
    List<Element> entries = list.allChildren();
    if (!entries.stream().allMatch(CassandraYaml::isItem)) {
      throw list.refusal(list.name() + " must be a list. Start each entry with a dash.");
    }
    entries.replaceAll(
        entry -> {
          Element named = new Element(source, name, entry.line(), false);
          named.append(entry.rawText());
          entry.allChildren().forEach(named::add);
          return named;
        });
    return entries;
  }

  private static void joinItems(Element list) {
    list.append(list.allChildren().stream().map(Element::rawText).collect(joining(",")));
    list.allChildren().clear();
  }

  /** A list or a map would read as blank, and so as the default. */
  private static void requirePlainValues(Element root) {
    for (Element setting : descendants(root).toList()) {
      if (!setting.allChildren().isEmpty()
          && setting.isNamed(
              "Partitioner",
              "Authenticator",
              "Authorizer",
              "Authority",
              "Enabled",
              "RequireClientAuth",
              "CommitLogDirectory",
              "DataFileDirectory",
              "CompareWith",
              "CompareSubcolumnsWith",
              "ColumnType")) {
        throw setting.refusal(setting.name() + " is a list or a map. Give it one plain value.");
      }
    }
  }

  private static Stream<Element> descendants(Element parent) {
    return parent.allChildren().stream()
        .flatMap(child -> Stream.concat(Stream.of(child), descendants(child)));
  }

  private static boolean isItem(Element element) {
    return element.name().equals(ITEM);
  }

  private static boolean isBlank(Element element) {
    return element.rawText().isEmpty()
        && element.allChildren().stream().allMatch(CassandraYaml::isBlank);
  }
}
