package org.thriftstore.cql.version2;

import com.google.common.base.Ascii;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.CqlNames;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableOption;

/** Gathers the properties that 1.1 wrote as {@code group:name} into the maps of later releases. */
final class EarlyProperties {
  private static final String COMPACTION_CLASS = "compaction_strategy_class";
  private static final String STRATEGY_CLASS = "strategy_class";
  private static final String COMPACTION_OPTIONS = "compaction_strategy_options";
  private static final String COMPRESSION_OPTIONS = "compression_parameters";
  private static final String STRATEGY_OPTIONS = "strategy_options";

  private static final Set<String> OLD_NAMES =
      Set.of(
          COMPACTION_CLASS,
          STRATEGY_CLASS,
          COMPACTION_OPTIONS,
          COMPRESSION_OPTIONS,
          STRATEGY_OPTIONS);

  private final Map<String, String> old = new LinkedHashMap<>();
  private final StringJoiner properties = new StringJoiner(" AND ");

  private EarlyProperties() {}

  /**
   * Reads all that follows WITH.
   *
   * @param current the table, if it exists
   */
  static String translate(String statement, Lexemes in, @Nullable Table current) {
    EarlyProperties all = new EarlyProperties();
    do {
      all.read(statement, in);
    } while (in.accept("AND"));
    String compaction =
        current == null
            ? TableOption.COMPACTION_STRATEGY.defaultValue()
            : current.option(TableOption.COMPACTION_STRATEGY);
    all.addMap("replication", STRATEGY_OPTIONS, all.old.get(STRATEGY_CLASS), null);
    all.addMap("compaction", COMPACTION_OPTIONS, all.old.get(COMPACTION_CLASS), compaction);
    all.addMap("compression", COMPRESSION_OPTIONS, null, null);
    return all.properties.toString();
  }

  private void read(String statement, Lexemes in) {
    Lexeme first = in.take();
    String name = Ascii.toLowerCase(first.text());
    if (OLD_NAMES.contains(name)) {
      if (in.accept(":")) {
        name += ":" + in.take().text();
      }
      in.expect("=");
      old.put(name, in.take().text());
      return;
    }
    while (!in.atEnd() && !in.peek().is("AND") && !in.peek().is(";")) {
      in.take();
    }
    properties.add(statement.substring(first.start(), Math.max(first.end(), in.previous().end())));
  }

  private void addMap(
      String name, String group, @Nullable String className, @Nullable String defaultClass) {
    Map<String, String> settings = Cql2Properties.group(old, group);
    String chosen = className == null && !settings.isEmpty() ? defaultClass : className;
    if (chosen != null) {
      settings.put("class", chosen);
    }
    if (!settings.isEmpty()) {
      StringJoiner map = new StringJoiner(", ", name + " = {", "}");
      settings.forEach(
          (key, value) -> map.add(CqlNames.literal(key) + ": " + CqlNames.literal(value)));
      properties.add(map.toString());
    }
  }
}
