package org.thriftstore.store.mapdb.file.block;

import static org.thriftstore.store.mapdb.file.block.Format2.IN_THOUSANDS;
import static org.thriftstore.store.mapdb.file.block.Format2.NEW_ATTRIBUTES;
import static org.thriftstore.store.mapdb.file.block.Format2.NEW_FORM;
import static org.thriftstore.store.mapdb.file.block.Format2.NEW_NAME;
import static org.thriftstore.store.mapdb.file.block.Format2.NEW_ROW;
import static org.thriftstore.store.mapdb.file.block.Format2.NEW_TIMESTAMP;
import static org.thriftstore.store.mapdb.file.block.Format2.NEW_VALUE_LENGTH;
import static org.thriftstore.store.mapdb.file.block.Format2.THOUSAND;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.store.mapdb.row.DetachedValue;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.FieldReader;
import org.thriftstore.store.mapdb.row.Leaf;

/** Rebuilds the leaves of one block that {@link BlockPacker} packed. */
final class BlockUnpacker {
  private final int detachedBytes;
  private final BytesBuilder out;
  private final FieldReader shapes;
  private final FieldReader names;
  private final FieldReader lengths;
  private final FieldReader noise;
  private final FieldReader values;

  private final DeltaField rowKey = new DeltaField();
  private final DeltaField key = new DeltaField();
  private final DeltaField attributes = new DeltaField();
  private final DeltaField name = new DeltaField();
  private int flags;
  private NameMask mask = NameMask.NONE;
  private long timestamp;
  private int valueLength;

  /** Where the current leaf's entries start in it. */
  private final BytesBuilder offsets = new BytesBuilder();

  BlockUnpacker(Bytes packed) {
    FieldReader in = new FieldReader(packed);
    detachedBytes = (int) in.varint();
    out = new BytesBuilder((int) in.varint());
    shapes = new FieldReader(in.sized());
    names = new FieldReader(in.sized());
    lengths = new FieldReader(in.sized());
    noise = new FieldReader(in.sized());
    values = new FieldReader(in.sized());
  }

  Block unpack(int number, IntFunction<@Nullable DetachedValue> detached) {
    Bytes low = nextPosition();
    Fragments fragments = new Fragments(out.array());
    while (shapes.hasMore()) {
      addFragment(fragments);
    }
    return new Block(number, low, nextPosition(), fragments, detached.apply(detachedBytes));
  }

  private Bytes nextPosition() {
    rowKey.read(lengths, noise);
    return Bytes.wrap(rowKey.value().toArray());
  }

  private void addFragment(Fragments fragments) {
    rowKey.read(lengths, noise);
    boolean hasBoundaries = lengths.unsignedByte() != 0;
    int keyStart = out.length();
    int leafStart = out.add(rowKey.value()).length();
    offsets.truncate(0);
    do {
      offsets.addShort(out.length() - leafStart);
      addEntry();
    } while (shapes.hasMore() && (shapes.peek() & NEW_ROW) == 0);
    out.add(offsets.array(), 0, offsets.length()).addShort(offsets.length() / Leaf.OFFSET_BYTES);
    fragments.add(
        Bytes.wrap(out.array(), keyStart, leafStart - keyStart),
        hasBoundaries,
        Bytes.wrap(out.array(), leafStart, out.length() - leafStart));
  }

  private void addEntry() {
    int changes = shapes.unsignedByte();
    key.read(shapes, names);
    if ((changes & NEW_FORM) != 0) {
      flags = shapes.unsignedByte();
      mask = NameMask.withCode(shapes.unsignedByte());
    }
    if ((changes & NEW_TIMESTAMP) != 0) {
      long stored = noise.varint();
      long difference = (stored >>> 1) ^ -(stored & 1);
      timestamp += (changes & IN_THOUSANDS) != 0 ? difference * THOUSAND : difference;
    }
    if ((changes & NEW_ATTRIBUTES) != 0) {
      attributes.read(shapes, names);
    }
    if ((changes & NEW_NAME) != 0) {
      name.read(shapes, names);
    }
    if ((changes & NEW_VALUE_LENGTH) != 0) {
      valueLength = (int) lengths.varint();
    }
    Bytes storedName = mask.apply(name.value(), key.value());
    new Entry.Parts(
            key.value(),
            flags,
            timestamp,
            attributes.value(),
            storedName,
            values.bytes(valueLength))
        .writeTo(out);
  }
}
