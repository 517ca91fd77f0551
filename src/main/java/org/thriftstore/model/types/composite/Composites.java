package org.thriftstore.model.types.composite;

import java.util.ArrayList;
import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;

/**
 * The layout of a CompositeType value. Each component is a two-byte length, its bytes and an
 * end-of-component byte. The name of a static cell starts with {@code 0xFFFF}.
 */
public final class Composites {
  public static final int MAX_COMPONENT_BYTES = 0xFFFF;

  private static final int STATIC_MARKER = 0xFFFF;
  private static final int FRAME_BYTES = 3;

  /** Where a value sorts among the names that start with its components. */
  public enum End {
    BEFORE(-1),
    EXACT(0),
    AFTER(1);

    private final int lastByte;

    End(int lastByte) {
      this.lastByte = lastByte;
    }
  }

  private Composites() {}

  public static Bytes of(Bytes... components) {
    return build(false, List.of(components), End.EXACT);
  }

  public static Bytes build(boolean isStatic, List<Bytes> components, End end) {
    int length = isStatic ? 2 : 0;
    for (Bytes component : components) {
      length += component.length() + FRAME_BYTES;
    }
    BytesBuilder out = new BytesBuilder(length);
    if (isStatic) {
      out.addShort(STATIC_MARKER);
    }
    for (int i = 0; i < components.size(); i++) {
      Bytes component = components.get(i);
      // A first component of the greatest length would read as the static marker.
      int limit = i == 0 && !isStatic ? MAX_COMPONENT_BYTES - 1 : MAX_COMPONENT_BYTES;
      if (component.length() > limit) {
        throw RequestException.invalid(
            "A name component of " + component.length() + " bytes is over the limit of " + limit);
      }
      out.addShort(component.length()).add(component);
      out.addByte(i == components.size() - 1 ? end.lastByte : 0);
    }
    return Bytes.wrap(out.array());
  }

  /** Every name that starts with these components. */
  public static NameRange startingWith(boolean isStatic, List<Bytes> prefix) {
    return NameRange.closed(
        build(isStatic, prefix, End.BEFORE), build(isStatic, prefix, End.AFTER));
  }

  public static boolean isStatic(Bytes composite) {
    return composite.length() >= 2 && composite.unsignedShortAt(0) == STATIC_MARKER;
  }

  /** The components of a valid composite, as views of it. */
  public static List<Bytes> split(Bytes composite) {
    List<Bytes> components = new ArrayList<>(4);
    int position = isStatic(composite) ? 2 : 0;
    while (position < composite.length()) {
      int length = composite.unsignedShortAt(position);
      components.add(composite.slice(position + 2, position + 2 + length));
      position += length + FRAME_BYTES;
    }
    return components;
  }
}
