package org.thriftstore.cql.syntax;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.grammar.CqlLexer;
import org.thriftstore.cql.grammar.CqlParser;
import org.thriftstore.cql.syntax.Term.Literal;
import org.thriftstore.model.schema.CqlTypeName;
import org.thriftstore.model.schema.CqlTypeName.Form;

/**
 * Reads the names, types and values of one statement out of its parse tree. It numbers markers as
 * it meets them, so it must be shown the terms in the order of the text.
 */
final class TermReader {
  private final @Nullable String sessionKeyspace;
  private int markerCount;

  TermReader(@Nullable String sessionKeyspace) {
    this.sessionKeyspace = sessionKeyspace;
  }

  int markerCount() {
    return markerCount;
  }

  static <C, T> List<T> each(List<C> contexts, Function<C, T> reader) {
    return contexts.stream().map(reader).toList();
  }

  static Name name(CqlParser.NameContext context) {
    Token token = context.getStart();
    if (token.getType() == CqlLexer.QUOTED_NAME) {
      String text = unquoted(token.getText());
      return new Name(text, text);
    }
    return new Name(Ascii.toLowerCase(token.getText()), token.getText());
  }

  static String text(CqlParser.NameContext context) {
    return name(context).text();
  }

  static List<Name> names(CqlParser.NamesContext context) {
    return each(context.name(), TermReader::name);
  }

  /** A function's name keeps its case, but for the key word. */
  static String functionName(CqlParser.FunctionNameContext context) {
    String last = context.getStop().getText();
    String function = context.TOKEN() != null ? "token" : last;
    return (context.name() == null ? "" : text(context.name()) + ".")
        + (context.QUOTED_NAME() == null ? function : unquoted(last));
  }

  QualifiedName qualifiedName(CqlParser.QualifiedNameContext context) {
    List<String> parts = each(context.name(), TermReader::text);
    return parts.size() == 1
        ? new QualifiedName(sessionKeyspace, parts.get(0))
        : new QualifiedName(parts.get(0), parts.get(1));
  }

  static CqlTypeName type(CqlParser.TypeContext context) {
    List<CqlTypeName> parameters = each(context.type(), TermReader::type);
    if (context.STRING() != null) {
      return new CqlTypeName(
          Form.CLASS_NAME, null, string(context.STRING().getText()).text(), parameters);
    }
    if (context.SET() != null) {
      return new CqlTypeName(Form.WORD, null, "set", parameters);
    }
    List<String> parts = each(context.qualifiedName().name(), TermReader::text);
    if (parts.size() > 1) {
      return new CqlTypeName(Form.USER_TYPE, parts.get(0), parts.get(1), parameters);
    }
    boolean isQuoted = context.getStart().getType() == CqlLexer.QUOTED_NAME;
    return new CqlTypeName(
        isQuoted && parameters.isEmpty() ? Form.USER_TYPE : Form.WORD,
        null,
        parts.get(0),
        parameters);
  }

  Term term(CqlParser.TermContext context) {
    if (context instanceof CqlParser.ConstantTermContext constant) {
      return constant(constant.constant());
    } else if (context instanceof CqlParser.MarkerTermContext marker) {
      return marker(marker.marker());
    } else if (context instanceof CqlParser.NullTermContext) {
      return new Term.Null();
    } else if (context instanceof CqlParser.ListTermContext list) {
      return new Term.ListLiteral(terms(list.terms()));
    } else if (context instanceof CqlParser.BracedTermContext braced) {
      List<Term> parts = each(braced.term(), this::term);
      return braced.colon == null ? new Term.SetLiteral(parts) : new Term.MapLiteral(parts);
    } else if (context instanceof CqlParser.CallTermContext call) {
      return new Term.Call(functionName(call.functionName()), terms(call.terms()));
    } else if (context instanceof CqlParser.CastTermContext cast) {
      return new Term.Cast(type(cast.type()), term(cast.term()));
    } else if (context instanceof CqlParser.TupleTermContext tuple) {
      return new Term.Tuple(terms(tuple.terms()));
    }
    CqlParser.UserTypeTermContext fields = (CqlParser.UserTypeTermContext) context;
    return new Term.UserTypeLiteral(
        each(fields.name(), TermReader::name), each(fields.term(), this::term));
  }

  List<Term> terms(CqlParser.@Nullable TermsContext context) {
    return context == null ? List.of() : each(context.term(), this::term);
  }

  Term integer(CqlParser.IntegerContext context) {
    return context.marker() != null
        ? marker(context.marker())
        : new Literal(Literal.Kind.INTEGER, context.getText());
  }

  Term marker(CqlParser.MarkerContext context) {
    return new Term.Marker(markerCount++, context.name() == null ? null : text(context.name()));
  }

  static Literal constant(CqlParser.ConstantContext context) {
    String text = context.getText();

    return switch (context.getStop().getType()) {
      case CqlLexer.STRING -> string(text);
      case CqlLexer.INTEGER -> new Literal(Literal.Kind.INTEGER, text);
      case CqlLexer.BOOLEAN -> new Literal(Literal.Kind.BOOLEAN, text);
      case CqlLexer.UUID -> new Literal(Literal.Kind.UUID, text);
      case CqlLexer.HEX -> new Literal(Literal.Kind.HEX, text);

      default -> new Literal(Literal.Kind.FLOAT, text);
    };
  }

  static Literal string(String quoted) {
    return new Literal(
        Literal.Kind.STRING,
        quoted.startsWith("$$") ? quoted.substring(2, quoted.length() - 2) : unquoted(quoted));
  }

  private static String unquoted(String quoted) {
    String quote = quoted.substring(0, 1);
    return quoted.substring(1, quoted.length() - 1).replace(quote + quote, quote);
  }
}
