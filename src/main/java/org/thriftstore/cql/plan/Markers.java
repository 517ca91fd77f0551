package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.BoundValue;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.syntax.Term;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.collection.CollectionFormat;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.ListType;

/**
 * The markers of one statement. Each learns its type when its place in the statement is planned.
 */
public final class Markers {
  private final Map<Integer, ColumnSpec> specs = new TreeMap<>();
  private final Map<ColumnSpec, Integer> firstByReceiver = new HashMap<>();

  /** The markers in the order of the text. One with no name is called after what receives it. */
  public List<ColumnSpec> specs() {
    return List.copyOf(specs.values());
  }

  int count() {
    return specs.size();
  }

  /** The place of the marker that gives each of these columns, or nothing if one has none. */
  public List<Integer> placesOf(List<ColumnSpec> receivers) {
    return firstByReceiver.keySet().containsAll(receivers)
        ? receivers.stream().map(firstByReceiver::get).toList()
        : List.of();
  }

  /** Plans a number after LIMIT, TTL or TIMESTAMP. */
  public Expression planNumber(Term term, ColumnSpec receiver) {
    return term instanceof Term.Marker marker
        ? plan(marker, receiver)
        : Literals.plan((Term.Literal) term, receiver);
  }

  Expression plan(Term.Marker marker, ColumnSpec receiver) {
    declare(marker, receiver);
    return new Expression() {
      @Override
      public @Nullable Bytes evaluate(Execution execution) {
        Bytes value = bound(marker, receiver, execution);
        return value == null
            ? null
            : checked(value, receiver.type(), execution.options().collectionFormat());
      }

      @Override
      public boolean isUnset(Execution execution) {
        return execution.values().get(marker.index()).isUnset();
      }
    };
  }

  /** Plans {@code IN ?} after these columns. Its value is a list. */
  public Choices planChoices(Term.Marker marker, ColumnSpec receiver, String columns) {
    ListType listType = new ListType(receiver.type().frozen());
    declare(marker, receiver.renamed("in(" + columns + ")", listType.frozen()));
    return execution -> {
      Bytes list = bound(marker, receiver, execution);
      if (list == null) {
        throw invalid("Invalid null value for IN restriction");
      }
      List<@Nullable Bytes> choices = new ArrayList<>();
      for (Bytes choice : execution.options().collectionFormat().unpack(list, listType)) {
        choices.add(checked(choice, receiver.type().frozen(), CollectionFormat.NATIVE));
      }
      return choices;
    };
  }

  private void declare(Term.Marker marker, ColumnSpec receiver) {
    firstByReceiver.putIfAbsent(receiver, marker.index());
    specs.put(marker.index(), marker.name() == null ? receiver : receiver.aliased(marker.name()));
  }

  private static @Nullable Bytes bound(
      Term.Marker marker, ColumnSpec receiver, Execution execution) {
    BoundValue value = execution.values().get(marker.index());
    if (value.isUnset()) {
      throw invalid("Invalid unset value for column " + receiver.name());
    }
    return value.bytes();
  }

  /**
   * Only a value's outermost collection is in the protocol's format. A frozen one is sent to every
   * client in the native format, so it may come back so.
   */
  private static Bytes checked(Bytes value, DataType type, CollectionFormat format) {
    if (!(type.unreversed() instanceof CollectionType collection)) {
      type.validate(value);
      return value;
    }
    boolean hasEither = format == CollectionFormat.THRIFT && !collection.isMultiCell();
    List<Bytes> parts = (hasEither ? CollectionFormat.of(value) : format).unpack(value, collection);
    for (int i = 0; i < parts.size(); i++) {
      parts.set(i, checked(parts.get(i), collection.partType(i), CollectionFormat.NATIVE));
    }
    return collection.joinSorted(parts);
  }
}
