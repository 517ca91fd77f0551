package org.thriftstore.protocol.nativeproto;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.protocol.internal.FrameCodec.CodecGroup;
import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.ProtocolV3ServerCodecs;
import com.datastax.oss.protocol.internal.ProtocolV4ServerCodecs;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;

/** The codecs of the DataStax drivers, by version and opcode. Versions 1 and 2 get those of 3. */
final class MessageCodecs implements CodecGroup.Registry {
  private final Table<Integer, Integer, Message.Codec> decoders = HashBasedTable.create();
  private final Table<Integer, Integer, Message.Codec> encoders = HashBasedTable.create();

  MessageCodecs() {
    new ProtocolV3ServerCodecs().registerCodecs(this);
    new ProtocolV4ServerCodecs().registerCodecs(this);
  }

  Message.Codec decoder(int version, int opcode) {
    Message.Codec codec = decoders.get(Math.max(version, ProtocolConstants.Version.V3), opcode);
    if (codec == null) {
      throw new ProtocolViolation("Version " + version + " has no request of opcode " + opcode);
    }
    return codec;
  }

  Message.Codec encoder(int version, int opcode) {
    return requireNonNull(encoders.get(Math.max(version, ProtocolConstants.Version.V3), opcode));
  }

  @Override
  public CodecGroup.Registry addCodec(Message.Codec codec) {
    return addEncoder(codec).addDecoder(codec);
  }

  @Override
  public CodecGroup.Registry addEncoder(Message.Codec codec) {
    encoders.put(codec.protocolVersion, codec.opcode, codec);
    return this;
  }

  @Override
  public CodecGroup.Registry addDecoder(Message.Codec codec) {
    decoders.put(codec.protocolVersion, codec.opcode, codec);
    return this;
  }
}
