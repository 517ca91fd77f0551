package org.thriftstore.protocol.nativeproto;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.response.result.RawType;
import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.tuple.FieldsType;
import org.thriftstore.model.types.tuple.UserType;

/** Types as the protocol names them. One that a version lacks goes by its class name. */
final class TypeCodes {
  private static final ImmutableMap<DataType, Integer> OF_EVERY_VERSION =
      ImmutableMap.<DataType, Integer>builder()
          .put(Types.ASCII, ProtocolConstants.DataType.ASCII)
          .put(Types.LONG, ProtocolConstants.DataType.BIGINT)
          .put(Types.BYTES, ProtocolConstants.DataType.BLOB)
          .put(Types.BOOLEAN, ProtocolConstants.DataType.BOOLEAN)
          .put(Types.COUNTER, ProtocolConstants.DataType.COUNTER)
          .put(Types.DECIMAL, ProtocolConstants.DataType.DECIMAL)
          .put(Types.DOUBLE, ProtocolConstants.DataType.DOUBLE)
          .put(Types.FLOAT, ProtocolConstants.DataType.FLOAT)
          .put(Types.INET, ProtocolConstants.DataType.INET)
          .put(Types.INT32, ProtocolConstants.DataType.INT)
          .put(Types.TIMESTAMP, ProtocolConstants.DataType.TIMESTAMP)
          .put(Types.DATE, ProtocolConstants.DataType.TIMESTAMP)
          .put(Types.TIME_UUID, ProtocolConstants.DataType.TIMEUUID)
          .put(Types.UUID, ProtocolConstants.DataType.UUID)
          .put(Types.UTF8, ProtocolConstants.DataType.VARCHAR)
          .put(Types.INTEGER, ProtocolConstants.DataType.VARINT)
          .buildOrThrow();

  private static final ImmutableMap<DataType, Integer> OF_VERSION_4 =
      ImmutableMap.<DataType, Integer>builder()
          .putAll(OF_EVERY_VERSION)
          .put(Types.SIMPLE_DATE, ProtocolConstants.DataType.DATE)
          .put(Types.TIME, ProtocolConstants.DataType.TIME)
          .put(Types.SHORT, ProtocolConstants.DataType.SMALLINT)
          .put(Types.BYTE, ProtocolConstants.DataType.TINYINT)
          .buildOrThrow();

  private TypeCodes() {}

  static RawType of(DataType declared, int version) {
    DataType type = declared.unreversed();
    if (type instanceof CollectionType collection) {
      return switch (collection.kind()) {
        case SET -> new RawType.RawSet(of(collection.nameType(), version));
        case LIST -> new RawType.RawList(of(collection.valueType(), version));
        case MAP ->
            new RawType.RawMap(
                of(collection.nameType(), version), of(collection.valueType(), version));
      };
    }
    if (type instanceof FieldsType fields && !Header.isEarly(version)) {
      List<RawType> parts = fields.fieldTypes().stream().map(part -> of(part, version)).toList();
      return type instanceof UserType user ? userType(user, parts) : new RawType.RawTuple(parts);
    }
    Integer code =
        (version < ProtocolConstants.Version.V4 ? OF_EVERY_VERSION : OF_VERSION_4).get(type);
    return code == null
        ? new RawType.RawCustom(type.className())
        : requireNonNull(RawType.PRIMITIVES.get(code));
  }

  private static RawType userType(UserType type, List<RawType> parts) {
    Map<String, RawType> fields = new LinkedHashMap<>();
    for (int i = 0; i < parts.size(); i++) {
      fields.put(type.fieldNames().get(i), parts.get(i));
    }
    return new RawType.RawUdt(type.keyspace(), type.name(), fields);
  }
}
