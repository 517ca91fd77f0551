package org.thriftstore.cql.syntax;

import static org.thriftstore.cql.syntax.TermReader.constant;
import static org.thriftstore.cql.syntax.TermReader.each;
import static org.thriftstore.cql.syntax.TermReader.name;
import static org.thriftstore.cql.syntax.TermReader.text;
import static org.thriftstore.cql.syntax.TermReader.type;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.thriftstore.cql.grammar.CqlParser;
import org.thriftstore.cql.syntax.Definition.Alteration;
import org.thriftstore.cql.syntax.Definition.ColumnDeclaration;
import org.thriftstore.cql.syntax.Definition.PrimaryKey;

/** Reads CREATE, ALTER and DROP statements out of their parse trees. */
final class DefinitionReader {
  private final TermReader terms;

  DefinitionReader(TermReader terms) {
    this.terms = terms;
  }

  Definition definition(CqlParser.StatementContext statement) {
    Object context = statement.getChild(0);
    if (context instanceof CqlParser.CreateKeyspaceContext create) {
      return new Definition.CreateKeyspace(
          text(create.name()),
          create.ifNotExists() != null,
          properties(create.properties().property()));
    } else if (context instanceof CqlParser.AlterKeyspaceContext alter) {
      return new Definition.AlterKeyspace(
          text(alter.name()), properties(alter.properties().property()));
    } else if (context instanceof CqlParser.DropKeyspaceContext drop) {
      return new Definition.DropKeyspace(text(drop.name()), drop.ifExists() != null);
    } else if (context instanceof CqlParser.CreateTableContext create) {
      return createTable(create);
    } else if (context instanceof CqlParser.AlterTableContext alter) {
      return new Definition.AlterTable(
          terms.qualifiedName(alter.qualifiedName()), alteration(alter));
    } else if (context instanceof CqlParser.DropTableContext drop) {
      return new Definition.DropTable(
          terms.qualifiedName(drop.qualifiedName()), drop.ifExists() != null);
    } else if (context instanceof CqlParser.CreateIndexContext create) {
      return createIndex(create);
    } else if (context instanceof CqlParser.CreateTypeContext create) {
      return new Definition.CreateType(
          terms.qualifiedName(create.qualifiedName()),
          create.ifNotExists() != null,
          each(create.field(), DefinitionReader::field));
    } else if (context instanceof CqlParser.AlterTypeContext alter) {
      return new Definition.AlterType(
          terms.qualifiedName(alter.qualifiedName()), alteration(alter));
    } else if (context instanceof CqlParser.DropTypeContext drop) {
      return new Definition.DropType(
          terms.qualifiedName(drop.qualifiedName()), drop.ifExists() != null);
    }
    CqlParser.DropIndexContext drop = statement.dropIndex();
    return new Definition.DropIndex(
        terms.qualifiedName(drop.qualifiedName()), drop.ifExists() != null);
  }

  private Definition createTable(CqlParser.CreateTableContext context) {
    List<ColumnDeclaration> columns = new ArrayList<>();
    List<PrimaryKey> primaryKeys = new ArrayList<>();
    for (CqlParser.TablePartContext part : context.tablePart()) {
      if (part.columnDeclaration() != null) {
        columns.add(column(part.columnDeclaration()));
      }
      if (part.PRIMARY() != null) {
        primaryKeys.add(primaryKey(part));
      }
    }
    boolean compact = false;
    List<Select.Ordering> order = new ArrayList<>();
    List<CqlParser.PropertyContext> properties = new ArrayList<>();
    for (CqlParser.TableOptionContext option : context.tableOption()) {
      compact |= option.COMPACT() != null;
      for (CqlParser.ClusteringOrderContext by : option.clusteringOrder()) {
        order.add(new Select.Ordering(name(by.name()), by.DESC() != null));
      }
      if (option.property() != null) {
        properties.add(option.property());
      }
    }
    return new Definition.CreateTable(
        terms.qualifiedName(context.qualifiedName()),
        context.ifNotExists() != null,
        columns,
        primaryKeys,
        compact,
        order,
        properties(properties));
  }

  private static PrimaryKey primaryKey(CqlParser.TablePartContext part) {
    if (part.columnDeclaration() != null) {
      return new PrimaryKey(List.of(text(part.columnDeclaration().name())), List.of());
    }
    List<String> names = each(part.name(), TermReader::text);
    return part.names() != null
        ? new PrimaryKey(each(part.names().name(), TermReader::text), names)
        : new PrimaryKey(names.subList(0, 1), names.subList(1, names.size()));
  }

  private static ColumnDeclaration column(CqlParser.ColumnDeclarationContext context) {
    return new ColumnDeclaration(
        name(context.name()), type(context.type()), context.STATIC() != null);
  }

  private static Alteration alteration(CqlParser.AlterTableContext context) {
    if (context.ADD() != null) {
      return new Definition.AddColumn(column(context.columnDeclaration()));
    } else if (context.TYPE() != null) {
      return new Definition.ChangeType(name(context.name(0)), type(context.type()));
    } else if (context.DROP() != null) {
      return new Definition.DropColumn(
          name(context.name(0)),
          context.INTEGER() == null ? null : timestamp(context.INTEGER().getSymbol()));
    } else if (context.RENAME() != null) {
      return new Definition.RenameColumns(each(context.name(), TermReader::name));
    }
    return new Definition.SetOptions(properties(context.properties().property()));
  }

  private static long timestamp(Token number) {
    try {
      return Long.parseLong(number.getText());
    } catch (NumberFormatException e) {
      throw SyntaxError.at(number, "a timestamp must fit in 64 bits");
    }
  }

  private static ColumnDeclaration field(CqlParser.FieldContext context) {
    return new ColumnDeclaration(name(context.name()), type(context.type()), false);
  }

  private static Alteration alteration(CqlParser.AlterTypeContext context) {
    if (context.ADD() != null) {
      return new Definition.AddColumn(field(context.field()));
    }
    return context.RENAME() != null
        ? new Definition.RenameColumns(each(context.name(), TermReader::name))
        : new Definition.ChangeType(name(context.name(0)), type(context.type()));
  }

  private Definition createIndex(CqlParser.CreateIndexContext context) {
    return new Definition.CreateIndex(
        terms.qualifiedName(context.qualifiedName()),
        context.index == null ? null : text(context.index),
        context.ifNotExists() != null,
        name(context.column),
        context.target == null
            ? Definition.IndexTarget.VALUES
            : Definition.IndexTarget.valueOf(Ascii.toUpperCase(context.target.getText())),
        context.CUSTOM() != null || context.USING() != null,
        context.properties() != null);
  }

  private static Definition.Properties properties(List<CqlParser.PropertyContext> contexts) {
    Map<String, String> values = new HashMap<>();
    Map<String, Map<String, String>> maps = new HashMap<>();
    for (CqlParser.PropertyContext context : contexts) {
      String name = text(context.name(0));
      if (values.containsKey(name) || maps.containsKey(name)) {
        throw SyntaxError.at(context.getStart(), "Multiple definition for property '" + name + "'");
      }
      if (context.constant() != null) {
        values.put(name, constant(context.constant()).text());
      } else if (context.word != null) {
        values.put(name, context.word.getText());
      } else {
        Map<String, String> settings = new HashMap<>();
        for (CqlParser.SettingContext setting : context.setting()) {
          settings.put(constant(setting.constant(0)).text(), constant(setting.constant(1)).text());
        }
        maps.put(name, settings);
      }
    }
    return new Definition.Properties(values, maps);
  }
}
