package org.thriftstore.cql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Statements with their answers. Lines indented by four go on with a statement, and those indented
 * by two are what {@link ScriptConnection#answer} must give. Of a refusal they hold just some
 * words.
 */
record Script(String name, List<Step> steps) {
  /** The scripts that Cassandra 2.2.19 passes too. */
  static final List<String> AS_IN_CASSANDRA =
      List.of(
          "statics",
          "select",
          "ranges",
          "writes",
          "values",
          "collections",
          "conditions",
          "counters",
          "compact",
          "indexes",
          "definitions",
          "user_types",
          "tuples",
          "frozen",
          "small_types",
          "json",
          "aggregates",
          "in_lists");

  private static final String ANSWER = "  ";
  private static final String CONTINUATION = "    ";

  record Step(String statement, List<String> answer) {}

  static Script load(String name) throws IOException {
    return parse(
        name, Resources.readLines(Resources.getResource(Script.class, name + ".cql"), UTF_8));
  }

  static Script parse(String name, List<String> lines) {
    List<Step> steps = new ArrayList<>();
    for (String line : lines) {
      if (line.startsWith(CONTINUATION) || line.startsWith(")")) {
        Step begun = steps.remove(steps.size() - 1);
        steps.add(new Step(begun.statement() + "\n" + line, begun.answer()));
      } else if (line.startsWith(ANSWER)) {
        steps.get(steps.size() - 1).answer().add(line.strip());
      } else if (!line.isBlank() && !line.startsWith("-- ")) {
        steps.add(new Step(line, new ArrayList<>()));
      }
    }
    return new Script(name, steps);
  }

  /** Runs it in a keyspace of its own, and describes each answer that is not the expected one. */
  List<String> differencesOn(ScriptConnection connection, Consumer<String> afterEach) {
    connection.inNewKeyspace("script_" + name);
    List<String> differences = new ArrayList<>();
    for (Step step : steps) {
      List<String> actual = connection.answer(step.statement());
      if (!actual.equals(step.answer()) && !isExpectedRefusal(step.answer(), actual)) {
        differences.add(
            "%n%s%n  expected %s%n  but got %s".formatted(step.statement(), step.answer(), actual));
      }
      afterEach.accept(step.statement());
    }
    return differences;
  }

  private static boolean isExpectedRefusal(List<String> expected, List<String> actual) {
    String refused = ScriptConnection.REFUSED;
    return expected.size() == 1
        && expected.get(0).startsWith(refused)
        && actual.size() == 1
        && actual.get(0).startsWith(refused + "INVALID_REQUEST")
        && actual.get(0).contains(expected.get(0).substring(refused.length()));
  }
}
