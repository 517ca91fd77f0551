package org.thriftstore.legacy.schema;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.legacy.merge.Merge;
import org.thriftstore.legacy.merge.RowSorter;
import org.thriftstore.legacy.schema.RingView.Member;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowPieces;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.ring.Partitioners;

class NodeRecordsTest {
  private static final Bytes PEER = Bytes.fromHex("0a000002");
  private static final Bytes OWN_TOKEN = Bytes.fromHex("01");
  private static final Bytes ITS_TOKEN = Bytes.fromHex("4000");

  @TempDir Path scratch;

  @Test
  void cassandra06KeepsItsPeersBesideItsOwnToken() {
    assertKnowsThePeer(locationInfo("L", PEER, ITS_TOKEN));
  }

  @Test
  void cassandra07KeepsItsPeersByToken() {
    assertKnowsThePeer(locationInfo("Ring", ITS_TOKEN, PEER));
  }

  private static void assertKnowsThePeer(NodeRecords records) {
    RingView ring = records.ring(Partitioners.RANDOM);

    assertEquals(Set.of(Partitioners.RANDOM.parse("1")), ring.self().tokens());
    assertEquals(
        List.of(new Member("10.0.0.2", Set.of(Partitioners.RANDOM.parse("16384")), "", "")),
        ring.peers());
  }

  private NodeRecords locationInfo(String key, Bytes name, Bytes value) {
    OldTable table =
        new OldTable(SystemLayouts.LOCATION_INFO, Partitioners.RANDOM, ReleaseLine.V0_7);
    try (RowSorter rows = new RowSorter(scratch)) {
      rows.add(table, cell("L", Bytes.utf8("Token"), OWN_TOKEN));
      rows.add(table, cell("L", Bytes.utf8("Generation"), Bytes.ofInt(7)));
      rows.add(table, cell(key, name, value));
      return new NodeRecords(
          List.of(table.table()),
          it -> new Merge(table, scratch, 0, bytes -> {}).rows(List.of(rows.sources(table))));
    }
  }

  private static RowPieces cell(String key, Bytes name, Bytes value) {
    RowHead head =
        new RowHead(
            Partitioners.RANDOM.tokenOf(Bytes.utf8(key)), Bytes.utf8(key), DeletionTime.NONE);
    return new RowPieces(Path.of("log"), head, List.of(new Atom.Value(name, value, 1, 0, 0)));
  }
}
