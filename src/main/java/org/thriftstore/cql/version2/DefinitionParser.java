package org.thriftstore.cql.version2;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.version2.Cql2Syntax.Declaration;
import org.thriftstore.cql.version2.Cql2Syntax.Define;
import org.thriftstore.cql.version2.Cql2Syntax.TableName;

/** Parses CREATE, ALTER and DROP. */
final class DefinitionParser {
  private final Lexemes in;
  private final TermParser terms;

  DefinitionParser(Lexemes in, TermParser terms) {
    this.in = in;
    this.terms = terms;
  }

  /** Null if the statement is of another kind. */
  @Nullable Define definition() {
    if (in.accept("CREATE")) {
      return create();
    }
    if (in.accept("ALTER")) {
      return alter();
    }
    return in.accept("DROP") ? drop() : null;
  }

  private Define create() {
    if (in.accept("KEYSPACE", "SCHEMA")) {
      String name = terms.text("a keyspace");
      in.expect("WITH");
      return new Cql2Syntax.CreateKeyspace(name, properties());
    }
    if (in.accept("INDEX")) {
      String name = in.peek().is("ON") ? "" : terms.text("an index");
      in.expect("ON");
      TableName table = terms.tableName();
      in.expect("(");
      String column = terms.text("a column");
      in.expect(")");
      return new Cql2Syntax.CreateIndex(name, table, column);
    }
    TableName table = table();
    List<Declaration> columns = List.of();
    if (in.accept("(")) {
      columns = in.separated(",", this::declaration);
      in.expect(")");
    }
    return new Cql2Syntax.CreateTable(table, columns, in.accept("WITH") ? properties() : Map.of());
  }

  private Declaration declaration() {
    String name = terms.text("a column");
    String type = terms.text("a type");
    boolean isKey = in.accept("PRIMARY");
    if (isKey) {
      in.expect("KEY");
    }
    return new Declaration(name, type, isKey);
  }

  private Define alter() {
    TableName table = table();
    if (in.accept("WITH")) {
      return new Cql2Syntax.AlterProperties(table, properties());
    }
    if (in.accept("DROP")) {
      return new Cql2Syntax.DropColumn(table, terms.text("a column"));
    }
    in.expect("ADD", "ALTER");
    boolean mustExist = in.previous().is("ALTER");
    String column = terms.text("a column");
    if (mustExist) {
      in.expect("TYPE");
    }
    return new Cql2Syntax.DeclareColumn(table, column, terms.text("a type"), mustExist);
  }

  private Define drop() {
    if (in.accept("KEYSPACE", "SCHEMA")) {
      return new Cql2Syntax.DropKeyspace(terms.text("a keyspace"));
    }
    return in.accept("INDEX")
        ? new Cql2Syntax.DropIndex(terms.text("an index"))
        : new Cql2Syntax.DropTable(table());
  }

  private TableName table() {
    in.expect("COLUMNFAMILY", "TABLE");
    return terms.tableName();
  }

  private Map<String, String> properties() {
    Map<String, String> properties = new LinkedHashMap<>();
    do {
      String name = String.join(":", in.separated(":", () -> terms.text("a property")));
      in.expect("=");
      properties.put(name, terms.text("a value"));
    } while (in.accept("AND"));
    return properties;
  }
}
