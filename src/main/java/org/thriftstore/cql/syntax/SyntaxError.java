package org.thriftstore.cql.syntax;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.Vocabulary;
import org.thriftstore.cql.grammar.CqlLexer;
import org.thriftstore.model.RequestException;

/** Words a syntax error. As in Cassandra, lines count from 1 and columns from 0. */
final class SyntaxError {
  private static final int MAX_QUOTED_CHARACTERS = 60;
  private static final int MAX_LISTED_CHOICES = 6;

  private SyntaxError() {}

  static RequestException at(Token token, String problem) {
    return new RequestException(
        RequestException.Kind.SYNTAX,
        "line " + token.getLine() + ":" + token.getCharPositionInLine() + " " + problem);
  }

  static RequestException unexpected(Parser parser, RecognitionException failure) {
    Token token = failure.getOffendingToken();
    String text = Ascii.truncate(token.getText(), MAX_QUOTED_CHARACTERS, "...");
    if (token.getType() == CqlLexer.UNEXPECTED && (text.equals("'") || text.equals("\""))) {
      return at(token, "this quote is never closed, or the name in it is empty");
    }
    // Where a choice failed some tokens in, what it expected at its start would mislead.
    List<Integer> expected =
        token.equals(parser.getCurrentToken()) ? failure.getExpectedTokens().toList() : List.of();
    String problem;
    if (expected.isEmpty() || expected.size() > MAX_LISTED_CHOICES) {
      problem = "no viable alternative at input '" + text + "'";
    } else {
      Vocabulary words = parser.getVocabulary();
      List<String> choices =
          expected.stream().map(words::getDisplayName).map(Ascii::toUpperCase).toList();
      problem = "mismatched input '" + text + "' expecting " + String.join(" or ", choices);
    }
    if (looksLikeCql2(parser.getTokenStream(), token)) {
      problem += " (this looks like CQL2, which execute_cql_query runs)";
    }
    return at(token, problem);
  }

  /** Whether the word at fault, or one beside it, is the CONSISTENCY or FIRST of CQL2. */
  private static boolean looksLikeCql2(TokenStream tokens, Token fault) {
    tokens.seek(Math.max(0, fault.getTokenIndex() - 1));
    return IntStream.rangeClosed(1, 3)
        .mapToObj(place -> Ascii.toLowerCase(tokens.LT(place).getText()))
        .anyMatch(word -> word.equals("consistency") || word.equals("first"));
  }
}
