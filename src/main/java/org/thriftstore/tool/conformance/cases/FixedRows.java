package org.thriftstore.tool.conformance.cases;

import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.tool.conformance.Requests.put;
import static org.thriftstore.tool.conformance.cases.Expect.expect;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.Token;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.tool.conformance.Probe;
import org.thriftstore.tool.conformance.Requests;
import org.thriftstore.tool.conformance.SuiteTable;

/** Ten rows with the columns a, b and c, numbered in the order in which the server scans them. */
final class FixedRows {
  static final ImmutableList<String> KEYS =
      ImmutableList.of("0", "10", "9", "Ann", "B", "a", "ann", "anna", "b", "z");
  static final ColumnParent PARENT = new ColumnParent(SuiteTable.FIXED_ROWS.name());

  private final Probe probe;
  private final List<String> inScanOrder;

  FixedRows(Probe probe) {
    this.probe = probe;
    List<Mutation> columns = List.of(put("a", "v", 1), put("b", "v", 1), put("c", "v", 1));
    probe
        .calls()
        .batchMutate(
            Maps.toMap(
                Lists.transform(KEYS, Bytes::utf8), key -> Map.of(PARENT.columnFamily(), columns)));
    inScanOrder = scan(KeyRange.keys(Bytes.EMPTY, Bytes.EMPTY, 100));
    expect(KEYS, inScanOrder.stream().sorted().toList());
  }

  List<String> keys() {
    return inScanOrder;
  }

  List<String> keys(int first, int last) {
    return inScanOrder.subList(first, last + 1);
  }

  Bytes key(int number) {
    return utf8(inScanOrder.get(number));
  }

  Token token(String key) {
    return probe.partitioner().tokenOf(utf8(key));
  }

  KeyRange betweenTokens(int start, int end) {
    Partitioner partitioner = probe.partitioner();
    return KeyRange.tokens(
        partitioner.format(partitioner.tokenOf(key(start))),
        partitioner.format(partitioner.tokenOf(key(end))),
        100);
  }

  List<String> scan(KeyRange range) {
    return keysOf(probe.calls().getRangeSlices(PARENT, Requests.EVERYTHING, range));
  }

  static List<String> keysOf(List<KeySlice> rows) {
    return rows.stream().map(row -> row.key().toUtf8()).toList();
  }
}
