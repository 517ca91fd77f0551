package org.thriftstore.legacy.node;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.thriftstore.model.OperatorException;

/**
 * What the operator has chosen to go without: keyspaces, parts of them as {@code keyspace.name},
 * and files by their paths. It remembers which of them were met.
 */
public final class Exclusions {
  /** After the path of a log segment, it names the part from the first damage on. */
  public static final String TAIL = ".tail";

  private final Set<String> names;

  private final Set<String> unmet;

  public Exclusions(Collection<String> names) {
    this.names = Set.copyOf(names);
    this.unmet = new TreeSet<>(names);
  }

  boolean hasKeyspace(String keyspace) {
    return has(keyspace);
  }

  boolean has(String keyspace, String name) {
    boolean named = has(keyspace + "." + name);
    return has(keyspace) || named;
  }

  /** Whether it is that file or, for an SSTable, any of its components. */
  boolean has(Path file) {
    if (names.isEmpty()) {
      return false;
    }
    Path stem = stem(file);
    List<String> matching =
        names.stream().filter(name -> stem(Path.of(name)).equals(stem)).toList();
    matching.forEach(unmet::remove);
    return !matching.isEmpty();
  }

  boolean hasTailOf(Path segment) {
    return has(Path.of(segment + TAIL));
  }

  private boolean has(String name) {
    unmet.remove(name);
    return names.contains(name);
  }

  /** A misspelt name must not let through what was meant to stay behind. */
  void requireAllMet() {
    if (!unmet.isEmpty()) {
      throw new OperatorException(
          "--exclude "
              + unmet.iterator().next()
              + " names no keyspace, table or file of these nodes (letter case counts).");
    }
  }

  private static Path stem(Path file) {
    String path = file.toAbsolutePath().normalize().toString();
    return Path.of(path.replaceFirst("-[A-Z][A-Za-z]+\\.\\w+$", ""));
  }
}
