package org.thriftstore.protocol.nativeproto;

import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.ProtocolConstants.Opcode;
import com.datastax.oss.protocol.internal.request.Batch;
import com.datastax.oss.protocol.internal.request.Execute;
import com.datastax.oss.protocol.internal.request.Query;
import com.datastax.oss.protocol.internal.request.query.QueryOptions;
import com.datastax.oss.protocol.internal.request.query.Values;
import com.datastax.oss.protocol.internal.response.event.SchemaChangeEvent;
import com.datastax.oss.protocol.internal.response.result.Prepared;
import com.datastax.oss.protocol.internal.response.result.SchemaChange;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

/** The messages that versions 1 and 2 lay out otherwise than version 3. */
final class EarlyMessages {
  static final int CREDENTIALS_OPCODE = 0x04;

  private static final int TEXT_ENTRY = 0;
  private static final int PREPARED_ENTRY = 1;

  private final Primitives primitives;

  /** The login of version 1. */
  static final class CredentialsRequest extends Message {
    private final Map<String, String> entries;

    private CredentialsRequest(Map<String, String> entries) {
      super(false, CREDENTIALS_OPCODE);
      this.entries = entries;
    }

    Map<String, String> entries() {
      return entries;
    }
  }

  EarlyMessages(Primitives primitives) {
    this.primitives = primitives;
  }

  /** Null, with nothing read, if version 3's codec reads this request rightly. */
  @Nullable Message decode(Header header, FrameBuffer in) {
    if (header.version() == 2) {
      return header.opcode() == Opcode.BATCH ? batch(in) : null;
    }
    return switch (header.opcode()) {
      case CREDENTIALS_OPCODE -> new CredentialsRequest(primitives.readStringMap(in));
      case Opcode.QUERY -> new Query(primitives.readLongString(in), options(List.of(), in));
      case Opcode.EXECUTE ->
          new Execute(
              primitives.readShortBytes(in),
              options(Values.readPositionalValues(in, primitives), in));
      case Opcode.BATCH, Opcode.AUTH_RESPONSE ->
          throw new ProtocolViolation(
              header.opcodeName() + " messages are not supported in version 1 of the protocol");
      default -> null;
    };
  }

  private QueryOptions options(List<ByteBuffer> values, FrameBuffer in) {
    return new QueryOptions(
        primitives.readUnsignedShort(in),
        values,
        Map.of(),
        false,
        0,
        null,
        ProtocolConstants.ConsistencyLevel.SERIAL,
        QueryOptions.NO_DEFAULT_TIMESTAMP,
        null,
        QueryOptions.NO_NOW_IN_SECONDS);
  }

  private Batch batch(FrameBuffer in) {
    byte type = primitives.readByte(in);
    List<Object> statements = new ArrayList<>();
    List<List<ByteBuffer>> values = new ArrayList<>();
    for (int remaining = primitives.readUnsignedShort(in); remaining > 0; remaining--) {
      byte kind = primitives.readByte(in);
      statements.add(
          switch (kind) {
            case TEXT_ENTRY -> primitives.readLongString(in);
            case PREPARED_ENTRY -> primitives.readShortBytes(in);
            default -> throw new ProtocolViolation("Invalid query kind " + kind + " in a BATCH");
          });
      values.add(Values.readPositionalValues(in, primitives));
    }
    return new Batch(
        type,
        statements,
        values,
        primitives.readUnsignedShort(in),
        ProtocolConstants.ConsistencyLevel.SERIAL,
        QueryOptions.NO_DEFAULT_TIMESTAMP,
        null,
        QueryOptions.NO_NOW_IN_SECONDS);
  }

  /** The body of a response, or null if version 3's codec writes it rightly. */
  @Nullable Bytes encode(int version, Message message) {
    if (message instanceof SchemaChange change) {
      BytesBuilder out = new BytesBuilder().addInt(change.kind);
      return addChange(out, change.changeType, change.target, change.keyspace, change.object);
    }
    if (message instanceof SchemaChangeEvent event) {
      BytesBuilder out = addString(new BytesBuilder(), event.type);
      return addChange(out, event.changeType, event.target, event.keyspace, event.object);
    }
    return version == 1 && message instanceof Prepared prepared ? withoutColumns(prepared) : null;
  }

  /** A change to a type, which these versions cannot name, is an update of its keyspace. */
  private static Bytes addChange(
      BytesBuilder out, String kind, String target, String keyspace, @Nullable String name) {
    boolean isType = target.equals(ProtocolConstants.SchemaChangeTarget.TYPE);
    addString(out, isType ? ProtocolConstants.SchemaChangeType.UPDATED : kind);
    addString(out, keyspace);
    return addString(out, isType || name == null ? "" : name).build();
  }

  private static BytesBuilder addString(BytesBuilder out, String text) {
    Bytes bytes = Bytes.utf8(text);
    return out.addShort(bytes.length()).add(bytes);
  }

  private Bytes withoutColumns(Prepared prepared) {
    int layout = ProtocolConstants.Version.V3;
    FrameBuffer out =
        primitives.allocate(
            Integer.BYTES
                + Short.BYTES
                + prepared.preparedQueryId.length
                + prepared.variablesMetadata.encodedSize(false, layout));
    primitives.writeInt(prepared.kind, out);
    primitives.writeShortBytes(prepared.preparedQueryId, out);
    prepared.variablesMetadata.encode(out, primitives, false, layout);
    return Bytes.wrap(out.bytes().array());
  }
}
