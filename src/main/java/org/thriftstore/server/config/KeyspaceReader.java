package org.thriftstore.server.config;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.Database;
import org.thriftstore.db.SchemaRules;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;

/** Reads the file's keyspaces and column families. */
final class KeyspaceReader {
  private static final String TYPE_ADVICE =
      "Use a type that docs/composites.md lists, such as BytesType, UTF8Type, LongType or"
          + " TimeUUIDType: no class is loaded by name.";

  private final Element storage;
  private final int maxTypeDepth;

  // Cassandra 0.5 had these at the top of the file, for every keyspace.
  private final String defaultStrategy;
  private final int defaultReplicationFactor;
  private final int defaultGcGraceSeconds;

  KeyspaceReader(Element storage, int maxTypeDepth) {
    this.storage = storage;
    this.maxTypeDepth = maxTypeDepth;
    defaultStrategy = strategy(storage).orElse("org.apache.cassandra.locator.SimpleStrategy");
    defaultReplicationFactor = replicationFactor(storage).orElse(1);
    defaultGcGraceSeconds = gcGraceSeconds(storage).orElse(Table.DEFAULT_GC_GRACE_SECONDS);
  }

  List<Keyspace> read() {
    List<Element> elements = new ArrayList<>(storage.children("Keyspace"));
    // Until 0.4, a keyspace was called a table.
    for (Element group : storage.children("Keyspaces", "Tables")) {
      elements.addAll(group.children("Keyspace", "Table"));
    }
    Map<String, Element> seen = new HashMap<>();
    return elements.stream().map(element -> keyspace(element, uniqueName(element, seen))).toList();
  }

  private Keyspace keyspace(Element element, String name) {
    if (name.equalsIgnoreCase(Database.SYSTEM_KEYSPACE)) {
      throw element.refusal("the keyspace name " + name + " is reserved. Choose another.");
    }
    Keyspace keyspace =
        new Keyspace(
            name,
            strategy(element).orElse(defaultStrategy),
            strategyOptions(element),
            true,
            Map.of());
    Map<String, Element> seen = new HashMap<>();
    for (Element family : element.children("ColumnFamily")) {
      Table table = table(family, name, uniqueName(family, seen));
      try {
        SchemaRules.checkedTable(keyspace, table);
      } catch (RequestException e) {
        throw family.refusal(table.name() + ": " + e.getMessage() + ". Correct its definition.");
      }
      keyspace = keyspace.with(table);
    }
    return keyspace;
  }

  private Map<String, String> strategyOptions(Element keyspace) {
    Map<String, String> options = new HashMap<>();
    for (Element option : keyspace.children("StrategyOption")) {
      options.put(option.required("Name").text(), option.required("Value").text());
    }
    Optional<Integer> factor = replicationFactor(keyspace);
    if (options.isEmpty() || factor.isPresent()) {
      options.put("replication_factor", factor.orElse(defaultReplicationFactor).toString());
    }
    return options;
  }

  private Table table(Element family, String keyspace, String name) {
    refuseWhatCannotBeServed(family);
    DataType comparator = type(family, "CompareWith").orElse(Types.BYTES);
    Optional<DataType> subcomparator = type(family, "CompareSubcolumnsWith");
    DataType valueType = type(family, "DefaultValidationClass").orElse(Types.BYTES);
    TableBuilder table =
        Table.builder(keyspace, name)
            .keyType(type(family, "KeyValidationClass").orElse(Types.BYTES))
            .defaultValueType(valueType)
            .gcGraceSeconds(gcGraceSeconds(family).orElse(defaultGcGraceSeconds));
    family.child("Comment").ifPresent(text -> table.option(TableOption.COMMENT, text.rawText()));
    family
        .setting("DefaultTimeToLive")
        .ifPresent(ttl -> table.defaultTtlSeconds(ttl.integer(0, SchemaRules.MAX_TTL_SECONDS)));
    if (isSuper(family)) {
      DataType subcolumnType = subcomparator.orElse(Types.BYTES);
      table
          .layout(Layout.SUPER)
          .comparator(CompositeType.of(comparator, subcolumnType))
          .columns(columns(family, subcolumnType, valueType));
    } else if (subcomparator.isPresent()) {
      throw family
          .required("CompareSubcolumnsWith")
          .refusal(
              name
                  + " has CompareSubcolumnsWith but is not a super column family. Set"
                  + " ColumnType to Super, or take CompareSubcolumnsWith out.");
    } else {
      table.comparator(comparator).columns(columns(family, comparator, valueType));
    }
    return table.build().withThriftLayout();
  }

