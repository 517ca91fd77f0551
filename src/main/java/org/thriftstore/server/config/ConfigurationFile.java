package org.thriftstore.server.config;

import com.google.common.base.Ascii;
import com.google.common.io.Resources;
import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.NodeSettings;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Keyspace;

/** A storage-conf.xml or cassandra.yaml that has been found but not yet understood. */
public final class ConfigurationFile {
  private static final String FILE_NAME = "storage-conf.xml";
  private static final Path SAMPLE = Path.of("conf", FILE_NAME);
  private static final int MAX_MEGABYTES = 16;
  private static final Duration DEFAULT_SLOW_CALL = Duration.ofMillis(500);

  private final String name;
  private final Path directory;
  private final byte[] content;
  private final boolean isSample;

  private ConfigurationFile(String name, Path directory, byte[] content, boolean isSample) {
    this.name = name;
    this.directory = directory;
    this.content = content;
    this.isSample = isSample;
  }

  /** That file, or the storage-conf.xml or else the cassandra.yaml in that directory. */
  public static ConfigurationFile at(Path path) {
    if (!Files.isDirectory(path)) {
      return at(path, false);
    }
    Path yaml = path.resolve("cassandra.yaml");
    Path xml = path.resolve(FILE_NAME);
    return at(Files.exists(yaml) && !Files.exists(xml) ? yaml : xml, false);
  }

  /**
   * A file that is held in memory, such as a class path resource.
   *
   * @param name what messages call it
   * @param directory where passwd.properties and the other files that it names are looked for
   */
  public static ConfigurationFile of(String name, Path directory, byte[] content) {
    return new ConfigurationFile(name, directory, content.clone(), false);
  }

