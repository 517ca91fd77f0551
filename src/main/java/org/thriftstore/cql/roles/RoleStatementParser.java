package org.thriftstore.cql.roles;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Ascii;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.grammar.CqlLexer;
import org.thriftstore.cql.roles.RoleStatement.RoleName;
import org.thriftstore.cql.roles.RoleStatement.Settings;
import org.thriftstore.cql.roles.RoleStatement.Subject;
import org.thriftstore.cql.syntax.MissingFeature;
import org.thriftstore.cql.syntax.QualifiedName;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.RequestException;

/** Reads a statement on roles. Its errors quote nothing, as any word might be a password. */
final class RoleStatementParser {
  private static final int MAX_CHARACTERS = 65_535;
  private static final String GAP = "(?:\\s++|(?:--|//)[^\\r\\n]*+|/\\*.*?\\*/)";
  private static final Pattern START =
      Pattern.compile(
          GAP + "*+(?:grant|revoke|list|(?:create|alter|drop)" + GAP + "++(?:user|role))\\b",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  private final CommonTokenStream tokens;
  private final @Nullable String sessionKeyspace;

  private RoleStatementParser(String text, @Nullable String sessionKeyspace) {
    CqlLexer lexer = new CqlLexer(CharStreams.fromString(text));
    lexer.removeErrorListeners();
    lexer.addErrorListener(
        new BaseErrorListener() {
          @Override
          public void syntaxError(
              Recognizer<?, ?> reader,
              @Nullable Object symbol,
              int line,
              int column,
              String message,
              @Nullable RecognitionException cause) {
            throw syntax(line, column, "this character cannot stand here");
          }
        });
    tokens = new CommonTokenStream(lexer);
    this.sessionKeyspace = sessionKeyspace;
  }

  static boolean recognizes(String text) {
    return START.matcher(text).lookingAt();
  }

  static RoleStatement parse(String text, @Nullable String sessionKeyspace) {
    if (text.length() > MAX_CHARACTERS) {
      throw invalid("A statement on roles is over the limit of " + MAX_CHARACTERS + " characters");
    }
    RoleStatementParser parser = new RoleStatementParser(text, sessionKeyspace);
    RoleStatement statement = parser.statement();
    while (parser.tokens.LA(1) != CqlLexer.EOF) {
      parser.expect(";");
    }
    return statement;
  }

  private RoleStatement statement() {
    if (accept("list")) {
      return list();
    } else if (accept("grant")) {
      return grant(true, "to");
    } else if (accept("revoke")) {
      return grant(false, "from");
    }
    String verb = Ascii.toLowerCase(take());
    boolean isUser = take().equalsIgnoreCase("user");
    if (verb.equals("drop")) {
      boolean ifExists = accept("if", "exists");
      return new RoleStatement.Drop(roleName(!isUser), ifExists);
    }
    boolean creates = verb.equals("create");
    boolean ifNotExists = creates && accept("if", "not", "exists");
    RoleName role = roleName(!isUser);
    Settings settings = isUser ? userSettings(creates) : roleSettings();
    return creates
        ? new RoleStatement.Create(role, ifNotExists, settings)
        : new RoleStatement.Alter(role, settings);
  }

  private Settings userSettings(boolean creates) {
    String password = accept("with", "password") ? string() : null;
    Boolean isSuperuser = null;
    if (isAhead(1, "superuser") || isAhead(1, "nosuperuser")) {
      isSuperuser = take().equalsIgnoreCase("superuser");
    }
    return new Settings(password, creates ? true : null, isSuperuser);
  }

  private Settings roleSettings() {
    String password = null;
    Boolean canLogin = null;
    Boolean isSuperuser = null;
    for (boolean more = accept("with"); more; more = accept("and")) {
      if (password == null && accept("password", "=")) {
        password = string();
      } else if (canLogin == null && accept("login", "=")) {
        canLogin = flag();
      } else if (isSuperuser == null && accept("superuser", "=")) {
        isSuperuser = flag();
      } else if (accept("options")) {
        throw invalid("org.apache.cassandra.auth.CassandraRoleManager doesn't support OPTIONS");
      } else {
        throw expected("PASSWORD =, LOGIN = or SUPERUSER =, each at most once");
      }
    }
    return new Settings(password, canLogin, isSuperuser);
  }

  private RoleStatement grant(boolean grants, String preposition) {
    if (isAhead(2, preposition)) {
      RoleName role = roleName(true);
      expect(preposition);
      return new RoleStatement.SetMember(grants, role, roleName(true));
    }
    Set<Permission> permissions = permissions();
    expect("on");
    Subject subject = subject();
    expect(preposition);
    return new RoleStatement.SetPermissions(grants, permissions, subject, roleName(true));
  }

  private RoleStatement list() {
    if (accept("users")) {
      return new RoleStatement.ListRoles(true, null, true);
    }
    if (accept("roles")) {
      return new RoleStatement.ListRoles(
          false, accept("of") ? roleName(true) : null, !accept("norecursive"));
    }
    return new RoleStatement.ListPermissions(
        permissions(),
        accept("on") ? subject() : null,
        accept("of") ? roleName(true) : null,
        !accept("norecursive"));
  }

  private Set<Permission> permissions() {
    if (accept("all", "permissions") || accept("all")) {
      return EnumSet.allOf(Permission.class);
    }
    for (Permission permission : Permission.values()) {
      if (accept(permission.cqlName(), "permission") || accept(permission.cqlName())) {
        return EnumSet.of(permission);
      }
    }
    throw expected("a permission");
  }

  private Subject subject() {
    if (accept("all", "keyspaces")) {
      return new Subject(Resource.ALL_KEYSPACES, null);
    } else if (accept("all", "roles")) {
      return new Subject(Resource.ALL_ROLES, null);
    } else if (accept("keyspace") || accept("schema")) {
      return new Subject(Resource.ofData(name(), null), null);
    }
    boolean isBareTable = isAhead(2, ".") || isAhead(2, "to") || isAhead(2, "from");
    if (!isBareTable && accept("role")) {
      return new Subject(Resource.ALL_ROLES, roleName(true));
    } else if (accept("all", "functions") || (!isBareTable && accept("function"))) {
      throw MissingFeature.FUNCTIONS.refusal();
    }
    if (!accept("table")) {
      accept("columnfamily");
    }
    String first = name();
    QualifiedName table =
        accept(".") ? new QualifiedName(first, name()) : new QualifiedName(sessionKeyspace, first);
    return new Subject(Resource.ofData(table.keyspace(), table.name()), null);
  }

  private RoleName roleName(boolean foldsWord) {
    return switch (tokens.LA(1)) {
      case CqlLexer.STRING, CqlLexer.QUOTED_NAME -> new RoleName(unquote(take()), false);
      default -> new RoleName(word(), foldsWord);
    };
  }

  private String name() {
    return tokens.LA(1) == CqlLexer.QUOTED_NAME ? unquote(take()) : Ascii.toLowerCase(word());
  }

  private String word() {
    if (!tokens.LT(1).getText().matches("[a-zA-Z]\\w*")) {
      throw expected("a name");
    }
    return take();
  }

  private String string() {
    if (tokens.LA(1) != CqlLexer.STRING) {
      throw expected("a string in single quotes");
    }
    return unquote(take());
  }

  private boolean flag() {
    if (accept("true")) {
      return true;
    }
    expect("false");
    return false;
  }

  private static String unquote(String token) {
    String quote = token.substring(0, 1);
    return quote.equals("$")
        ? token.substring(2, token.length() - 2)
        : token.substring(1, token.length() - 1).replace(quote + quote, quote);
  }

  private boolean isAhead(int distance, String word) {
    return tokens.LT(distance).getText().equalsIgnoreCase(word);
  }

  /** Passes all of the words, or none. */
  private boolean accept(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (!isAhead(i + 1, words[i])) {
        return false;
      }
    }
    for (int i = 0; i < words.length; i++) {
      tokens.consume();
    }
    return true;
  }

  private void expect(String word) {
    if (!accept(word)) {
      throw expected(Ascii.toUpperCase(word));
    }
  }

  private String take() {
    if (tokens.LA(1) == CqlLexer.EOF) {
      throw expected("more");
    }
    String text = tokens.LT(1).getText();
    tokens.consume();
    return text;
  }

  private RequestException expected(String what) {
    return syntax(
        tokens.LT(1).getLine(), tokens.LT(1).getCharPositionInLine(), "expecting " + what);
  }

  private static RequestException syntax(int line, int column, String message) {
    return new RequestException(
        RequestException.Kind.SYNTAX, "line " + line + ":" + column + " " + message);
  }
}
