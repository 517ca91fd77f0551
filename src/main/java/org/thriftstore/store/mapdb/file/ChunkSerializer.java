package org.thriftstore.store.mapdb.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.mapdb.DataInput2;
import org.mapdb.DataOutput2;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.file.block.Chunk;

/**
 * Gives a chunk as a view of its file, as most lookups end in a block that is cached, and so need
 * no copy.
 */
final class ChunkSerializer extends NodeSerializer<ByteBuffer> {
  @Override
  public void serialize(DataOutput2 out, ByteBuffer chunk) throws IOException {
    out.write(Bytes.copyOf(chunk).array());
  }

  @Override
  public ByteBuffer deserialize(DataInput2 in, int available) throws IOException {
    ByteBuffer file = in.internalByteBuffer();
    int size = Chunk.sizeFrom(file.getLong(in.getPos()));
    if (size == 0) {
      throw new IOException("no chunk starts here");
    }
    return file.slice(in.getPos(), size);
  }
}
