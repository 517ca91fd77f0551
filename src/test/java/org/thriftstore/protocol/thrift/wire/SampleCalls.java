package org.thriftstore.protocol.thrift.wire;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TMemoryBuffer;
import org.thriftstore.model.Bytes;

/**
 * Writes random arguments and results for any call, from the IDL and with libthrift. Every field is
 * set, and to a value of its own, unless a subclass chooses otherwise.
 */
public class SampleCalls {
  protected final Random random;
  private final Idl idl;

  public SampleCalls(Generation generation, Random random) throws IOException {
    this.idl = Idl.of(generation);
    this.random = random;
  }

  protected String string(String field) {
    return "é" + random.nextLong();
  }

  protected Bytes binary() {
    return Bytes.ofLong(random.nextLong() | Long.MIN_VALUE);
  }

  protected int integer() {
    return random.nextInt();
  }

  protected int containerSize() {
    return 2;
  }

  protected boolean setsOptionalField() {
    return true;
  }

  public final Bytes arguments(String call) throws TException {
    TMemoryBuffer buffer = new TMemoryBuffer(256);
    writeStruct(new TBinaryProtocol(buffer), idl.methods().get(call).arguments());
    return Bytes.wrap(buffer.getArray(), 0, buffer.length());
  }

  final Bytes result(String call) throws TException {
    TMemoryBuffer buffer = new TMemoryBuffer(256);
    write(new TBinaryProtocol(buffer), idl.methods().get(call).returns(), "success");
    return Bytes.wrap(buffer.getArray(), 0, buffer.length());
  }

  private void write(TProtocol out, String type, String field) throws TException {
    List<String> parts =
        Splitter.on(CharMatcher.anyOf("<,"))
            .limit(type.startsWith("map") ? 3 : 2)
            .splitToList(type.replaceFirst(">$", ""));
    switch (parts.get(0)) {
      case "bool" -> out.writeBool(random.nextBoolean());
      case "i32" -> out.writeI32(integer());
      case "i64" -> out.writeI64(random.nextLong());
      case "double" -> out.writeDouble(random.nextDouble());
      case "string" -> out.writeString(string(field));
      case "binary" -> out.writeBinary(binary().asBuffer());
      case "list", "set", "map" -> writeContainer(out, parts.subList(1, parts.size()), field);
      default -> {
        if (idl.enums().containsKey(type)) {
          List<Integer> numbers = List.copyOf(idl.enums().get(type).values());
          out.writeI32(numbers.get(random.nextInt(numbers.size())));
        } else {
          writeStruct(out, idl.structs().get(type));
        }
      }
    }
  }

  private void writeContainer(TProtocol out, List<String> elementTypes, String field)
      throws TException {
    for (String type : elementTypes) {
      out.writeByte(idl.wireType(type));
    }
    int size = containerSize();
    out.writeI32(size);
    for (int i = 0; i < size * elementTypes.size(); i++) {
      write(out, elementTypes.get(i % elementTypes.size()), field);
    }
  }

  private void writeStruct(TProtocol out, List<Idl.Field> fields) throws TException {
    for (Idl.Field field : fields) {
      if (field.required() || setsOptionalField()) {
        out.writeFieldBegin(
            new TField(field.name(), idl.wireType(field.type()), (short) field.id()));
        write(out, field.type(), field.name());
      }
    }
    out.writeFieldStop();
  }
}