  private static void refuseWhatCannotBeServed(Element family) {
    Optional<Element> sort = family.child("ColumnSort");
    if (sort.isPresent()) {
      throw sort.get()
          .refusal(
              "ColumnSort is a setting of Cassandra 0.3, and sorting by time has no comparator."
                  + " Replace it with CompareWith: UTF8Type for names, or TimeUUIDType for times.");
    }
    Optional<Element> clock = family.setting("ClockType");
    if (clock.isPresent() && !clock.get().text().equalsIgnoreCase("Timestamp")) {
      throw clock
          .get()
          .wrongValue("For counters, write DefaultValidationClass=\"CounterColumnType\" instead.");
    }
  }

  private static boolean isSuper(Element family) {
    return family
        .setting("ColumnType")
        .map(
            type ->
                switch (Ascii.toLowerCase(type.text())) {
                  case "super" -> true;
                  case "standard" -> false;
                  default -> throw type.wrongValue("Write Standard or Super.");
                })
        .orElse(false);
  }

  private List<DeclaredColumn> columns(Element family, DataType nameType, DataType defaultType) {
    List<Element> elements = new ArrayList<>(family.children("Column"));
    family.children("ColumnMetadata").forEach(group -> elements.addAll(group.children("Column")));
    List<DeclaredColumn> columns = new ArrayList<>();
    for (Element element : elements) {
      Element name = element.required("Name");
      // The text of a BytesType name is its bytes: "cafe" is a word here, and not two bytes.
      Bytes bytes =
          nameType.equals(Types.BYTES)
              ? Bytes.utf8(name.text())
              : name.parse(nameType::parse, "Write it as a " + nameType.shortName() + " value.");
      if (columns.stream().anyMatch(column -> column.name().equals(bytes))) {
        throw name.refusal("Column " + name.text() + " is declared twice. Keep one of the two.");
      }
      DataType type = type(element, "ValidationClass").orElse(defaultType);
      columns.add(DeclaredColumn.regular(bytes, type).withIndex(index(element)));
    }
    return columns;
  }

  private static @Nullable IndexDefinition index(Element column) {
    Optional<Element> type = column.setting("IndexType");
    Optional<String> name = column.setting("IndexName").map(Element::text);
    if (type.isPresent() && !type.get().text().equalsIgnoreCase("KEYS")) {
      throw type.get().wrongValue("Write KEYS.");
    }
    return type.isEmpty() && name.isEmpty()
        ? null
        : new IndexDefinition(name.orElse(""), IndexDefinition.Kind.KEYS, null);
  }

  private Optional<DataType> type(Element parent, String name) {
    return parent
        .setting(name)
        .map(type -> type.parse(text -> TypeParser.parse(text, maxTypeDepth), TYPE_ADVICE));
  }

  private static String uniqueName(Element element, Map<String, Element> seen) {
    String name = element.required("Name").text();
    if (CharMatcher.javaIsoControl().matchesAnyOf(name)) {
      throw element.refusal(element.name() + " has a control character in its Name. Take it out.");
    }
    Element earlier = seen.putIfAbsent(name, element);
    if (earlier != null) {
      throw element.refusal(
          "%s %s is already defined on line %d. Keep one of the two definitions."
              .formatted(element.name(), name, earlier.line()));
    }
    return name;
  }

  private static Optional<String> strategy(Element parent) {
    return parent.setting("ReplicaPlacementStrategy").map(Element::text);
  }

  private static Optional<Integer> replicationFactor(Element parent) {
    return parent.setting("ReplicationFactor").map(factor -> factor.integer(0, Integer.MAX_VALUE));
  }

  private static Optional<Integer> gcGraceSeconds(Element parent) {
    return parent.setting("GCGraceSeconds").map(grace -> grace.integer(0, Integer.MAX_VALUE));
  }
}
