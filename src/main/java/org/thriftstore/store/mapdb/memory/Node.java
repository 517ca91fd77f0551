package org.thriftstore.store.mapdb.memory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.Leaf;

/**
 * An immutable B-tree of one row's entries. A change copies the path to it, so a reader keeps the
 * row as it found it and needs no lock. Leaves are packed arrays, which gives the garbage collector
 * one object for some dozens of cells.
 */
final class Node {
  /** Settles between an entry and an update for its key. Null removes the entry. */
  interface Resolver {
    @Nullable Entry resolve(Entry existing, Entry update);
  }

  static final int MAX_LEAF_BYTES = 2048;
  private static final int MAX_CHILDREN = 32;
  private static final int OVERHEAD_BYTES = 112;
  private static final Node[] NO_CHILDREN = {};

  private final @Nullable Leaf leaf;
  private final Node[] children;
  private final Entry first;
  private final long heapBytes;

  Node(Leaf leaf) {
    this.leaf = leaf;
    children = NO_CHILDREN;
    first = leaf.entry(0);
    heapBytes = (long) leaf.size() + OVERHEAD_BYTES;
  }

  private Node(List<Node> nodes) {
    leaf = null;
    children = nodes.toArray(NO_CHILDREN);
    first = children[0].first;
    long total = OVERHEAD_BYTES;
    for (Node child : children) {
      total += child.heapBytes;
    }
    heapBytes = total;
  }

  /** The tree with updates merged in, which are in key order. Null is the empty tree. */
  static @Nullable Node merge(@Nullable Node root, List<Entry> updates, Resolver resolver) {
    if (updates.isEmpty()) {
      return root;
    }
    List<Node> level = new ArrayList<>();
    if (root == null) {
      addLeaves(updates, level);
    } else {
      root.mergeInto(level, updates, resolver);
    }
    while (level.size() > 1) {
      List<Node> parents = new ArrayList<>();
      addBranches(level, parents);
      level = parents;
    }
    return level.isEmpty() ? null : level.get(0);
  }

  Entry first() {
    return first;
  }

  long heapBytes() {
    return heapBytes;
  }

  /** The last leaf that starts at or before the key, or else the first leaf. */
  Leaf leafFor(Bytes key) {
    return leaf != null ? leaf : children[childFor(key)].leafFor(key);
  }

  /** The leaf after the one that {@link #leafFor} gives. */
  @Nullable Leaf leafAfter(Bytes key) {
    if (leaf != null) {
      return null;
    }
    int index = childFor(key);
    Leaf after = children[index].leafAfter(key);
    return after != null || index + 1 == children.length ? after : children[index + 1].firstLeaf();
  }

  /** The leaf before the one that {@link #leafFor} gives. */
  @Nullable Leaf leafBefore(Bytes key) {
    if (leaf != null) {
      return null;
    }
    int index = childFor(key);
    Leaf before = children[index].leafBefore(key);
    return before != null || index == 0 ? before : children[index - 1].lastLeaf();
  }

  private Leaf firstLeaf() {
    return leaf != null ? leaf : children[0].firstLeaf();
  }

  private Leaf lastLeaf() {
    return leaf != null ? leaf : children[children.length - 1].lastLeaf();
  }

  private int childFor(Bytes key) {
    int low = 0;
    int high = children.length - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (children[middle].first.compareKeyTo(key) <= 0) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** Adds the nodes that replace this one. */
  private void mergeInto(List<Node> out, List<Entry> updates, Resolver resolver) {
    if (leaf != null) {
      mergeLeafInto(out, leaf, updates, resolver);
      return;
    }
    List<Node> merged = new ArrayList<>(children.length + 1);
    int copied = 0;
    for (int from = 0; from < updates.size(); ) {
      int index = childFor(updates.get(from).key());
      int to = updates.size();
      if (index + 1 < children.length) {
        int place = Collections.binarySearch(updates, children[index + 1].first);
        to = place < 0 ? -place - 1 : place;
      }
      while (copied < index) {
        merged.add(children[copied++]);
      }
      children[copied++].mergeInto(merged, updates.subList(from, to), resolver);
      from = to;
    }
    while (copied < children.length) {
      merged.add(children[copied++]);
    }
    addBranches(merged, out);
  }

  private void mergeLeafInto(List<Node> out, Leaf old, List<Entry> updates, Resolver resolver) {
    if (first.size() > MAX_LEAF_BYTES) {
      // A large value has a leaf of its own, which a write beside it must not copy.
      int place = Collections.binarySearch(updates, first);
      if (place < 0) {
        addLeaves(updates.subList(0, -place - 1), out);
        out.add(this);
        addLeaves(updates.subList(-place - 1, updates.size()), out);
        return;
      }
    }
    List<Entry> merged = new ArrayList<>(old.count() + updates.size());
    int copied = 0;
    for (Entry update : updates) {
      Entry replaced = entryWithKey(old, copied, update);
      if (replaced == null) {
        for (int index = old.ceilingIndex(update.key()); copied < index; copied++) {
          merged.add(old.entry(copied));
        }
        replaced = entryWithKey(old, copied, update);
      }
      copied += replaced == null ? 0 : 1;
      Entry standing = replaced == null ? update : resolver.resolve(replaced, update);
      if (standing != null) {
        merged.add(standing);
      }
    }
    while (copied < old.count()) {
      merged.add(old.entry(copied++));
    }
    addLeaves(merged, out);
  }

  private static @Nullable Entry entryWithKey(Leaf leaf, int index, Entry wanted) {
    Entry entry = index < leaf.count() ? leaf.entry(index) : null;
    return entry != null && entry.compareTo(wanted) == 0 ? entry : null;
  }

  /** Packs entries into leaves of about equal size. */
  private static void addLeaves(List<Entry> entries, List<Node> out) {
    long smallBytes = 0;
    for (Entry entry : entries) {
      smallBytes += entry.size() > MAX_LEAF_BYTES ? 0 : entry.size();
    }
    long targetBytes = smallBytes / (smallBytes / MAX_LEAF_BYTES + 1) + 1;
    int from = 0;
    long bytes = 0;
    for (int i = 0; i < entries.size(); i++) {
      bytes += entries.get(i).size();
      if (bytes >= targetBytes
          || i + 1 == entries.size()
          || entries.get(i + 1).size() > MAX_LEAF_BYTES) {
        out.add(new Node(Leaf.pack(entries.subList(from, i + 1))));
        from = i + 1;
        bytes = 0;
      }
    }
  }

  private static void addBranches(List<Node> nodes, List<Node> out) {
    int branches = (nodes.size() + MAX_CHILDREN - 1) / MAX_CHILDREN;
    for (int i = 0; i < branches; i++) {
      int from = (int) ((long) nodes.size() * i / branches);
      int to = (int) ((long) nodes.size() * (i + 1) / branches);
      out.add(new Node(nodes.subList(from, to)));
    }
  }
}
