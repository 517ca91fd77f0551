package org.thriftstore.tool.conformance;

import java.util.Locale;
import org.thriftstore.protocol.thrift.wire.Generation;

/** A part of the suite, which runs if the server speaks its API. */
public enum Section {
  CLASSIC(Generation.CLASSIC),
  MODERN(Generation.MODERN),
  /** CQL3 sent over Thrift. */
  CQL(Generation.MODERN),
  CQL2(Generation.MODERN);

  private final Generation generation;

  Section(Generation generation) {
    this.generation = generation;
  }

  Generation generation() {
    return generation;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
