package org.thriftstore.model.schema;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import java.util.regex.Pattern;

/** Spells names for statements: bare where every release from 2.1 reads them so, or else quoted. */
public final class CqlNames {
  private static final Pattern WORD = Pattern.compile("[a-z][a-z0-9_]*");
  private static final ImmutableSet<String> RESERVED =
      words(
          "add allow alter and apply asc authorize batch begin by columnfamily create default delete"
              + " desc describe drop entries execute false from full grant if in index infinity"
              + " insert into is keyspace limit materialized mbean mbeans modify nan norecursive not"
              + " null of on or order primary rename replace revoke schema select set table to token"
              + " true truncate unlogged unset update use using view where with");
  private static final ImmutableSet<String> RESERVED_IN_TYPES =
      words(
          "bitstring byte cast complex count distinct duration empty enum interval json key macaddr"
              + " maxwritetime ttl writetime");

  private CqlNames() {}

  /** The name of a keyspace, table, column or field. */
  public static String of(String name) {
    return WORD.matcher(name).matches() && !RESERVED.contains(name) ? name : quoted(name);
  }

  public static String ofUserType(String name) {
    return CqlTypes.scalar(name) != null || RESERVED_IN_TYPES.contains(name)
        ? quoted(name)
        : of(name);
  }

  public static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Any text as a string constant. */
  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  private static ImmutableSet<String> words(String text) {
    return ImmutableSet.copyOf(Splitter.on(' ').split(text));
  }
}
