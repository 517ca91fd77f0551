package org.thriftstore.protocol.thrift.wire.codec;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SuperColumn;

class MutationCodecTest {
  private static final Bytes NAME = Bytes.utf8("name");
  private static final Column PLAIN = new Column(NAME, Bytes.utf8("value"), -7);

  @ParameterizedTest
  @EnumSource(Generation.class)
  void itReadsOrRefusesWhatTheGeneralCodecDoesWhicheverByteIsChangedOrCutOff(
      Generation generation) {
    StructCodec<Mutation> general = StructCodec.of(Mutation.class, generation);
    MutationCodec quick = new MutationCodec(general, generation);
    for (Mutation mutation :
        List.of(
            Mutation.of(PLAIN),
            Mutation.of(new Column(Bytes.EMPTY, Bytes.EMPTY, 0)),
            Mutation.of(new Column(NAME, NAME, 1L, 60)),
            Mutation.of(new Column(NAME, NAME, 1L, 60, 90)),
            Mutation.of(new Column(NAME, null, 1L, null)),
            new Mutation(ColumnOrSuperColumn.of(PLAIN), new Deletion(1L, null, null)),
            Mutation.of(ColumnOrSuperColumn.of(new SuperColumn(NAME, List.of(PLAIN)))))) {
      WireWriter out = new WireWriter(64);
      StructCodec.of(Mutation.class).write(out, mutation);
      out.writeLong(42);
      byte[] bytes = out.view().toArray();
      for (int at = 0; at < bytes.length; at++) {
        Bytes cut = Bytes.wrap(bytes, 0, at);
        assertEquals(outcome(general, cut), outcome(quick, cut));
        for (int value : new int[] {0, 1, 2, 4, 8, 11, 12, 0x7f, 0xff}) {
          byte[] changed = bytes.clone();
          changed[at] = (byte) value;
          assertEquals(outcome(general, Bytes.wrap(changed)), outcome(quick, Bytes.wrap(changed)));
        }
      }
    }
  }

  /** What was read, how far, and for how much memory. */
  private static Object outcome(Codec<Mutation> codec, Bytes bytes) {
    AtomicLong charged = new AtomicLong();
    WireReader in =
        new WireReader(bytes) {
          @Override
          protected void charge(long heapBytes) {
            charged.addAndGet(heapBytes);
          }
        };
    try {
      return List.of(codec.read(in), in.position, charged.get());
    } catch (MalformedMessageException e) {
      return e.getMessage();
    }
  }
}
