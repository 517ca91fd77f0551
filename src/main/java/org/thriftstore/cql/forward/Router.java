package org.thriftstore.cql.forward;

import com.google.common.base.Ascii;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.syntax.QualifiedName;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.RequestException;
import org.thriftstore.store.cluster.ClusterCql.Form;
import org.thriftstore.store.cluster.ClusterCql.Use;
import org.thriftstore.store.cluster.driver.CqlText;

/**
 * Finds what a statement names, without knowing the rest of the language, so that whatever the
 * cluster understands can pass. A statement whose keyspace cannot be told is refused.
 */
final class Router {
  private static final Set<String> AGGREGATES = Set.of("count", "min", "max", "sum", "avg");
  private static final Set<String> TELLING_WORDS = Set.of("in", "order", "if");

  private final StatementScanner words;
  private final @Nullable String sessionKeyspace;
  private final Set<Route.Target> targets = new LinkedHashSet<>();
  private final Set<Permission> permissions = EnumSet.noneOf(Permission.class);
  private final Set<String> keywords = new HashSet<>();

  private Router(String text, @Nullable String sessionKeyspace) {
    this.words = new StatementScanner(text);
    this.sessionKeyspace = sessionKeyspace;
  }

  static Route route(String text, @Nullable String sessionKeyspace) {
    Router router = new Router(text, sessionKeyspace);
    Route.Kind kind = router.statement();
    if (router.targets.isEmpty()) {
      throw router.words.unexpected("the name of a table");
    }
    Route route =
        new Route(kind, router.words.copy(), router.targets, router.permissions, router.form(kind));
    return kind == Route.Kind.ALTER_NOTHING
        ? new Route(
            kind,
            "SELECT * FROM " + CqlText.name(route.keyspace(), route.table()),
            route.targets(),
            route.permissions(),
            route.form())
        : route;
  }

  private Form form(Route.Kind kind) {
    if (kind != Route.Kind.SELECT) {
      return keywords.contains("truncate")
          ? Form.TRUNCATION
          : keywords.contains("if") ? Form.CONDITIONAL_WRITE : Form.WRITE;
    }
    if (keywords.contains("in") && keywords.contains("order")) {
      return Form.UNPAGED_READ;
    }
    return Collections.disjoint(keywords, AGGREGATES) ? Form.READ : Form.AGGREGATE;
  }

  private Route.Kind statement() {
    String verb = words.peek();
    switch (verb) {
      case "select" -> {
        permissions.add(Permission.READ);
        everyTable(Use.READ);
        return Route.Kind.SELECT;
      }
      case "insert", "update", "delete", "begin" -> {
        permissions.add(Permission.WRITE);
        everyTable(Use.WRITE);
        if (keywords.contains("if")) {
          // A condition's answer tells what the row holds.
          permissions.add(Permission.READ);
        }
        return Route.Kind.WRITE;
      }
      case "truncate" -> {
        permissions.add(Permission.WRITE);
        keywords.add(verb);
        words.advance();
        acceptTableWord();
        tableName(Use.WHOLE);
        expectEnd();
        return Route.Kind.WRITE;
      }
      case "use" -> {
        words.advance();
        keyspaceName();
        expectEnd();
        return Route.Kind.USE;
      }
      case "create", "alter", "drop" -> {
        words.advance();
        boolean isIndex = words.peek().equals("index") || words.peek().equals("custom");
        permissions.add(isIndex ? Permission.ALTER : Permission.valueOf(Ascii.toUpperCase(verb)));
        return definition(verb);
      }
      default -> throw notForwarded();
    }
  }

  private void everyTable(Use use) {
    while (!words.atEnd()) {
      String word = words.peek();
      words.advance();
      if (AGGREGATES.contains(word) ? words.peek().equals("(") : TELLING_WORDS.contains(word)) {
        keywords.add(word);
      }
      if (StatementScanner.BEFORE_TABLE.matcher(word).matches()) {
        tableName(use);
      }
    }
  }

  private Route.Kind definition(String verb) {
    Route.Kind kind = Route.Kind.DEFINE_IN_KEYSPACE;
    if (words.accept("keyspace") || words.accept("schema")) {
      skipCondition();
      keyspaceName();
      kind = Route.Kind.DEFINE_KEYSPACE;
    } else if (acceptTableWord()) {
      skipCondition();
      tableName(verb.equals("alter") ? Use.ALTER : Use.WHOLE);
      if (verb.equals("create") && !words.peek().equals("(")) {
        throw words.unexpected("(");
      }
      return tableDefinition(verb);
    } else if (words.accept("type") || (verb.equals("drop") && words.accept("index"))) {
      skipCondition();
      targets.add(new Route.Target(Use.WHOLE, qualifiedName().keyspace(), null));
    } else if (verb.equals("create") && (words.accept("custom") || words.accept("index"))) {
      while (!words.atEnd() && !words.accept("on")) {
        words.advance();
      }
      tableName(Use.ALTER);
    } else {
      throw notForwarded();
    }
    while (!words.atEnd()) {
      words.advance();
    }
    return kind;
  }

  private Route.Kind tableDefinition(String verb) {
    boolean dropsCompactStorage =
        words.accept("drop") && words.accept("compact") && words.accept("storage");
    while (!words.atEnd() && !words.peek().equals("with")) {
      words.advance();
    }
    if (!words.atEnd()) {
      words.take();
      List<String> options = OldTableOptions.translate(words);
      if (!options.isEmpty()) {
        words.insert(" WITH " + String.join(" AND ", options));
      } else if (verb.equals("alter")) {
        return Route.Kind.ALTER_NOTHING;
      }
    }
    return dropsCompactStorage ? Route.Kind.DROP_COMPACT_STORAGE : Route.Kind.DEFINE_IN_KEYSPACE;
  }

  private boolean acceptTableWord() {
    return words.accept("table") || words.accept("columnfamily");
  }

  private void skipCondition() {
    if (words.accept("if")) {
      words.accept("not");
      words.accept("exists");
    }
  }

  private void keyspaceName() {
    String keyspace = requireName();
    words.replace(" " + CqlText.name(keyspace) + " ");
    targets.add(new Route.Target(Use.WHOLE, keyspace, null));
  }

  private void tableName(Use use) {
    QualifiedName name = qualifiedName();
    targets.add(new Route.Target(use, name.keyspace(), name.name()));
  }

  private QualifiedName qualifiedName() {
    QualifiedName name = new QualifiedName(sessionKeyspace, requireName());
    words.replace("");
    if (words.peek().equals(".")) {
      words.replace("");
      name = new QualifiedName(name.name(), requireName());
      words.replace("");
    }
    words.insert(" " + CqlText.name(name.keyspace(), name.name()) + " ");
    return name;
  }

  private String requireName() {
    String name = words.peekName();
    if (name == null) {
      throw words.unexpected("a name");
    }
    return name;
  }

  private void expectEnd() {
    while (words.peek().equals(";")) {
      words.advance();
    }
    if (!words.atEnd()) {
      throw words.unexpected("the end of the statement");
    }
  }

  private RequestException notForwarded() {
    return words.unexpected(
        "a read, a write, USE, TRUNCATE, or a statement on a keyspace, table, index or type."
            + " A gateway forwards no others");
  }
}
