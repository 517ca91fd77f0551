package org.thriftstore.cql.version2;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.Session;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlNames;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/**
 * Rewrites the CQL3 of Cassandra 1.1, which still had CQL2's consistency levels, properties and
 * untyped constants. Whatever it does not recognise stays as it is, for the engine to judge.
 */
public final class EarlyCql3 {
  private final Session session;
  private final String text;
  private final Lexemes in;
  private final Cql2Constants constants;
  private final StringBuilder out = new StringBuilder();
  private int copied;
  private Consistency consistency = Consistency.ONE;
  private @Nullable CqlView table;

  /**
   * A statement for the engine, with the level that it named.
   *
   * @param keyColumn the column that is its table's whole row key, if there is one
   */
  public record Translated(String statement, Consistency consistency, @Nullable String keyColumn) {}

  EarlyCql3(Session session, String text, Lexemes in, Cql2Constants constants) {
    this.session = session;
    this.text = text;
    this.in = in;
    this.constants = constants;
  }

  Translated translate() {
    if (in.accept("CREATE", "ALTER")) {
      definition();
    } else {
      readOrWrite();
    }
    String keyColumn =
        table == null || table.hasCompositeKey() ? null : table.partitionKey().get(0).name();
    return new Translated(
        out.append(text, copied, text.length()).toString(), consistency, keyColumn);
  }

  private void definition() {
    if (in.accept("TABLE", "COLUMNFAMILY")) {
      findTable();
    }
    while (!in.atEnd() && !in.accept("WITH")) {
      in.take();
    }
    if (!in.atEnd()) {
      int start = in.peek().start();
      String properties = EarlyProperties.translate(text, in, table == null ? null : table.table());
      replace(start, in.previous().end(), properties);
    }
  }

  private void readOrWrite() {
    boolean isSelect = in.peek().is("SELECT");
    boolean isBatch = in.peek().is("BEGIN");
    boolean hasNamedTable = false;
    boolean filters = false;
    while (!in.atEnd() && !(isSelect && in.peek().is(";"))) {
      if (in.accept("FROM", "UPDATE", "INTO")) {
        boolean isInsert = in.previous().is("INTO");
        findTable();
        hasNamedTable = true;
        if (isInsert) {
          insertedValues();
        }
      } else if (in.peek().is("USING")) {
        using(isBatch && hasNamedTable);
      } else if (in.accept("WHERE", "ALLOW")) {
        filters = in.previous().is("WHERE");
      } else if (in.accept("TOKEN")) {
        tokenRelation();
      } else {
        relation(in.take());
      }
    }
    // 1.1 filtered without being asked to.
    if (isSelect && filters) {
      replace(in.previous().end(), in.previous().end(), " ALLOW FILTERING");
    }
  }

  private void findTable() {
    String keyspaceName = session.keyspace();
    String name = nameOf(in.take());
    if (in.accept(".")) {
      keyspaceName = name;
      name = nameOf(in.take());
    }
    Keyspace keyspace =
        keyspaceName != null && session.maySee(keyspaceName)
            ? session.describe(keyspaceName)
            : null;
    Table found = keyspace == null ? null : keyspace.tables().get(name);
    table = found == null ? null : new CqlView(found);
  }

  private void using(boolean isInsideBatch) {
    int start = in.take().start();
    StringJoiner kept = new StringJoiner(" AND ", "USING ", "").setEmptyValue("");
    do {
      if (in.accept("CONSISTENCY")) {
        if (isInsideBatch) {
          throw invalid("Consistency level must be set on the BATCH, not individual statements");
        }
        consistency = in.level();
      } else {
        in.expect("TIMESTAMP", "TTL");
        int settingStart = in.previous().start();
        in.accept(":");
        kept.add(text.substring(settingStart, in.take().end()));
      }
    } while (in.acceptNextSetting());
    replace(start, in.previous().end(), kept.toString());
  }

  private void insertedValues() {
    if (!in.accept("(")) {
      return;
    }
    List<Lexeme> columns = in.separated(",", in::take);
    if (in.accept(")") && in.accept("VALUES") && in.accept("(")) {
      for (Lexeme column : columns) {
        retype(column);
        if (!in.accept(",")) {
          return;
        }
      }
    }
  }

  private void relation(Lexeme column) {
    if (column.kind() != Lexeme.Kind.WORD && column.kind() != Lexeme.Kind.QUOTED_NAME) {
      return;
    }
    if (acceptOperator()) {
      retype(column);
    } else if (in.accept("IN") && in.accept("(")) {
      do {
        retype(column);
      } while (in.accept(","));
    }
  }

  private void tokenRelation() {
    Lexeme column = in.peek(1);
    if (!in.accept("(") || !in.peek(1).is(")")) {
      return;
    }
    in.take();
    in.take();
    if (!acceptOperator()) {
      return;
    }
    if (in.accept("TOKEN") && in.accept("(")) {
      retype(column);
    } else if (in.peek().isConstant() && !session.database().partitioner().preservesOrder()) {
      retypeAs(Types.INTEGER);
    }
  }

  private boolean acceptOperator() {
    return in.accept("=", "<", "<=", ">", ">=");
  }

  /** Moves past a marker, or past a constant that it spells as the column's type demands. */
  private void retype(Lexeme column) {
    CqlColumn found = table == null ? null : table.column(nameOf(column));
    if (found != null && in.peek().isConstant()) {
      retypeAs(found.type().unreversed());
    } else {
      in.accept("?");
    }
  }

  private void retypeAs(DataType type) {
    Lexeme constant = in.take();
    String typeName = CqlTypes.nameOf(type);
    switch (typeName) {
      case "ascii", "text" -> replace(constant, CqlNames.literal(constant.text()));
      case "blob" -> replace(constant, "0x" + type.parse(constant.text()).toHex());
      case "bigint",
          "boolean",
          "decimal",
          "double",
          "float",
          "int",
          "timeuuid",
          "uuid",
          "varint" -> {
        Bytes value = constants.parse(constant.text(), type);
        replace(constant, value.isEmpty() ? "blobAs" + typeName + "(0x)" : type.format(value));
      }
      default -> {}
    }
  }

  private static String nameOf(Lexeme name) {
    return name.kind() == Lexeme.Kind.QUOTED_NAME ? name.text() : Ascii.toLowerCase(name.text());
  }

  /** A quote parted the constant from the word after it, as a blank now must. */
  private void replace(Lexeme constant, String replacement) {
    replace(constant.start(), constant.end(), replacement + " ");
  }

  private void replace(int start, int end, String replacement) {
    out.append(text, copied, start).append(replacement);
    copied = end;
  }
}
