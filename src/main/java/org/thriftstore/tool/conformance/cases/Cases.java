package org.thriftstore.tool.conformance.cases;

import java.util.function.Consumer;
import org.thriftstore.tool.conformance.Probe;

/** Collects the behaviours of one topic. */
@FunctionalInterface
interface Cases {
  void add(String behaviour, Consumer<Probe> check);
}
