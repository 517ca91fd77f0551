package org.thriftstore.model.ring;

import com.google.common.collect.ImmutableList;
import java.util.stream.Collectors;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;

/** Cassandra's five partitioners. */
public final class Partitioners {
  public static final Partitioner RANDOM = new RandomPartitioner();
  public static final Partitioner MURMUR3 = new Murmur3Partitioner();
  public static final Partitioner BYTE_ORDERED = BytesTokenPartitioner.byteOrdered();
  public static final Partitioner ORDER_PRESERVING = new OrderPreservingPartitioner();
  public static final Partitioner COLLATING = BytesTokenPartitioner.collating();

  public static final ImmutableList<Partitioner> ALL =
      ImmutableList.of(RANDOM, MURMUR3, BYTE_ORDERED, ORDER_PRESERVING, COLLATING);

  private Partitioners() {}

  /**
   * The partitioner of that short or full name.
   *
   * @throws RequestException of kind CONFIGURATION, if there is none
   */
  public static Partitioner forName(String name) {
    for (Partitioner partitioner : ALL) {
      if (partitioner.className().equals(name) || shortName(partitioner).equals(name)) {
        return partitioner;
      }
    }
    throw new RequestException(
        RequestException.Kind.CONFIGURATION,
        "Unknown partitioner '"
            + name
            + "'; use one of "
            + ALL.stream().map(Partitioners::shortName).collect(Collectors.joining(", ")));
  }

  /** The type of {@link Partitioner#toValue}, which CQL's {@code token()} returns. */
  public static DataType tokenType(Partitioner partitioner) {
    return ((NamedPartitioner) forName(partitioner.className())).tokenType();
  }

  private static String shortName(Partitioner partitioner) {
    return partitioner.className().substring(NamedPartitioner.PACKAGE.length());
  }
}
