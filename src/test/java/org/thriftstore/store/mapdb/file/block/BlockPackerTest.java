package org.thriftstore.store.mapdb.file.block;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.types.Types;
import org.thriftstore.store.mapdb.file.SampleRows;

class BlockPackerTest {
  @Test
  void aBlockIsPackedAsTheDocumentationShows() throws IOException {
    BlockPacker packer = new BlockPacker();
    packer.startRow(Bytes.fromHex("aa"), false);
    packer.add(SampleRows.cell(Types.UTF8, new Cell(Bytes.utf8("age"), Bytes.utf8("42"), 5)));
    packer.add(SampleRows.cell(Types.UTF8, new Cell(Bytes.utf8("ago"), Bytes.utf8("7"), 1005)));
    String documented =
        Files.readString(Path.of("docs/disk-format.md"))
            .lines()
            .dropWhile(line -> !line.contains("no detached value;"))
            .takeWhile(line -> !line.startsWith("```"))
            .map(line -> line.substring(0, 50).replace(" ", ""))
            .collect(Collectors.joining());
    assertEquals(documented, packer.finish(Bytes.EMPTY, 0).toHex());
  }
}
