package org.thriftstore.tool.conformance;

import java.util.function.Consumer;

/** One thing that a server should do, and the check of it. */
public final class Behaviour {
  private final Section section;
  private final String topic;
  private final String name;
  private final Consumer<Probe> check;

  public Behaviour(Section section, String topic, String name, Consumer<Probe> check) {
    this.section = section;
    this.topic = topic;
    this.name = name;
    this.check = check;
  }

  public Section section() {
    return section;
  }

  /** Its section and topic, such as "modern.counters". */
  public String group() {
    return section.label() + "." + topic;
  }

  public String name() {
    return name;
  }

  void check(Probe probe) {
    check.accept(probe);
  }

  @Override
  public String toString() {
    return group() + ": " + name;
  }
}
