package org.thriftstore.protocol.thrift.wire.call;

import com.google.common.base.CaseFormat;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import org.apache.thrift.protocol.TType;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.codec.Codec;
import org.thriftstore.protocol.thrift.wire.codec.Codecs;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.codec.WireReader;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;
import org.thriftstore.protocol.thrift.wire.idl.Throws;

/** All that the API says of one call. */
public record CallType<R>(
    Generation generation,
    String name,
    StructCodec<?> arguments,
    Codec<R> result,
    List<Fault> faults) {

  /** The id of the field of a reply that holds the result. Exceptions follow it, from 1 up. */
  public static final int RESULT_FIELD = 0;

  // Made at first use, so that a server's start does not wait for 67 codecs.
  private static final ClassValue<CallType<?>> BY_RECORD =
      new ClassValue<>() {
        @Override
        protected CallType<?> computeValue(Class<?> call) {
          Generation generation =
              ClassicCall.class.isAssignableFrom(call) ? Generation.CLASSIC : Generation.MODERN;
          Type result =
              ((ParameterizedType) call.getGenericInterfaces()[0]).getActualTypeArguments()[0];
          Throws declared = call.getAnnotation(Throws.class);
          return new CallType<>(
              generation,
              nameOf(call),
              StructCodec.of(call, generation),
              Codecs.of(result, generation),
              declared == null ? List.of() : List.of(declared.value()));
        }
      };

  public static CallType<?> of(Class<?> call) {
    return BY_RECORD.get(call);
  }

  public static String nameOf(Class<?> call) {
    return CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, call.getSimpleName());
  }

  public boolean returnsNothing() {
    return result.wireType() == TType.VOID;
  }

  /** The id of the reply's field for that exception, or 0 if this call does not declare it. */
  public int fieldOf(Fault fault) {
    return faults.indexOf(fault) + 1;
  }

  public Call<?> readArguments(WireReader in) {
    return (Call<?>) arguments.read(in);
  }

  public void writeArguments(WireWriter out, Call<R> call) {
    arguments.writeFields(out, call);
  }
}
