package org.thriftstore.model.schema;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;

/** The rule of one secondary index: which cells it holds, and under which term. */
public final class Index {
  private final Layout layout;
  private final DeclaredColumn column;
  private final int clusteringSize;
  private final boolean compositeKey;
  private final boolean compositeName;
  private final Source source;

  /** What of a cell is its term. */
  private enum Source {
    VALUE(":"),
    ELEMENT_NAME(":names:"),
    /** A composite of the two. */
    ENTRY(":entries:");

    private final String inIdentity;

    Source(String inIdentity) {
      this.inIdentity = inIdentity;
    }
  }

  Index(Table table, DeclaredColumn column, IndexDefinition definition) {
    this.layout = table.layout();
    this.column = column;
    this.clusteringSize = table.columns(DeclaredColumn.Role.CLUSTERING).size();
    this.compositeKey = table.columns(DeclaredColumn.Role.PARTITION_KEY).size() > 1;
    this.compositeName = layout == Layout.CQL || clusteringSize > 1;
    this.source = sourceOf(column.type(), definition.options());
  }

  private static Source sourceOf(DataType type, Map<String, String> options) {
    if (!(type instanceof CollectionType collection && collection.isMultiCell())) {
      return Source.VALUE;
    }
    if (collection.kind() == CollectionType.Kind.SET
        || options.containsKey(IndexDefinition.MAP_KEYS_OPTION)) {
      return Source.ELEMENT_NAME;
    }
    return options.containsKey(IndexDefinition.MAP_ENTRIES_OPTION) ? Source.ENTRY : Source.VALUE;
  }

  public DeclaredColumn column() {
    return column;
  }

  /** Stays the same, within a table, for as long as the index holds the same entries. */
  public String identity() {
    boolean inKey =
        column.role() == DeclaredColumn.Role.PARTITION_KEY
            || column.role() == DeclaredColumn.Role.CLUSTERING;
    String place = inKey ? Integer.toString(column.position()) : column.name().toHex();
    return column.role() + ":" + place + source.inIdentity + termType().className();
  }

  /** Decides which terms are equal. */
  public DataType termType() {
    if (column.type() instanceof CollectionType collection && collection.isMultiCell()) {
      return switch (source) {
        case VALUE -> collection.valueType();
        case ELEMENT_NAME -> collection.nameType();
        case ENTRY -> CompositeType.of(collection.nameType(), collection.valueType());
      };
    }
    return column.type();
  }

  /** The name of the only cell in a row that can be in this index, if there is just one. */
  public @Nullable Bytes onlyCellName() {
    return layout != Layout.CQL && column.role() == DeclaredColumn.Role.REGULAR
        ? column.name()
        : null;
  }

  /**
   * The term under which a cell is indexed, or null if it is not. Where {@link #onlyCellName} gives
   * a name, ask about that cell alone.
   */
  public @Nullable Bytes termOf(Bytes key, Bytes cellName, Bytes cellValue) {
    return switch (column.role()) {
      case PARTITION_KEY -> compositeKey ? component(key, column.position()) : key;
      case CLUSTERING -> clusteringTerm(cellName);
      case COMPACT_VALUE -> cellValue;
      case REGULAR, STATIC -> layout == Layout.CQL ? cqlTerm(cellName, cellValue) : cellValue;
    };
  }

  private @Nullable Bytes clusteringTerm(Bytes cellName) {
    if (!compositeName) {
      return cellName;
    }
    return Composites.isStatic(cellName) ? null : component(cellName, column.position());
  }

  private @Nullable Bytes cqlTerm(Bytes cellName, Bytes cellValue) {
    if (!column.name().equals(component(cellName, clusteringSize))) {
      return null;
    }
    if (source == Source.VALUE) {
      return cellValue;
    }
    Bytes element = component(cellName, clusteringSize + 1);
    if (element == null || source == Source.ELEMENT_NAME) {
      return element;
    }
    // No query may ask for a longer entry, and no composite could hold it.
    boolean fits = element.length() + cellValue.length() < Composites.MAX_COMPONENT_BYTES;
    return fits ? Composites.of(element, cellValue) : null;
  }

  private static @Nullable Bytes component(Bytes composite, int position) {
    List<Bytes> components = Composites.split(composite);
    return position < components.size() ? components.get(position) : null;
  }
}
