package org.thriftstore.cql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.cql.syntax.StatementParser;
import org.thriftstore.model.RequestException;

/** The property {@code mutations} sets how long the fuzzing goes on. */
class MalformedStatementTest {
  private static final int MUTATIONS = Integer.getInteger("mutations", 20_000);
  private static final Pattern PIECE = Pattern.compile("'[^']*'|[<>!]=|-?\\w+|\\S");
  private static final List<String> ODD_PIECES =
      List.of(
          "'", "\"", "\"\"", "/*", "*/", "--", "\n", "\0", "\uD83D", "😀", "?", ":", "0x", "1e",
          "-", "%s");

  private final StatementParser parser = new StatementParser(CqlLimits.DEFAULT);

  @Test
  void theParserOnlyEverGivesASyntaxErrorWithItsPlace() throws IOException {
    List<String> statements = new ArrayList<>();
    for (String script : LanguageTest.scripts().toList()) {
      Script.load(script).steps().forEach(step -> statements.add(step.statement()));
    }
    Random random = new Random(1);
    int parsed = 0;
    for (int i = 0; i < MUTATIONS; i++) {
      String text = mutated(() -> statements.get(random.nextInt(statements.size())), random);
      try {
        parser.parse(text, "ks");
        parsed++;
      } catch (RequestException e) {
        assertEquals(RequestException.Kind.SYNTAX, e.kind(), text);
        assertTrue(e.getMessage().matches("(?s)line \\d+:\\d+ .+"), e.getMessage());
      }
    }
    assertTrue(parsed > MUTATIONS / 100 && parsed < MUTATIONS / 2, parsed + " parsed");
  }

  @Test
  void whatStillParsesIsRunOrRefusedAndNeverFails() {
    Random random = new Random(2);
    RandomHistory history = new RandomHistory(2);
    TypedHistory typed = new TypedHistory(2);
    int ran = 0;
    try (EngineFixture db = new EngineFixture()) {
      RandomHistory.SCHEMA.forEach(db::run);
      TypedHistory.schema().forEach(db::run);
      for (int i = 0; i < MUTATIONS; i++) {
        String text = mutated(i % 2 == 0 ? history::next : typed::next, random);
        try {
          db.run(text);
          ran++;
        } catch (RequestException e) {
          assertNotEquals(RequestException.Kind.DAMAGED, e.kind(), text);
        } catch (RuntimeException e) {
          throw new AssertionError(text, e);
        }
      }
    }
    assertTrue(ran > MUTATIONS / 100, ran + " ran");
  }

  @Test
  void anErrorGivesItsLineAndColumn() {
    assertEquals(
        "line 3:2 mismatched input 'FORM' expecting 'FROM'",
        refusal("\uFEFFSELECT a // the first\r\n/* and last */\r\n  FORM t"));
    assertEquals(
        "line 1:26 this quote is never closed, or the name in it is empty",
        refusal("SELECT * FROM t WHERE a = 'x"));
  }

  @ParameterizedTest
  @CsvSource({
    "SELECT * FROM t WHERE a =, (",
    "SELECT * FROM t WHERE a =, [",
    "SELECT * FROM t WHERE a =, {",
    "SELECT * FROM t WHERE a =, (int)",
    "SELECT * FROM t WHERE a =, f(",
    "SELECT * FROM t WHERE a = (, list<",
    "SELECT * FROM t WHERE, (",
    "SELECT, f(",
    "UPDATE t SET a =, {f:",
    "CREATE TYPE t (a, frozen<tuple<",
    "ALTER TABLE t ADD a, list<"
  })
  void deepNestingIsRefused(String start, String opening) {
    String message = refusal(start + " " + opening.repeat(50_000));
    assertTrue(message.endsWith("nesting is over the limit of 64 levels"), message);
  }

  @Test
  void sizeIsBoundedInBytesAndInTokens() {
    StatementParser tight = new StatementParser(new CqlLimits(100, 20, 5, 1, 1));
    for (String text : List.of("USE ks" + " ".repeat(95), "USE ks" + ";".repeat(19))) {
      assertNotNull(tight.parse(text.substring(0, text.length() - 1), null));
      String message =
          assertThrows(RequestException.class, () -> tight.parse(text, null)).getMessage();
      assertTrue(message.contains("over the limit of"), message);
    }
  }

  private String refusal(String text) {
    return assertThrows(RequestException.class, () -> parser.parse(text, null)).getMessage();
  }

  /** A statement with a piece or two dropped, or taken from another statement, or made odd. */
  private static String mutated(Supplier<String> statements, Random random) {
    List<String> pieces = new ArrayList<>(pieces(statements.get()));
    for (int edits = 1 + random.nextInt(2); edits > 0 && !pieces.isEmpty(); edits--) {
      List<String> donors = random.nextInt(6) == 0 ? ODD_PIECES : pieces(statements.get());
      int from = random.nextInt(donors.size());
      int place = random.nextInt(pieces.size());
      switch (random.nextInt(4)) {
        case 0 -> pieces.remove(place);
        case 1 ->
            pieces.addAll(
                place, donors.subList(from, Math.min(donors.size(), from + 1 + random.nextInt(4))));
        default -> pieces.set(place, donors.get(from));
      }
    }
    return String.join(" ", pieces);
  }

  private static List<String> pieces(String statement) {
    return PIECE.matcher(statement).results().map(MatchResult::group).toList();
  }
}
