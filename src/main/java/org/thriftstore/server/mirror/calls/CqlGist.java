package org.thriftstore.server.mirror.calls;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.syntax.QualifiedName;

/**
 * What a statement is for and what it names, from its words alone. It must be told of any statement
 * that an old cluster takes, including those that our own parsers refuse.
 *
 * @param subjects the tables that it reads, writes or drops
 * @param keyspace the one that it uses or drops
 * @param isOfOneRow whether it is no batch and has no IN
 * @param isRepeatable whether it calls no function whose result depends on the time
 */
record CqlGist(
    Purpose purpose,
    List<QualifiedName> subjects,
    @Nullable String keyspace,
    boolean isOfOneRow,
    boolean isRepeatable) {

  private static final Pattern WORD =
      Pattern.compile(
          "(?<comment>(?:--|//)[^\\r\\n]*+|/\\*.*?(?:\\*/|\\z))|\\$\\$.*?(?:\\$\\$|\\z)"
              + "|'[^']*+'?|\"[^\"]*+\"?|\\w++|[.(]",
          Pattern.DOTALL);
  private static final Set<String> BEFORE_TABLE =
      Set.of("from", "into", "update", "truncate", "table", "columnfamily");
  private static final Set<String> BEFORE_KEYSPACE = Set.of("use", "keyspace", "schema");
  private static final Set<String> UNREPEATABLE = Set.of("ttl", "now", "uuid");

  /** CQL3 folds the case of a name that has no quotes, and CQL2 does not. */
  static CqlGist of(String statement, boolean isCql3) {
    Words words = new Words(statement, isCql3);
    String verb = words.keyword();
    Purpose purpose = purposeOf(verb, words.keywordAhead());
    boolean hasSubjects = purpose != Purpose.DEFINE || verb.equals("drop");
    Set<QualifiedName> subjects = new LinkedHashSet<>();
    String keyspace = null;
    boolean isOfOneRow = !verb.equals("begin");
    boolean isRepeatable = true;
    for (int place = 0; hasSubjects && !words.keyword().isEmpty(); place++) {
      String word = words.keyword();
      words.advance();
      isOfOneRow &= !word.equals("in");
      isRepeatable &= !(UNREPEATABLE.contains(word) && words.keyword().equals("("));
      if (place == (purpose == Purpose.SESSION ? 0 : 1) && BEFORE_KEYSPACE.contains(word)) {
        keyspace = words.takeName();
      } else if (BEFORE_TABLE.contains(word) && !BEFORE_TABLE.contains(words.keyword())) {
        QualifiedName name = new QualifiedName(null, words.takeName());
        if (words.keyword().equals(".")) {
          words.advance();
          name = new QualifiedName(name.name(), words.takeName());
        }
        subjects.add(name);
      }
    }
    return new CqlGist(purpose, List.copyOf(subjects), keyspace, isOfOneRow, isRepeatable);
  }

  private static Purpose purposeOf(String verb, String object) {
    return switch (verb) {
      case "select" -> Purpose.READ;
      case "use" -> Purpose.SESSION;
      case "list" -> Purpose.DESCRIBE;
      case "truncate" -> Purpose.TRUNCATE;
      case "grant", "revoke" -> Purpose.USERS;
      case "create", "alter", "drop" ->
          object.equals("user") || object.equals("role") ? Purpose.USERS : Purpose.DEFINE;
      default -> Purpose.WRITE;
    };
  }

  /** The qualified names of its tables, or the name of the keyspace that it drops. */
  Set<String> namesIn(String sessionKeyspace) {
    if (purpose == Purpose.DEFINE && keyspace != null) {
      return Set.of(keyspace);
    }
    return subjects.stream()
        .map(it -> requireNonNullElse(it.knownKeyspace(), sessionKeyspace) + "." + it.name())
        .collect(Collectors.toSet());
  }

  /** Words, strings, dots and opening brackets. At the end each is empty. */
  private static final class Words {
    private final Matcher matcher;
    private final boolean isCql3;
    private String word = "";
    private String ahead = "";
    private boolean isEnded;

    Words(String statement, boolean isCql3) {
      this.matcher = WORD.matcher(statement);
      this.isCql3 = isCql3;
      advance();
      advance();
    }

    void advance() {
      word = ahead;
      ahead = "";
      while (ahead.isEmpty() && !isEnded) {
        isEnded = !matcher.find();
        ahead = isEnded || matcher.start("comment") >= 0 ? "" : matcher.group();
      }
    }

    String keyword() {
      return Ascii.toLowerCase(word);
    }

    String keywordAhead() {
      return Ascii.toLowerCase(ahead);
    }

    String takeName() {
      if (keyword().equals("if") && keywordAhead().equals("exists")) {
        advance();
        advance();
      }
      String bare = CharMatcher.anyOf("'\"").trimFrom(word);
      String name = isCql3 && bare.equals(word) ? keyword() : bare;
      advance();
      return name;
    }
  }
}
