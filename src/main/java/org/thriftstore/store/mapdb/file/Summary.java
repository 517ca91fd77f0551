package org.thriftstore.store.mapdb.file;

import com.google.common.primitives.Ints;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.store.mapdb.disk.Checksums;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.MappedFile;
import org.thriftstore.store.mapdb.row.FieldReader;
import org.thriftstore.store.mapdb.row.Varints;

/** What is known about a data file without reading it. It follows the Bloom filter's lines. */
record Summary(long dataBytes, FileContents contents, List<KeyFilter.Section> filterSections) {
  private static final int TRAILER_BYTES = 2 * Integer.BYTES;

  byte[] encode(long fileNumber) {
    BytesBuilder out = new BytesBuilder();
    out.addLong(dataBytes).addLong(contents.entryBytes()).addLong(contents.rows());
    out.addLong(contents.cells())
        .addLong(contents.deletedCells())
        .addLong(contents.deletedRanges());
    out.addLong(contents.minTimestamp()).addLong(contents.staleAtSeconds());
    for (KeyFilter.Section section : filterSections) {
      Varints.addSized(out, section.firstRowKey());
      Varints.add(out, section.offset());
      Varints.add(out, section.lines());
    }
    int length = out.length();
    return out.addInt(Checksums.of(fileNumber, out.array(), 0, length)).addInt(length).toArray();
  }

  /** Checks too that the data file has the size that it was written with. */
  static Summary read(FileLocation location, MappedFile file, long foundDataBytes) {
    Path path = location.summary();
    long end = file.size() - TRAILER_BYTES;
    int length = end < 0 ? -1 : Ints.fromByteArray(file.read(end + Integer.BYTES, Integer.BYTES));
    if (length <= 0 || length > end) {
      throw new DamagedFileException(path, "it does not end in a summary");
    }
    byte[] bytes = file.read(end - length, length);
    if (Ints.fromByteArray(file.read(end, Integer.BYTES))
        != Checksums.of(location.number(), bytes, 0, length)) {
      throw new DamagedFileException(path, "its checksum is wrong");
    }
    FieldReader in = new FieldReader(Bytes.wrap(bytes));
    long dataBytes = in.fixedLong();
    if (foundDataBytes != dataBytes) {
      throw new DamagedFileException(
          location.data(), "it has " + foundDataBytes + " bytes in place of " + dataBytes);
    }
    FileContents contents =
        new FileContents(
            in.fixedLong(),
            in.fixedLong(),
            in.fixedLong(),
            in.fixedLong(),
            in.fixedLong(),
            in.fixedLong(),
            in.fixedLong());
    List<KeyFilter.Section> sections = new ArrayList<>();
    while (in.hasMore()) {
      sections.add(new KeyFilter.Section(in.sized(), in.varint(), (int) in.varint()));
    }
    return new Summary(dataBytes, contents, sections);
  }
}
