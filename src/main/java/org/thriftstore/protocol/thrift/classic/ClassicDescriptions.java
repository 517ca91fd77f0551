package org.thriftstore.protocol.thrift.classic;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.thriftstore.db.Session;
import org.thriftstore.model.schema.CatalogCodec;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;
import org.thriftstore.protocol.thrift.data.Discovery;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;

/** The schema and the server's properties, in the forms that Cassandra 0.6 gave them. */
final class ClassicDescriptions {
  private ClassicDescriptions() {}

  static String property(Session session, String name, String apiVersion) {
    return switch (name) {
      case "cluster name" -> session.database().settings().clusterName();
      case "version" -> apiVersion;
      case "token map" -> CatalogCodec.textMapToJson(Discovery.tokenMap(session)).toString();
      case "config file" -> {
        session.requireLogin();
        yield session.database().settings().configurationText();
      }
      default -> "?";
    };
  }

  /** The Ruby gem looks for its keyspace here before it can log in, so the names are no secret. */
  static List<String> listProperty(Session session, ClassicCall.GetStringListProperty call) {
    if (!call.property().equals("keyspaces")) {
      return List.of();
    }
    return session.isLoggedIn()
        ? List.copyOf(keyspaceNames(session))
        : session.database().keyspaces().stream().map(Keyspace::name).toList();
  }

  static Set<String> keyspaceNames(Session session) {
    Set<String> names = new LinkedHashSet<>();
    session.visibleKeyspaces().forEach(keyspace -> names.add(keyspace.name()));
    return names;
  }

  static Map<String, Map<String, String>> keyspace(
      Session session, ClassicCall.DescribeKeyspace call) {
    Map<String, Map<String, String>> tables = new LinkedHashMap<>();
    for (Table table : Discovery.columnFamilies(Discovery.keyspace(session, call.keyspace()))) {
      tables.put(table.name(), describe(table));
    }
    return tables;
  }

  private static Map<String, String> describe(Table table) {
    List<DataType> comparators = table.thriftComparators();
    String type = table.isSuper() ? "Super" : "Standard";
    String comparator = comparators.get(0).className();
    Map<String, String> description = new LinkedHashMap<>();
    description.put("Type", type);
    description.put("CompareWith", comparator);
    if (table.isSuper()) {
      description.put("CompareSubcolumnsWith", comparators.get(1).className());
    }
    String comment = String.valueOf(table.option(TableOption.COMMENT));
    String summary =
        "%s\nColumn Family Type: %s\nColumns Sorted By: %s\n"
            .formatted(table.qualifiedName(), type, comparator);
    description.put("Desc", comment.isEmpty() ? summary : comment);
    return description;
  }

  /** This call names no column family, so it counts the rows of all that the user may read. */
  static List<String> splits(Session session, ClassicCall.DescribeSplits call) {
    return Discovery.boundaries(
        Discovery.splits(
            session.database().store(),
            session.readableTables(),
            call.startToken(),
            call.endToken(),
            call.keysPerSplit()));
  }
}