  /**
   * The conf/storage-conf.xml beside the jar or in the working directory, or the jar's own copy.
   */
  public static ConfigurationFile sample() {
    try {
      Path code =
          Path.of(
              ConfigurationFile.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      Path home = code.resolveSibling("");
      Path installation = home.endsWith("target") ? home.resolveSibling("") : home;
      for (Path file : List.of(installation.resolve(SAMPLE), SAMPLE)) {
        if (Files.isRegularFile(file)) {
          return at(file, true);
        }
      }
      byte[] builtIn =
          Resources.toByteArray(Resources.getResource(ConfigurationFile.class, FILE_NAME));
      return new ConfigurationFile("the built-in " + FILE_NAME, Path.of(""), builtIn, true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private static ConfigurationFile at(Path file, boolean isSample) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] content = in.readNBytes(MAX_MEGABYTES << 20);
      if (in.read() >= 0) {
        throw new OperatorException(
            file + " is over " + MAX_MEGABYTES + " MB, the limit for a configuration file.");
      }
      return new ConfigurationFile(
          file.toString(), file.toAbsolutePath().resolveSibling(""), content, isSample);
    } catch (NoSuchFileException e) {
      throw new OperatorException("The configuration file " + file + " does not exist.", e);
    } catch (IOException e) {
      throw new OperatorException("The configuration file " + file + " cannot be read: " + e, e);
    }
  }

  /**
   * Understands the file. It opens no other file, and resolves no host name.
   *
   * @throws OperatorException with the file, the line and what to do
   */
  public Configuration read(Overrides overrides) {
    return read(overrides, variable -> System.getProperty(variable, System.getenv(variable)));
  }

  Configuration read(Overrides overrides, Function<String, @Nullable String> variables) {
    Source source = new Source(name, directory, isYaml(), variables);
    if (source.isYaml()) {
      YamlDocument document = new YamlDocument(source, content);
      Element storage = CassandraYaml.asStorage(source, document.root());
      // Only clients of 0.6 ask for the file, and they expect XML.
      return read(source, storage, "<Storage/>", document.superseded(), overrides);
    }
    XmlDocument document = XmlDocument.parse(source, content);
    return read(
        source, storageOf(document.root(), source), PublicText.of(document), List.of(), overrides);
  }

  private Configuration read(
      Source source,
      Element storage,
      String publicText,
      List<UnusedSetting> superseded,
      Overrides overrides) {
    refuseDataset(storage);
    ClientLimits limits = ClientLimits.read(storage);
    List<Keyspace> keyspaces = new KeyspaceReader(storage, limits.maxTypeDepth()).read();
    if (overrides.isolated) {
      storage.skip(
          "ClusterContactPoints",
          "AdvertisedAddress",
          "TlsKeystore",
          "TlsKeystorePassword",
          "TlsTruststore",
          "TlsTruststorePassword",
          ClientTls.CASSANDRA_OPTIONS);
    }
    ClientTls tls = overrides.isolated ? null : ClientTls.read(storage, source);
    Engine engine = EngineReader.read(storage, source, overrides);
    if (overrides.standalone || !(engine instanceof Engine.Embedded)) {
      storage.skip("Seeds");
    } else {
      Seeds.refuseRing(storage);
    }
    return new Configuration(
        name,
        isSample,
        new NodeSettings(
            storage.setting("ClusterName").map(Element::text).orElse("Test Cluster"),
            dataCenter(storage, engine),
            overrides.isolated ? List.of() : advertisedAddresses(storage, overrides),
            publicText,
            limits.maxTypeDepth(),
            engine instanceof Engine.Cluster),
        storage.setting("ThriftApiVersion").map(ConfigurationFile::version).orElse(null),
        storage.setting("Partitioner").map(ConfigurationFile::partitioner).orElse(null),
        keyspaces,
        engine,
        Ports.read(storage, overrides, isSample, engine, tls != null),
        tls,
        LoginsReader.read(storage, source),
        limits,
        storage
            .setting("SlowCallThresholdInMS")
            .map(threshold -> threshold.milliseconds(0))
            .orElse(DEFAULT_SLOW_CALL),
        // Last, when every reader has taken what it knows.
        Leftovers.of(storage, source, superseded));
  }

  /** Its name tells, or else whether it starts with a tag. */
  private boolean isYaml() {
    String lowerName = Ascii.toLowerCase(name);
    if (lowerName.endsWith(".xml") || lowerName.endsWith(".yaml") || lowerName.endsWith(".yml")) {
      return !lowerName.endsWith(".xml");
    }
    for (byte next : content) {
      // Blanks, a byte order mark and the zeros of UTF-16 all lie below this.
      if (next > ' ') {
        return next != '<';
      }
    }
    return false;
  }

  /** Its column families would be passed over, and it would seem an empty configuration. */
  private static void refuseDataset(Element storage) {
    Stream.concat(Stream.of(storage), storage.peek("Keyspace").stream())
        .flatMap(parent -> parent.peek("ColumnFamilies").stream())
        .findFirst()
        .ifPresent(
            group -> {
              throw group.refusal(
                  group.name()
                      + " does not belong here in a configuration. If this is a cassandra-unit"
                      + " dataset, load it with import, or with the embedding API's dataset().");
            });
  }

  /** A gateway is in its cluster's data centre, which is not known yet. */
  private static String dataCenter(Element storage, Engine engine) {
    return engine instanceof Engine.Cluster
        ? NodeSettings.DEFAULT_DATA_CENTER
        : storage.setting("DataCenter").map(Element::text).orElse(NodeSettings.DEFAULT_DATA_CENTER);
  }

  /** Applications often keep only their own part of the file. */
  private static Element storageOf(Element root, Source source) {
    if (root.isNamed("Storage")) {
      return root;
    }
    if (!root.isNamed("Keyspaces", "Keyspace")) {
      throw root.refusal(
          "the outermost element is "
              + root.name()
              + ". Give a storage-conf.xml, which starts with Storage, Keyspaces or Keyspace.");
    }
    Element storage = new Element(source, "Storage", root.line(), false);
    storage.add(root);
    return storage;
  }

  private static List<String> advertisedAddresses(Element storage, Overrides overrides) {
    List<Element> settings = storage.children("AdvertisedAddress");
    // Cassandra's own belongs to the file's rpc_address, and not to a flag's.
    if (settings.isEmpty() && overrides.listenAddress == null) {
      settings = storage.children("BroadcastRpcAddress");
    }
    List<String> hosts = new ArrayList<>();
    for (Element setting : settings) {
      for (String host : setting.list()) {
        boolean isLiteral = InetAddresses.isInetAddress(host);
        if (isLiteral ? InetAddresses.forString(host).isAnyLocalAddress() : host.contains(":")) {
          throw setting.wrongValue("Give a host that clients can reach, without a port.");
        }
        hosts.add(host);
      }
    }
    return hosts;
  }

  private static String version(Element setting) {
    if (!setting.text().matches("\\d+\\.\\d+\\.\\d+")) {
      throw setting.wrongValue("Give three numbers, such as 19.39.0 or 2.2.0.");
    }
    return setting.text();
  }

  private static Partitioner partitioner(Element setting) {
    return setting.parse(Partitioners::forName, "No class is loaded by name.");
  }
}
