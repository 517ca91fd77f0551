package org.thriftstore.tool.conformance.cases;

import java.util.ArrayList;
import java.util.List;
import org.thriftstore.tool.conformance.Behaviour;
import org.thriftstore.tool.conformance.Section;

/** Every behaviour of the suite, in the order in which they run. */
public final class Behaviours {
  private final List<Behaviour> all = new ArrayList<>();

  private Behaviours() {}

  public static List<Behaviour> all() {
    Behaviours suite = new Behaviours();
    suite.addShared(Section.CLASSIC);
    ClassicCases.dataCalls(suite.topic(Section.CLASSIC, "calls"));
    ClassicCases.discovery(suite.topic(Section.CLASSIC, "discovery"));

    suite.addShared(Section.MODERN);
    ModernCases.dataCalls(suite.topic(Section.MODERN, "calls"));
    ModernCases.conditionalWrites(suite.topic(Section.MODERN, "cas"));
    RemovalCases.rangeDeletions(suite.topic(Section.MODERN, "deletions"));
    RemovalCases.expiry(suite.topic(Section.MODERN, "expiry"));
    CounterCases.counters(suite.topic(Section.MODERN, "counters"));
    IndexCases.indexes(suite.topic(Section.MODERN, "indexes"));
    TypeCases.laterTypes(suite.topic(Section.MODERN, "types"));
    TypeCases.composites(suite.topic(Section.MODERN, "composites"));
    SchemaCases.changes(suite.topic(Section.MODERN, "schema"));
    SchemaCases.discovery(suite.topic(Section.MODERN, "discovery"));

    CqlRowCases.writes(suite.topic(Section.CQL, "writes"));
    CqlRowCases.selects(suite.topic(Section.CQL, "selects"));
    CqlValueCases.staticColumns(suite.topic(Section.CQL, "statics"));
    CqlValueCases.values(suite.topic(Section.CQL, "values"));
    CqlSchemaCases.changes(suite.topic(Section.CQL, "schema"));
    CqlSchemaCases.withThrift(suite.topic(Section.CQL, "thrift"));
    Cql2Cases.selects(suite.topic(Section.CQL2, "selects"));
    Cql2Cases.writes(suite.topic(Section.CQL2, "writes"));
    Cql2Cases.calls(suite.topic(Section.CQL2, "calls"));
    return List.copyOf(suite.all);
  }

  private void addShared(Section section) {
    ColumnCases.writes(topic(section, "columns"));
    ColumnCases.timestamps(topic(section, "timestamps"));
    SliceCases.slices(topic(section, "slices"));
    SliceCases.superColumns(topic(section, "supers"));
    TypeCases.classicTypes(topic(section, "comparators"));
    RangeCases.ranges(topic(section, "ranges"));
    ColumnCases.refusals(topic(section, "refusals"));
  }

  private Cases topic(Section section, String topic) {
    return (name, check) -> all.add(new Behaviour(section, topic, name, check));
  }
}
