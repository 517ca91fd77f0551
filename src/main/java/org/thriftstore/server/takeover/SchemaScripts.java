package org.thriftstore.server.takeover;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.server.Server;
import org.thriftstore.server.config.ConfigurationFile;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.shell.Shell;

/**
 * Learns what schema some cassandra-cli or CQL scripts make, by running them on a passing server.
 */
final class SchemaScripts {
  private static final Pattern MAKES_KEYSPACE =
      Pattern.compile("(?i)\\bcreate\\s+(keyspace|schema)\\b");

  private static final Pattern NAMES_KEYSPACE =
      Pattern.compile("(?i)\\b(?:table|columnfamily|type|exists)\\s+(?:\"(\\w+)\"|(\\w+))\\.");

  private SchemaScripts() {}

  /**
   * The keyspaces that the scripts leave.
   *
   * @param keyspaces those to make first if the scripts neither make nor name any
   */
  static List<Keyspace> read(List<Path> scripts, Set<String> keyspaces, Clock clock) {
    Map<Path, String> texts = Maps.toMap(scripts, SchemaScripts::text);
    boolean makesKeyspaces =
        texts.values().stream().anyMatch(text -> MAKES_KEYSPACE.matcher(text).find());
    try (Scratch scratch = Scratch.temporary();
        Server server = start(scratch.path(), clock)) {
      HostAndPort address = HostAndPort.fromParts("127.0.0.1", server.thriftAddress().getPort());
      BiConsumer<Object, String> run =
          (name, text) -> Shell.setUp(address, ClientOptions.DEFAULT, clock, name.toString(), text);
      Set<String> assumed = makesKeyspaces ? Set.of() : assumedKeyspaces(texts.values(), keyspaces);
      assumed.forEach(
          name -> run.accept("The keyspace " + name, "create keyspace '" + name + "';"));
      // On the script's first line, so that its messages count lines as its author does.
      String use = assumed.size() == 1 ? "use '" + Iterables.getOnlyElement(assumed) + "'; " : "";
      texts.forEach((file, text) -> run.accept(file, use + text));
      return List.copyOf(server.database().store().catalog().keyspaces().values());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Set<String> assumedKeyspaces(Collection<String> texts, Set<String> ofFiles) {
    Set<String> named =
        texts.stream()
            .flatMap(text -> NAMES_KEYSPACE.matcher(text).results())
            .map(
                found ->
                    found.group(1) != null ? found.group(1) : Ascii.toLowerCase(found.group(2)))
            .collect(Collectors.toSet());
    return named.isEmpty() ? Sets.filter(ofFiles, name -> name.matches("\\w+")) : named;
  }

  private static Server start(Path directory, Clock clock) {
    Overrides passing =
        new Overrides()
            .isolatedIn(directory)
            .listenAddress("127.0.0.1")
            .thriftPort(0)
            .nativePort(Overrides.NO_PORT)
            .httpPort(Overrides.NO_PORT);
    return Server.start(
        ConfigurationFile.of("the schema's server", directory, "<Storage/>".getBytes(UTF_8))
            .read(passing),
        clock);
  }

  private static String text(Path script) {
    try {
      return CharMatcher.is('\uFEFF').trimLeadingFrom(Files.readString(script));
    } catch (CharacterCodingException e) {
      throw new OperatorException(script + " is not UTF-8 text. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
