package org.thriftstore.tool.conformance.cases;

import static java.util.Objects.requireNonNullElse;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.tool.conformance.cases.Expect.expect;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;
import static org.thriftstore.tool.conformance.cases.Expect.expectSoon;
import static org.thriftstore.tool.conformance.cases.Expect.expectTrue;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.CfSplit;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.EndpointDetails;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.protocol.thrift.wire.struct.TokenRange;
import org.thriftstore.tool.conformance.Probe;
import org.thriftstore.tool.conformance.ProbedRow;
import org.thriftstore.tool.conformance.SuiteKeyspace;
import org.thriftstore.tool.conformance.SuiteTable;

/** Schema changes at run time, and what clients ask to find their way round a cluster. */
final class SchemaCases {
  private SchemaCases() {}

  static void changes(Cases cases) {
    cases.add(
        "a new family is usable on a connection that was already open",
        probe -> {
          Probe other = probe.another();
          expect("a", other.row(probe.newTable(Types.UTF8, Map.of())).fill("a").names());
        });
    cases.add(
        "a definition reads back as it was set, with full class names",
        probe -> {
          Map<String, Object> settings =
              Map.of(
                  "comment",
                  "It's \"quoted\"",
                  "gc_grace_seconds",
                  60,
                  "read_repair_chance",
                  0.25,
                  "min_compaction_threshold",
                  3,
                  "max_compaction_threshold",
                  9,
                  "key_validation_class",
                  Types.UTF8.className(),
                  "default_validation_class",
                  Types.ASCII.className());
          CfDef found = probe.describe(probe.newTable(Types.LONG, settings));
          expect(
              settings,
              Maps.filterKeys(StructCodec.of(CfDef.class).toMap(found), settings::containsKey));
          expect(Types.LONG.className(), found.comparatorType());
          expect("Standard", found.columnType());
        });
    cases.add(
        "a declared column reads back with its validator and index",
        probe -> {
          String indexName = probe.newName();
          ColumnDef declared =
              new ColumnDef(utf8("a"), "LongType", IndexType.KEYS, indexName, null);
          CfDef found =
              probe.describe(
                  probe.newTable(Types.UTF8, Map.of("column_metadata", List.of(declared))));
          List<ColumnDef> columns = requireNonNullElse(found.columnMetadata(), List.of());
          expect(1, columns.size());
          ColumnDef column = columns.get(0);
          expect(Types.LONG.className(), column.validationClass());
          expect(IndexType.KEYS, column.indexType());
          expect(indexName, column.indexName());
        });
    cases.add(
        "an update keeps the data, and a new validator applies at once",
        probe -> {
          ProbedRow row = probe.row(probe.newTable(Types.UTF8, Map.of())).fill("a");
          probe.update(
              row.family(), "column_metadata", List.of(new ColumnDef(utf8("b"), "LongType")));
          expect("a=v", row.contents());
          expectRefusal(() -> row.fill("b"));
        });
    cases.add(
        "a comparator cannot be changed to one with another order",
        probe -> {
          SuiteTable table = probe.newTable(Types.UTF8, Map.of());
          expectRefusal(() -> probe.update(table, "comparator_type", "LongType"));
        });
    cases.add(
        "a family that is dropped and made again is empty",
        probe -> {
          ProbedRow row = probe.row(probe.newTable(Types.UTF8, Map.of())).fill("a");
          probe.changeSchema(new ModernCall.SystemDropColumnFamily(row.family().name()));
          expectRefusal("unconfigured", row::names);
          probe.create(row.family(), Map.of());
          expect("", row.names());
        });
    cases.add(
        "a family that exists cannot be added again",
        probe -> {
          SuiteTable table = probe.newTable(Types.UTF8, Map.of());
          expectRefusal("already exist", () -> probe.create(table, Map.of()));
        });
    cases.add(
        "a bad name, comparator or column type is refused",
        probe -> {
          expectRefusal(
              () -> probe.create(SuiteTable.standard(probe.newName() + "-", Types.UTF8), Map.of()));
          expectRefusal(() -> probe.newTable(Types.UTF8, Map.of("comparator_type", "NoSuchType")));
          expectRefusal(() -> probe.newTable(Types.UTF8, Map.of("column_type", "Odd")));
        });
    cases.add(
        "a schema change returns a new version",
        probe -> {
          SuiteTable table = probe.newTable(Types.UTF8, Map.of());
          String first = probe.update(table, "comment", "first");
          expectTrue(
              !first.equals(probe.update(table, "comment", "second")),
              "the version stayed " + first);
        });
  }

  static void discovery(Cases cases) {
    cases.add(
        "describe_keyspaces lists this keyspace and the system keyspace",
        probe -> {
          List<String> names =
              Lists.transform(probe.call(new ModernCall.DescribeKeyspaces()), KsDef::name);
          expectTrue(
              names.containsAll(List.of("system", probe.keyspace())), "the keyspaces are " + names);
        });
    cases.add(
        "the system keyspace can be set and described",
        probe -> {
          probe.call(new ModernCall.SetKeyspace("system"));
          expect("system", probe.call(new ModernCall.DescribeKeyspace("system")).name());
        });
    cases.add(
        "the live nodes agree on one schema version",
        probe ->
            expectSoon(
                1,
                () ->
                    SuiteKeyspace.liveVersions(
                        probe.call(new ModernCall.DescribeSchemaVersions()))));
    cases.add(
        "the partitioner and the snitch are named by class",
        probe -> {
          for (String name :
              List.of(
                  probe.calls().describePartitioner(),
                  probe.call(new ModernCall.DescribeSnitch()))) {
            expectTrue(name.matches("(\\w+\\.)+\\w+"), name + " is no class name");
          }
        });
    cases.add(
        "each range of the ring gives client addresses and data centres",
        probe -> {
          for (TokenRange range : probe.calls().describeRing()) {
            List<EndpointDetails> details = requireNonNullElse(range.endpointDetails(), List.of());
            expect(
                range.endpoints().size(),
                requireNonNullElse(range.rpcEndpoints(), List.of()).size());
            expect(range.endpoints(), details.stream().map(EndpointDetails::host).toList());
            expectTrue(
                details.stream().allMatch(node -> node.datacenter() != null),
                "a node has no data centre");
          }
        });
    cases.add(
        "describe_token_map has the end of each range of the ring",
        probe -> {
          expect(
              Set.copyOf(Lists.transform(probe.calls().describeRing(), TokenRange::endToken)),
              probe.call(new ModernCall.DescribeTokenMap()).keySet());
        });
    cases.add(
        "the splits of the ring's ranges hold every row once",
        probe -> {
          FixedRows rows = new FixedRows(probe);
          List<String> found = new ArrayList<>();
          for (TokenRange range : probe.calls().describeRing()) {
            for (CfSplit split :
                probe.call(
                    new ModernCall.DescribeSplitsEx(
                        SuiteTable.FIXED_ROWS.name(), range.startToken(), range.endToken(), 3))) {
              found.addAll(rows.scan(KeyRange.tokens(split.startToken(), split.endToken(), 100)));
            }
          }
          expect(FixedRows.KEYS, found.stream().sorted().toList());
        });
  }
}
