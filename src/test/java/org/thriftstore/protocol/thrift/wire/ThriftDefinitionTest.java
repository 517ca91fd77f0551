package org.thriftstore.protocol.thrift.wire;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.CaseFormat;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.CallType;
import org.thriftstore.protocol.thrift.wire.codec.Codec;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.codec.StructField;
import org.thriftstore.protocol.thrift.wire.codec.WireReader;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;
import org.thriftstore.protocol.thrift.wire.idl.Numbered;
import org.thriftstore.protocol.thrift.wire.struct.Column;

/** Holds the records and their codecs to thrift/*.thrift. */
class ThriftDefinitionTest {
  /** Structs that no call uses, and exceptions, have no record. */
  private static final Pattern WITHOUT_RECORD = Pattern.compile("KeyCount|.*Exception");

  @ParameterizedTest
  @EnumSource
  void callsHaveTheDeclaredArgumentsResultsAndExceptions(Generation generation) throws IOException {
    Idl idl = Idl.of(generation);
    assertEquals(generation == Generation.CLASSIC ? 22 : 45, idl.methods().size());
    assertEquals(idl.methods().keySet(), generation.callNames());
    idl.methods()
        .forEach(
            (name, method) -> {
              CallType<?> call = generation.call(name);
              assertSameFields(idl, name, method.arguments(), call.arguments());
              assertEquals(idl.wireType(method.returns()), call.result().wireType(), name);
              assertEquals(
                  method.exceptions().stream()
                      .map(field -> field.id() + " " + field.type())
                      .toList(),
                  call.faults().stream()
                      .map(fault -> call.fieldOf(fault) + " " + fault.exceptionName())
                      .toList(),
                  name);
              for (Fault fault : call.faults()) {
                assertEquals(
                    fault.hasMessage(),
                    idl.structs()
                        .get(fault.exceptionName())
                        .contains(new Idl.Field(1, true, "string", "why", null)));
              }
            });
  }

  @ParameterizedTest
  @EnumSource
  void structsAndEnumsAreAsDeclared(Generation generation) throws Exception {
    Idl idl = Idl.of(generation);
    for (Map.Entry<String, List<Idl.Field>> struct : idl.structs().entrySet()) {
      if (!WITHOUT_RECORD.matcher(struct.getKey()).matches()) {
        assertSameFields(
            idl,
            struct.getKey(),
            struct.getValue(),
            StructCodec.of(classOf(struct.getKey()), generation));
      }
    }
    for (Map.Entry<String, Map<String, Integer>> declared : idl.enums().entrySet()) {
      Map<String, Integer> actual =
          Arrays.stream((Numbered[]) classOf(declared.getKey()).getEnumConstants())
              .filter(constant -> constant.existsIn(generation))
              .collect(
                  Collectors.toMap(constant -> nameIn(generation, constant), Numbered::number));
      assertEquals(declared.getValue(), actual);
    }
  }

  @ParameterizedTest
  @EnumSource
  void whatLibthriftWritesIsDecodedAndEncodedToTheSameBytes(Generation generation)
      throws Exception {
    SampleCalls samples = new SampleCalls(generation, new Random(1));
    for (String name : new TreeSet<>(generation.callNames())) {
      CallType<?> call = generation.call(name);
      assertRoundTrip(name, call.arguments(), samples.arguments(name));
      if (!call.returnsNothing()) {
        assertRoundTrip(name, call.result(), samples.result(name));
      }
    }
  }

  private static <T> void assertRoundTrip(String name, Codec<T> codec, Bytes encoded) {
    WireWriter out = new WireWriter(1);
    codec.write(out, codec.read(new WireReader(encoded)));
    assertEquals(encoded, out.view(), name);
  }

  private static void assertSameFields(
      Idl idl, String owner, List<Idl.Field> declared, StructCodec<?> codec) {
    assertEquals(declared.size(), codec.fields().size(), owner);
    for (int i = 0; i < declared.size(); i++) {
      Idl.Field expected = declared.get(i);
      StructField actual = codec.fields().get(i);
      String where = owner + "." + expected.name();
      assertEquals(
          CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, expected.name()),
          actual.name(),
          where);
      assertEquals(expected.required(), actual.required(), where);
      assertTrue(codec.declares(expected.id(), idl.wireType(expected.type())), where);
      assertEquals(expected.id(), actual.id(), where);
      assertEquals(
          effectiveDefault(expected),
          actual.defaultValue() instanceof Bytes bytes
              ? bytes.toUtf8()
              : Objects.toString(actual.defaultValue(), null),
          where);
    }
  }

  /**
   * Generated code notes whether a number or flag was sent. Its default then neither meets a
   * requirement, nor counts as set for the one double that has one.
   */
  private static String effectiveDefault(Idl.Field field) {
    boolean primitive = Set.of("bool", "i32").contains(field.type());
    if (field.defaultValue() == null
        || (primitive && field.required())
        || field.type().equals("double")) {
      return null;
    }
    return field.defaultValue().replace("\"", "").replace("ConsistencyLevel.", "");
  }

  private static String nameIn(Generation generation, Numbered constant) {
    String name = constant.toString();
    return generation == Generation.MODERN
        ? name
        : name.replace("LOCAL_QUORUM", "DCQUORUM").replace("EACH_QUORUM", "DCQUORUMSYNC");
  }

  private static Class<?> classOf(String name) throws ClassNotFoundException {
    return Class.forName(Column.class.getPackageName() + "." + name.replace("CAS", "Cas"));
  }
}
