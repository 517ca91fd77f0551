package org.thriftstore.server.config;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;

/**
 * An XML element or attribute, or an entry of a YAML map or list. It remembers whether anything has
 * asked for it, so that the rest can be reported.
 */
final class Element {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^{}]*)}");
  private static final CharMatcher WORD_SEPARATORS = CharMatcher.anyOf("_-");

  private final Source source;
  private final String name;
  private final int line;
  private final boolean attribute;
  private final StringBuilder content = new StringBuilder();
  private final List<Element> children = new ArrayList<>();
  private String meaning;
  private boolean used;

  Element(Source source, String name, int line, boolean attribute) {
    this.source = source;
    this.name = name;
    this.meaning = name;
    this.line = line;
    this.attribute = attribute;
  }

  /** A name without what is ignored in comparing names: letter case and word separators. */
  static String fold(String name) {
    return Ascii.toLowerCase(WORD_SEPARATORS.removeFrom(name));
  }

  void add(Element child) {
    children.add(child);
  }

  /** Adds a child that the file implies, as if it stood on this element's line. */
  Element add(String childName, String text) {
    Element child = new Element(source, childName, line, false);
    child.append(text);
    add(child);
    return child;
  }

  /** Makes it answer to another name. Messages still spell it as the file does. */
  void standFor(String otherName) {
    meaning = otherName;
  }

  void append(String text) {
    content.append(text);
  }

  String name() {
    return name;
  }

  int line() {
    return line;
  }

  /** The file and the line, as a message starts with them. */
  String place() {
    return source.place(line);
  }

  boolean isAttribute() {
    return attribute;
  }

  boolean isUsed() {
    return used;
  }

  boolean isNamed(String... names) {
    return Arrays.stream(names).map(Element::fold).anyMatch(fold(meaning)::equals);
  }

  /** Every child, without marking any as used. */
  List<Element> allChildren() {
    return children;
  }

  /** The children of any of these names, without marking them as used. */
  List<Element> peek(String... names) {
    return children.stream().filter(child -> child.isNamed(names)).toList();
  }

  /** The children of any of these names. */
  List<Element> children(String... names) {
    List<Element> found = peek(names);
    found.forEach(child -> child.used = true);
    return found;
  }

  /** The first child of any of these names, which is the one that Cassandra would read. */
  Optional<Element> child(String... names) {
    Optional<Element> found = peek(names).stream().findFirst();
    found.ifPresent(child -> child.used = true);
    return found;
  }

  /** Like {@link #child}, but a blank setting counts as absent. */
  Optional<Element> setting(String... names) {
    return child(names).filter(child -> !child.text().isEmpty());
  }

  Element required(String childName) {
    return setting(childName)
        .orElseThrow(() -> refusal(name + " has no " + childName + ". Give it one."));
  }

  /** The flag's value if there is one, and otherwise the setting's. */
  <T> Optional<T> overridable(@Nullable T flag, Function<Element, T> reader, String... names) {
    if (flag == null) {
      return setting(names).map(reader);
    }
    skip(names);
    return Optional.of(flag);
  }

  /** Passes over settings that the command line has replaced, without reading their values. */
  void skip(String... names) {
    for (Element child : children(names)) {
      child.children.forEach(inner -> child.skip(inner.meaning));
    }
  }

  /** The text as written, less the blanks around it. */
  String rawText() {
    return CharMatcher.whitespace().trimFrom(content);
  }

  /** The text with its placeholders filled in. */
  String text() {
    return PLACEHOLDER.matcher(rawText()).replaceAll(this::fill);
  }

  /** The parts of a value that commas separate. */
  List<String> list() {
    return Splitter.on(',').trimResults().omitEmptyStrings().splitToList(text());
  }

  long number(long minimum, long maximum) {
    Long value = Longs.tryParse(text());
    if (value == null || value < minimum || value > maximum) {
      throw wrongValue("Give a whole number from " + minimum + " to " + maximum + ".");
    }
    return value;
  }

  int integer(int minimum, int maximum) {
    return (int) number(minimum, maximum);
  }

  long megabytes(long maximum) {
    return number(1, maximum) << 20;
  }

  Duration milliseconds(long minimum) {
    return Duration.ofMillis(number(minimum, Integer.MAX_VALUE));
  }

  boolean flag() {
    return switch (Ascii.toLowerCase(text())) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw wrongValue("Write true or false.");
    };
  }

  Path path() {
    try {
      return Path.of(text());
    } catch (InvalidPathException e) {
      throw wrongValue(e.getReason() + ". Give a path that this system can open.");
    }
  }

  /** The value as a parser of the lower layers reads it, whose refusal gains file and line. */
  <T> T parse(Function<String, T> parser, String advice) {
    try {
      return parser.apply(text());
    } catch (RequestException e) {
      throw wrongValue(CharMatcher.is('.').trimTrailingFrom(e.getMessage()) + ". " + advice);
    }
  }

  OperatorException wrongValue(String advice) {
    return refusal(name + " is \"" + text() + "\". " + advice);
  }

  OperatorException refusal(String message) {
    return source.refusal(line, message);
  }

  private String fill(MatchResult placeholder) {
    String variable = placeholder.group(1);
    String value = variable.isEmpty() ? null : source.variables().apply(variable);
    if (value == null) {
      throw refusal(
          "%s uses ${%s}, but there is no system property or environment variable of that name. Set one (JAVA_OPTS=-D%s=VALUE), or write the value in the file."
              .formatted(name, variable, variable));
    }
    return Matcher.quoteReplacement(value);
  }
}
