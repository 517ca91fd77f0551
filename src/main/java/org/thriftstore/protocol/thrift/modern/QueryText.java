package org.thriftstore.protocol.thrift.modern;

import static org.thriftstore.model.RequestException.invalid;
import static org.thriftstore.model.RequestException.overLimit;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestMemory;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.net.MemoryBudget;
import org.thriftstore.protocol.thrift.wire.struct.Compression;

/** Unpacks the statement of a CQL call. */
public record QueryText(int maxBytes) {
  private static final int INFLATE_CHUNK_BYTES = 8192;
  private static final Bytes GZIP_MAGIC = Bytes.fromHex("1f8b");

  public String of(Bytes query, Compression compression, RequestMemory memory) {
    Bytes plain = compression == Compression.GZIP ? inflate(query, memory) : query;
    if (plain.length() > maxBytes) {
      throw overLimit("The statement is over the limit of " + maxBytes + " bytes");
    }
    Types.UTF8.validate(plain);
    return plain.toUtf8();
  }

  /** What Thrift calls GZIP is a zlib stream. One that is really gzip is read too. */
  private Bytes inflate(Bytes packed, RequestMemory memory) {
    InputStream source = new ByteArrayInputStream(packed.array(), packed.offset(), packed.length());
    try (InputStream in =
        packed.startsWith(GZIP_MAGIC)
            ? new GZIPInputStream(source)
            : new InflaterInputStream(source)) {
      BytesBuilder plain = new BytesBuilder();
      byte[] chunk = new byte[INFLATE_CHUNK_BYTES];
      for (int count; plain.length() <= maxBytes && (count = in.read(chunk)) >= 0; ) {
        memory.take((long) MemoryBudget.COPIES_OF_DECODED_BYTES * count);
        plain.add(chunk, 0, count);
      }
      return Bytes.wrap(plain.array(), 0, plain.length());
    } catch (IOException e) {
      throw invalid("Error deflating query string: " + e.getMessage());
    }
  }
}
