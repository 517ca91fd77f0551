package org.thriftstore.server.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

  private static final List<String> DECISIVE_IN_YAML =
      words(
          "authorizer client_encryption_options enabled require_client_auth column_families validator_class data_file_directories commitlog_directory");

  /** What cassandra-cli, CfDef and describe_keyspace call the same things. */
  private static final Map<String, String> FAMILY_SYNONYMS =
      Map.of(
          "comparator", "CompareWith",
          "comparatortype", "CompareWith",
          "comparesupercolumnswith", "CompareWith",
          "subcomparator", "CompareSubcolumnsWith",
          "subcomparatortype", "CompareSubcolumnsWith",
          "type", "ColumnType");

  /** A start with nothing left over need not read it. */
  private static final Supplier<Set<String>> WITHOUT_EFFECT =
      Suppliers.memoize(() -> namesIn("without-effect.txt"));

  private final Element root;
  private final List<String> decisiveNames;

  private Leftovers(Element root, Source source) {
    this.root = root;
    decisiveNames =
        source.isYaml()
            ? Stream.concat(DECISIVE.stream(), DECISIVE_IN_YAML.stream()).toList()
            : DECISIVE;
  }

  /** In the order of their lines, with those that the parser has already set aside. */
  static List<UnusedSetting> of(Element root, Source source, List<UnusedSetting> setAside) {
    List<UnusedSetting> found = new ArrayList<>(setAside);
    new Leftovers(root, source).collect(root, found);
    found.sort(Comparator.comparingInt(UnusedSetting::line));
    return List.copyOf(found);
  }

  private void collect(Element parent, List<UnusedSetting> found) {
    for (Element child : parent.allChildren()) {
      if (child.isUsed()) {
        collect(child, found);
      } else {
        found.add(new UnusedSetting(child.name(), child.line(), reason(parent, child)));
      }
    }
  }

  private Reason reason(Element parent, Element unused) {
    if (WITHOUT_EFFECT.get().contains(Element.fold(unused.name()))) {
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
    if (agreesWithTop(unused)) {
      return Reason.NO_EFFECT;
    }
    throw unused.refusal(
        unused.isNamed(meant.get())
            ? "%s does not belong in %s. Move it to where docs/configuration.md has it."
                .formatted(unused.name(), parent.name())
            : "%s is not a setting, but looks like %s. Correct it, or take it out."
                .formatted(unused.name(), meant.get()));
  }

  /** Cassandra passed over a misplaced setting, and one that agrees leaves nothing to guess. */
  private boolean agreesWithTop(Element misplaced) {
    return !misplaced.rawText().isEmpty()
        && root.peek(misplaced.name()).stream()
            .anyMatch(top -> top.isUsed() && top.rawText().equals(misplaced.rawText()));
  }

  private Optional<String> decisiveNameMeant(Element parent, Element unused) {
    String name = Element.fold(unused.name());
    if (parent.isNamed("ColumnFamily") && FAMILY_SYNONYMS.containsKey(name)) {
      return Optional.of(FAMILY_SYNONYMS.get(name));
    }
    return decisiveNames.stream()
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

  private static Set<String> namesIn(String resource) {
    try {
      return Resources.readLines(Resources.getResource(Leftovers.class, resource), UTF_8).stream()
          .filter(line -> !line.startsWith("#"))
          .flatMap(line -> words(line).stream())
          .map(Element::fold)
          .collect(Collectors.toUnmodifiableSet());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> words(String text) {
    return Splitter.onPattern("\\s+").omitEmptyStrings().splitToList(text);
  }
}
