package org.thriftstore.model.types.composite;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The text form of a composite: components joined by colons, and then {@code :!} or {@code :_} for
 * an end-of-component byte of 1 or -1.
 *
 * @param components the text of each component, without escapes
 */
record ComponentText(List<String> components, int end) {
  private static final Splitter AT_UNESCAPED_COLONS = Splitter.onPattern("(?<!\\\\):");

  static ComponentText parse(String text) {
    List<String> parts = text.isEmpty() ? List.of() : AT_UNESCAPED_COLONS.splitToList(text);
    String last = parts.size() > 1 ? parts.get(parts.size() - 1) : "";
    int end = last.equals("!") ? 1 : last.equals("_") ? -1 : 0;
    int count = end == 0 ? parts.size() : parts.size() - 1;
    return new ComponentText(
        parts.stream().limit(count).map(ComponentText::unescape).toList(), end);
  }

  String format() {
    String joined = components.stream().map(ComponentText::escape).collect(Collectors.joining(":"));
    return end == 0 ? joined : joined + (end > 0 ? ":!" : ":_");
  }

  /** A final {@code !} guards whatever would otherwise read as an escape or as an ending. */
  private static String escape(String component) {
    String escaped = component.replace(":", "\\:");
    boolean guarded = escaped.endsWith("\\") || escaped.endsWith("!") || escaped.equals("_");
    return guarded ? escaped + "!" : escaped;
  }

  private static String unescape(String part) {
    return (part.endsWith("!") ? part.substring(0, part.length() - 1) : part).replace("\\:", ":");
  }
}
