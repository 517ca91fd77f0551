package org.thriftstore.model.schema;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Ascii;
import com.google.common.base.Joiner;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.NamedType;
import org.thriftstore.model.types.TypeParser;

/**
 * A type as CQL spells it, before its names are looked up. {@link CqlTypes#resolve} does that.
 *
 * @param keyspace the one that the text puts before a user type, if it does
 * @param name in lower case if it is a bare word, and otherwise without its quotes
 */
public record CqlTypeName(
    Form form, @Nullable String keyspace, String name, List<CqlTypeName> parameters) {
  /** How the name was written. */
  public enum Form {
    /** A bare word: a built-in type or else a user type. */
    WORD,
    /** In double quotes, or after a keyspace: a user type. */
    USER_TYPE,
    /** In single quotes: a marshal type. */
    CLASS_NAME
  }

  /** Reads a type as {@code system_schema} and DESCRIBE spell it. */
  public static CqlTypeName parse(String text) {
    Parser parser = new Parser(text);
    CqlTypeName type = parser.type(0);
    if (!parser.token.isEmpty()) {
      throw parser.malformed("unexpected text after its end");
    }
    return type;
  }

  /** Whether this is that bare word, such as {@code frozen}. */
  public boolean is(String word) {
    return form == Form.WORD && name.equals(word);
  }

  @Override
  public String toString() {
    if (form == Form.CLASS_NAME) {
      return "'" + name + "'";
    }
    String qualified = keyspace == null ? name : keyspace + "." + name;
    return parameters.isEmpty()
        ? qualified
        : qualified + "<" + Joiner.on(", ").join(parameters) + ">";
  }

  private static final class Parser {
    private static final Pattern TOKEN =
        Pattern.compile("\\G\\s*+(\\w++|(?:\"[^\"]*+\")++|'[^']*+'|[<>,.]|\\z)");

    private final String text;
    private final Matcher tokens;
    private String token = "";

    Parser(String text) {
      this.text = text;
      this.tokens = TOKEN.matcher(text);
      if (text.length() > TypeParser.MAX_CHARACTERS) {
        throw malformed(
            "it is longer than the limit of " + TypeParser.MAX_CHARACTERS + " characters");
      }
      advance();
    }

    CqlTypeName type(int depth) {
      // A level of the type itself may be spelt as two, with "frozen".
      if (depth > 2 * TypeParser.DEFAULT_MAX_DEPTH) {
        throw malformed("it nests deeper than the limit of " + TypeParser.DEFAULT_MAX_DEPTH);
      }
      if (token.startsWith("'")) {
        String className = token.substring(1, token.length() - 1);
        advance();
        return new CqlTypeName(Form.CLASS_NAME, null, className, List.of());
      }
      Form form = token.startsWith("\"") ? Form.USER_TYPE : Form.WORD;
      String name = name();
      if (accept(".")) {
        return new CqlTypeName(Form.USER_TYPE, name, name(), List.of());
      }
      List<CqlTypeName> parameters = new ArrayList<>();
      if (accept("<")) {
        do {
          parameters.add(type(depth + 1));
        } while (accept(","));
        if (!accept(">")) {
          throw malformed("expected '>'");
        }
      }
      return new CqlTypeName(form, null, name, parameters);
    }

    private String name() {
      String written = token;
      if ("<>,.".contains(written) || written.startsWith("'")) {
        throw malformed("expected a name");
      }
      advance();
      return written.startsWith("\"")
          ? written.substring(1, written.length() - 1).replace("\"\"", "\"")
          : Ascii.toLowerCase(written);
    }

    private boolean accept(String expected) {
      boolean found = token.equals(expected);
      if (found) {
        advance();
      }
      return found;
    }

    private void advance() {
      if (!tokens.find()) {
        throw malformed("it has a character that no type has");
      }
      token = tokens.group(1);
    }

    RequestException malformed(String reason) {
      return invalid("Invalid type " + NamedType.quote(text) + ": " + reason);
    }
  }
}
