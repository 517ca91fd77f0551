package org.thriftstore.cql.syntax;

import com.google.common.base.Ascii;
import java.util.Set;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.cql.grammar.CqlLexer;
import org.thriftstore.cql.grammar.CqlParser;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestMemory;

/** Parses statements, from any thread. Any fault of the text is of the kind SYNTAX. */
public final class StatementParser {
  private static final Set<Integer> NESTING_RULES =
      Set.of(
          CqlParser.RULE_term,
          CqlParser.RULE_type,
          CqlParser.RULE_selector,
          CqlParser.RULE_relation);

  private static final int LONG_STATEMENT_CHARACTERS = 32_768;

  /** About what a token takes in the parse tree, or later in the statement and its plan. */
  private static final long BYTES_PER_TOKEN = 200;

  private static final int TOKENS_PER_PAYMENT = 128;

  private final CqlLimits limits;
  private final Object longStatementTurn = new Object();

  /**
   * A statement and how big it is.
   *
   * @param tokenCount a measure of the memory that the statement takes
   */
  public record Parsed(Statement statement, int markerCount, int tokenCount) {}

  public StatementParser(CqlLimits limits) {
    this.limits = limits;
  }

  /** Parses for a request that has no memory to pay from, so long statements take turns. */
  public Parsed parse(String text, @Nullable String sessionKeyspace) {
    if (text.length() < LONG_STATEMENT_CHARACTERS) {
      return parse(text, sessionKeyspace, RequestMemory.UNBOUNDED);
    }
    synchronized (longStatementTurn) {
      return parse(text, sessionKeyspace, RequestMemory.UNBOUNDED);
    }
  }

  /** Names that have no keyspace of their own are given the session's. */
  public Parsed parse(String text, @Nullable String sessionKeyspace, RequestMemory memory) {
    // No character takes less than a byte, and the protocols bound the bytes themselves.
    if (text.length() > limits.maxStatementBytes()) {
      throw new RequestException(
          RequestException.Kind.SYNTAX,
          "A statement of %d characters is over the limit of %d bytes"
              .formatted(text.length(), limits.maxStatementBytes()));
    }
    CommonTokenStream tokens = new CommonTokenStream(new BoundedLexer(text, memory));
    MissingFeature missing = missingFeature(tokens);
    if (missing != null) {
      return new Parsed(new Statement.Unsupported(missing), 0, tokens.size());
    }
    CqlParser.InputContext tree = new BoundedParser(tokens).input();
    TermReader terms = new TermReader(sessionKeyspace);
    Statement statement = new StatementReader(terms).statement(tree.statement());
    return new Parsed(statement, terms.markerCount(), tokens.size());
  }

  private static @Nullable MissingFeature missingFeature(TokenStream tokens) {
    return switch (word(tokens, 1)) {
      case "grant", "revoke", "list" -> MissingFeature.ROLES;
      case "create", "alter", "drop" ->
          switch (word(tokens, 2)) {
            case "function", "aggregate", "or" -> MissingFeature.FUNCTIONS;
            case "materialized" -> MissingFeature.VIEWS;
            case "trigger" -> MissingFeature.TRIGGERS;
            case "user", "role" -> MissingFeature.ROLES;
            default -> null;
          };
      default -> null;
    };
  }

  private static String word(TokenStream tokens, int place) {
    return Ascii.toLowerCase(tokens.LT(place).getText());
  }

  private final class BoundedLexer extends CqlLexer {
    private final RequestMemory memory;
    private int tokenCount;

    BoundedLexer(String text, RequestMemory memory) {
      super(CharStreams.fromString(text));
      this.memory = memory;
    }

    @Override
    public Token nextToken() {
      Token token = super.nextToken();
      if (token.getType() != EOF && ++tokenCount > limits.maxStatementTokens()) {
        throw SyntaxError.at(
            token, "the statement is over the limit of " + limits.maxStatementTokens() + " tokens");
      }
      if (tokenCount % TOKENS_PER_PAYMENT == TOKENS_PER_PAYMENT - 1) {
        memory.take(TOKENS_PER_PAYMENT * BYTES_PER_TOKEN);
      }
      return token;
    }
  }

  private final class BoundedParser extends CqlParser {
    private int nesting;

    BoundedParser(TokenStream tokens) {
      super(tokens);
      removeErrorListeners();
      setErrorHandler(new StopAtFirstError());
      getInterpreter().setPredictionMode(PredictionMode.SLL);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
      if (NESTING_RULES.contains(rule) && ++nesting > limits.maxNesting()) {
        throw SyntaxError.at(
            getCurrentToken(), "nesting is over the limit of " + limits.maxNesting() + " levels");
      }
      super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
      if (NESTING_RULES.contains(getContext().getRuleIndex())) {
        nesting--;
      }
      super.exitRule();
    }
  }

  private static final class StopAtFirstError extends BailErrorStrategy {
    @Override
    public void reportError(Parser parser, RecognitionException failure) {
      throw SyntaxError.unexpected(parser, failure);
    }

    @Override
    public Token recoverInline(Parser parser) {
      throw SyntaxError.unexpected(parser, new InputMismatchException(parser));
    }
  }
}
