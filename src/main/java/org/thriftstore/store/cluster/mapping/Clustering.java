package org.thriftstore.store.cluster.mapping;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.store.cluster.driver.Query;

/**
 * How cell names lie in a table's clustering columns.
 *
 * @param columns quoted
 * @param types the order of each column
 */
public record Clustering(List<String> columns, List<DataType> types, Form form) {
  private static final int MAX_CLUSTERING_BYTES = 0xFFFF;

  enum Form {
    /** One column holds the name, whatever its type. */
    WHOLE_NAME,
    /** A name is a composite, with one component for every column. */
    ALL_COMPONENTS,
    /** The same, but a name may stop short and leave the later columns null. */
    LEADING_COMPONENTS
  }

  /** A place between names, beside those that start with the components. */
  private record Cut(List<Bytes> components, Side side) {
    boolean isJustBelow(int depth) {
      return components.size() == depth + 1 && side != Side.AFTER_PREFIX_NAME;
    }
  }

  private enum Side {
    BEFORE_ALL,
    AFTER_PREFIX_NAME,
    AFTER_ALL
  }

  public List<Bytes> valuesOf(Bytes name) {
    if (form == Form.WHOLE_NAME) {
      return List.of(name);
    }
    if (endOf(name) != 0) {
      throw RequestException.invalid(
          "The cluster cannot keep the end-of-component byte of the column name " + name);
    }
    List<Bytes> components = components(name);
    if (components.stream().mapToInt(Bytes::length).sum() > MAX_CLUSTERING_BYTES) {
      throw RequestException.invalid(
          "The parts of a column name must share "
              + MAX_CLUSTERING_BYTES
              + " bytes in the cluster");
    }
    return components;
  }

  public Bytes nameOf(List<Bytes> values) {
    return form == Form.WHOLE_NAME
        ? values.get(0)
        : Composites.build(false, values, Composites.End.EXACT);
  }

  /**
   * The segments that make up a range, in clustering order. CQL's tuple relations would need fewer,
   * but they follow the order of values, which is another one wherever a column is descending.
   */
  public List<ClusteringRun> segmentsOf(NameRange range) {
    List<ClusteringRun> segments = new ArrayList<>();
    collect(
        List.of(),
        cut(range.start(), !range.startInclusive()),
        cut(range.end(), range.endInclusive()),
        segments);
    return segments;
  }

  public void restrictTo(Query query, List<Bytes> prefix) {
    for (int i = 0; i < prefix.size(); i++) {
      query.add(" AND ").add(columns.get(i)).bind(" = ", prefix.get(i));
    }
  }

  public void restrictTo(Query query, ClusteringRun segment) {
    restrictTo(query, segment.prefix());
    restrictToEdge(query, segment.prefix().size(), segment.first(), true);
    restrictToEdge(query, segment.prefix().size(), segment.last(), false);
  }

  /** Restricts to any of several prefixes of one length. */
  public void restrictToAny(Query query, List<List<Bytes>> prefixes) {
    int length = prefixes.get(0).size();
    BytesBuilder list = new BytesBuilder().addInt(prefixes.size());
    for (List<Bytes> prefix : prefixes) {
      if (length > 1) {
        list.addInt(prefix.stream().mapToInt(value -> Integer.BYTES + value.length()).sum());
      }
      prefix.forEach(value -> list.addInt(value.length()).add(value));
    }
    String names = String.join(", ", columns.subList(0, length));
    query.add(" AND ").add(length > 1 ? "(" + names + ")" : names).bind(" IN ", list.build());
  }

  public void reverse(Query query) {
    query.add(" ORDER BY ").add(columns.get(0)).add(isDescending(0) ? " ASC" : " DESC");
  }

  boolean isDescending(int position) {
    return types.get(position) instanceof ReversedType;
  }

  private void restrictToEdge(
      Query query, int position, ClusteringRun.@Nullable Edge edge, boolean isFirst) {
    if (edge != null) {
      query.add(" AND ").add(columns.get(position));
      query.add(isFirst == isDescending(position) ? " <" : " >");
      query.bind(edge.inclusive() ? "= " : " ", edge.value());
    }
  }

  private @Nullable Cut cut(Bytes bound, boolean afterName) {
    if (bound.isEmpty()) {
      return null;
    }
    if (form == Form.WHOLE_NAME) {
      return new Cut(List.of(bound), afterName ? Side.AFTER_ALL : Side.BEFORE_ALL);
    }
    List<Bytes> components = components(bound);
    if (endOf(bound) != 0 || !afterName) {
      return new Cut(components, endOf(bound) > 0 ? Side.AFTER_ALL : Side.BEFORE_ALL);
    }
    if (components.size() == columns.size()) {
      return new Cut(components, Side.AFTER_ALL);
    }
    return new Cut(
        components, form == Form.LEADING_COMPONENTS ? Side.AFTER_PREFIX_NAME : Side.BEFORE_ALL);
  }

  /** Adds the segments under a prefix. A null cut lies outside the prefix, and so is open. */
  private void collect(
      List<Bytes> prefix, @Nullable Cut start, @Nullable Cut end, List<ClusteringRun> segments) {
    int depth = prefix.size();
    ClusteringRun.Part part = ClusteringRun.Part.WHOLE;
    if (start != null && start.components().size() == depth) {
      if (start.side() == Side.AFTER_ALL) {
        return;
      }
      part = start.side() == Side.BEFORE_ALL ? part : ClusteringRun.Part.WITHOUT_PREFIX_NAME;
      start = null;
    }
    if (end != null && end.components().size() == depth) {
      if (end.side() == Side.AFTER_PREFIX_NAME && part == ClusteringRun.Part.WHOLE) {
        segments.add(new ClusteringRun(prefix, null, null, ClusteringRun.Part.ONLY_PREFIX_NAME));
      }
      if (end.side() != Side.AFTER_ALL) {
        return;
      }
      end = null;
    }
    if (start != null && end != null) {
      int order =
          types.get(depth).compare(start.components().get(depth), end.components().get(depth));
      if (order == 0) {
        collect(start.components().subList(0, depth + 1), start, end, segments);
      }
      if (order >= 0) {
        return;
      }
    }
    if (start != null && !start.isJustBelow(depth)) {
      collect(start.components().subList(0, depth + 1), start, null, segments);
    }
    segments.add(
        new ClusteringRun(
            prefix, edge(start, depth, Side.BEFORE_ALL), edge(end, depth, Side.AFTER_ALL), part));
    if (end != null && !end.isJustBelow(depth)) {
      collect(end.components().subList(0, depth + 1), null, end, segments);
    }
  }

  private static ClusteringRun.@Nullable Edge edge(@Nullable Cut cut, int depth, Side including) {
    return cut == null
        ? null
        : new ClusteringRun.Edge(
            cut.components().get(depth), cut.isJustBelow(depth) && cut.side() == including);
  }

  private static List<Bytes> components(Bytes composite) {
    if (Composites.isStatic(composite)) {
      throw RequestException.invalid("A column name cannot start with 0xFFFF in this table");
    }
    return Composites.split(composite);
  }

  private static int endOf(Bytes composite) {
    return composite.byteAt(composite.length() - 1);
  }
}
