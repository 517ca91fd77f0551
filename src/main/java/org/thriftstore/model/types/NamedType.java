package org.thriftstore.model.types;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;

/** What every type shares: a name, which is also its identity, and a way to spell any value. */
public abstract class NamedType implements DataType {
  public static final String PACKAGE = "org.apache.cassandra.db.marshal.";

  private static final int MAX_QUOTED_CHARACTERS = 100;

  private final String className;
  private final String shortName;

  public NamedType(String simpleName) {
    className = PACKAGE + simpleName;
    shortName = className.replace(PACKAGE, "");
  }

  public NamedType(String simpleName, Stream<String> parameters) {
    this(parameters.collect(Collectors.joining(",", simpleName + "(", ")")));
  }

  @Override
  public final String className() {
    return className;
  }

  @Override
  public final String shortName() {
    return shortName;
  }

  /** In hexadecimal, unless the type has a spelling of its own. */
  @Override
  public String format(Bytes value) {
    return value.toHex();
  }

  @Override
  public Bytes parse(String text) {
    Bytes value;
    try {
      value = Bytes.fromHex(text);
    } catch (IllegalArgumentException e) {
      throw RequestException.invalid("cannot parse " + quote(text) + " as hex bytes");
    }
    validate(value);
    return value;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof NamedType that
        && className.equals(that.className)
        && isMultiCell() == that.isMultiCell();
  }

  @Override
  public final int hashCode() {
    return className.hashCode();
  }

  @Override
  public final String toString() {
    return className;
  }

  /**
   * The types, unless their names together are too long for one type's parameters. A user type
   * stands for all of its fields, so a short statement can describe a vast type.
   */
  protected static List<DataType> withinLimit(List<DataType> types) {
    if (types.stream().mapToLong(type -> type.nestedName().length()).sum()
        > TypeParser.MAX_CHARACTERS) {
      throw RequestException.invalid(
          "The type is too large: its full name is over the limit of "
              + TypeParser.MAX_CHARACTERS
              + " characters");
    }
    return types;
  }

  public final RequestException unparsable(String text) {
    return RequestException.invalid(quote(text) + " is not a value of " + shortName);
  }

  public static String quote(String text) {
    return "'" + Ascii.truncate(text, MAX_QUOTED_CHARACTERS, "...") + "'";
  }
}
