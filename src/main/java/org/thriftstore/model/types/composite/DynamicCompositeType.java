package org.thriftstore.model.types.composite;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;

/**
 * A tuple whose value says what type each component has, by an alias or by name. Components of
 * different types sort by the types' names.
 */
public final class DynamicCompositeType extends ComponentsType {
  public static final String NAME = "DynamicCompositeType";

  private static final int ALIAS_FLAG = 0x8000;

  private final ImmutableMap<Character, DataType> aliases;

  /** The aliases are printed in the map's order. */
  public DynamicCompositeType(Map<Character, DataType> aliases) {
    super(
        NAME,
        aliases.entrySet().stream().map(it -> it.getKey() + "=>" + it.getValue().className()));
    this.aliases = ImmutableMap.copyOf(aliases);
  }

  @Override
  boolean isStatic(Bytes value) {
    return false;
  }

  @Override
  public DataType nextType(ComponentReader reader) {
    int header = reader.readShort("the comparator header");
    return isAlias(header) ? aliased(header, reader) : named(readName(header, reader));
  }

  @Override
  void writeTypeKey(DataType type, BytesBuilder out) {
    out.add(Bytes.utf8(type.shortName())).addByte(0);
  }

  /** Each component reads {@code alias@value} or {@code Type@value}. */
  @Override
  public String format(Bytes value) {
    List<String> texts = new ArrayList<>();
    ComponentReader reader = readerOf(value);
    while (reader.hasMore()) {
      int header = reader.readShort("the comparator header");
      String label = isAlias(header) ? Character.toString(header & 0xFF) : readName(header, reader);
      DataType type = isAlias(header) ? aliased(header, reader) : named(label);
      reader.readComponent();
      texts.add(label + "@" + type.format(reader.value()));
    }
    return new ComponentText(texts, reader.end()).format();
  }

  @Override
  public Bytes parse(String text) {
    ComponentText parsed = ComponentText.parse(text);
    BytesBuilder out = new BytesBuilder();
    int remaining = parsed.components().size();
    for (String component : parsed.components()) {
      int at = component.indexOf('@');
      if (at < 0 || at >= ALIAS_FLAG) {
        throw unparsable(text);
      }
      DataType type = writeHeader(component.substring(0, at), out);
      Bytes value = type.parse(component.substring(at + 1));
      if (value.length() > Composites.MAX_COMPONENT_BYTES) {
        throw unparsable(text);
      }
      out.addShort(value.length()).add(value).addByte(--remaining == 0 ? parsed.end() : 0);
    }
    return out.build();
  }

  @Override
  public boolean canReplace(DataType previous) {
    return previous instanceof DynamicCompositeType that
        && aliases.entrySet().containsAll(that.aliases.entrySet());
  }

  private DataType writeHeader(String label, BytesBuilder out) {
    DataType aliased = label.length() == 1 ? aliases.get(label.charAt(0)) : null;
    if (aliased != null) {
      out.addShort(ALIAS_FLAG | label.charAt(0));
      return aliased;
    }
    Bytes name = Bytes.utf8(label);
    out.addShort(name.length()).add(name);
    return named(label);
  }

  private static boolean isAlias(int header) {
    return (header & ALIAS_FLAG) != 0;
  }

  private static String readName(int length, ComponentReader reader) {
    return reader.readBytes(length, "the comparator name").toUtf8();
  }

  private DataType aliased(int header, ComponentReader reader) {
    DataType type = aliases.get((char) (header & 0xFF));
    if (type == null) {
      throw RequestException.invalid("Cannot find comparator for component " + reader.nextIndex());
    }
    return type;
  }

  private static DataType named(String name) {
    // Otherwise a value could nest as deeply as its length allows.
    if (name.contains(NAME)) {
      throw RequestException.invalid("A component can only be a " + NAME + " through an alias");
    }
    try {
      return TypeParser.parse(name);
    } catch (RequestException e) {
      throw RequestException.invalid("Cannot find comparator for component: " + e.getMessage());
    }
  }
}
