package org.thriftstore.model.types.composite;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.FreezableType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.ColumnToCollectionType;

/** A tuple of fixed types, or a prefix of one. {@link Composites} builds and splits its values. */
public final class CompositeType extends ComponentsType {
  private final ImmutableList<DataType> components;

  public CompositeType(List<? extends DataType> components) {
    super("CompositeType", components.stream().map(DataType::className));
    this.components = ImmutableList.copyOf(components);
  }

  public static CompositeType of(DataType... components) {
    return new CompositeType(List.of(components));
  }

  /** The comparator of a CQL table that is not compact. */
  public static CompositeType ofCqlTable(
      List<DataType> clustering, Map<Bytes, ? extends FreezableType> multiCell) {
    List<DataType> components = new ArrayList<>(clustering);
    components.add(Types.UTF8);
    if (!multiCell.isEmpty()) {
      components.add(new ColumnToCollectionType(multiCell));
    }
    return new CompositeType(components);
  }

  @Override
  public List<DataType> components() {
    return components;
  }

  @Override
  boolean isStatic(Bytes value) {
    return Composites.isStatic(value);
  }

  @Override
  public DataType nextType(ComponentReader reader) {
    DataType type = declaredType(reader.nextIndex());
    return type instanceof ColumnToCollectionType multiCell
        ? multiCell.elementNameType(reader.value())
        : type;
  }

  private DataType declaredType(int index) {
    if (index >= components.size()) {
      throw RequestException.invalid("Too many bytes for comparator");
    }
    return components.get(index);
  }

  @Override
  void writeTypeKey(DataType type, BytesBuilder out) {}

  /** As in Cassandra, the static marker is left out and an element's name is in hex. */
  @Override
  public String format(Bytes value) {
    List<String> texts = new ArrayList<>();
    ComponentReader reader = readerOf(value);
    while (reader.hasMore()) {
      DataType type = declaredType(reader.nextIndex());
      reader.readComponent();
      texts.add(type.format(reader.value()));
    }
    return new ComponentText(texts, reader.end()).format();
  }

  @Override
  public Bytes parse(String text) {
    ComponentText parsed = ComponentText.parse(text);
    if (parsed.components().size() > components.size()) {
      throw unparsable(text);
    }
    List<Bytes> values = new ArrayList<>();
    for (String component : parsed.components()) {
      values.add(components.get(values.size()).parse(component));
    }
    Composites.End end =
        switch (parsed.end()) {
          case 0 -> Composites.End.EXACT;
          case 1 -> Composites.End.AFTER;
          default -> Composites.End.BEFORE;
        };
    Bytes value = Composites.build(false, values, end);
    validate(value);
    return value;
  }

  @Override
  public boolean canReplace(DataType previous) {
    return extendsComponents(previous, DataType::canReplace);
  }

  @Override
  public boolean canReadValuesOf(DataType previous) {
    return extendsComponents(previous.unreversed(), DataType::canReadValuesOf);
  }

  private boolean extendsComponents(DataType previous, BiPredicate<DataType, DataType> accepts) {
    if (!(previous instanceof CompositeType that) || that.components.size() > components.size()) {
      return false;
    }
    for (int i = 0; i < that.components.size(); i++) {
      if (!accepts.test(components.get(i), that.components.get(i))) {
        return false;
      }
    }
    return true;
  }
}
