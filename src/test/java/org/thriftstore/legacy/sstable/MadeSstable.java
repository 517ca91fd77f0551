package org.thriftstore.legacy.sstable;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.ring.Partitioners;

/** Writes uncompressed SSTables of the versions and sizes that no archive has. */
final class MadeSstable {
  private MadeSstable() {}

  /** One of version jb, whose rows have the given number of cells, named by longs from zero. */
  static SstableName ofCassandra20(
      Path directory,
      int generation,
      Iterable<Bytes> keys,
      int cells,
      int valueBytes,
      int... ancestors)
      throws IOException {
    String stem = "ks-t-jb-" + generation + "-";
    byte[] value = new byte[valueBytes];
    try (DataOutputStream data = open(directory, stem + SstableName.DATA);
        DataOutputStream index = open(directory, stem + SstableName.INDEX);
        DataOutputStream statistics = open(directory, stem + SstableName.STATISTICS)) {
      long offset = 0;
      for (Bytes key : keys) {
        index.write(
            new BytesBuilder().addShort(key.length()).add(key).addLong(offset).addInt(0).toArray());
        data.write(
            new BytesBuilder()
                .addShort(key.length())
                .add(key)
                .addInt(0)
                .addLong(Long.MIN_VALUE)
                .toArray());
        for (int cell = 0; cell < cells; cell++) {
          data.write(
              new BytesBuilder()
                  .addShort(Long.BYTES)
                  .addLong(cell)
                  .addByte(0)
                  .addLong(generation)
                  .addInt(valueBytes)
                  .toArray());
          data.write(value);
        }
        data.writeShort(0);
        offset += key.length() + 16 + (23L + valueBytes) * cells;
      }
      statistics.write(new BytesBuilder().addLong(0).addLong(1).addInt(100 * generation).toArray());
      statistics.write(new byte[36]);
      statistics.writeUTF(Partitioners.BYTE_ORDERED.className());
      statistics.writeInt(ancestors.length);
      for (int ancestor : ancestors) {
        statistics.writeInt(ancestor);
      }
    }
    return new SstableName(
        directory, "ks-t-jb-" + generation, "ks", "t", new SstableVersion("jb"), generation, false);
  }

  /** One of versions a to f with one cell to a row, and its keys as they are to be stored. */
  static void early(Path directory, String stem, boolean longSizes, List<Bytes> storedKeys)
      throws IOException {
    BytesBuilder data = new BytesBuilder();
    BytesBuilder index = new BytesBuilder();
    Bytes body =
        new BytesBuilder()
            .addLong(0)
            .addInt(0)
            .addLong(Long.MIN_VALUE)
            .addInt(1)
            .addShort(1)
            .addByte('n')
            .addByte(0)
            .addLong(7)
            .addInt(1)
            .addByte('v')
            .build();
    for (Bytes key : storedKeys) {
      index.addShort(key.length()).add(key).addLong(data.length());
      data.addShort(key.length())
          .add(key)
          .add(longSizes ? Bytes.ofLong(body.length()) : Bytes.ofInt(body.length()))
          .add(body);
    }
    Files.write(directory.resolve(stem + "-" + SstableName.DATA), data.toArray());
    Files.write(directory.resolve(stem + "-" + SstableName.INDEX), index.toArray());
  }

  private static DataOutputStream open(Path directory, String name) throws IOException {
    return new DataOutputStream(
        new BufferedOutputStream(Files.newOutputStream(directory.resolve(name)), 1 << 16));
  }
}
