package org.thriftstore.protocol.nativeproto;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.response.result.RawType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.ListType;
import org.thriftstore.model.types.tuple.UserType;

class TypeCodesTest {
  @Test
  void theSmallTypesGoByTheirClassNamesBeforeVersionFour() {
    DataType dates = new ListType(Types.SIMPLE_DATE);
    assertEquals(
        new RawType.RawList(RawType.PRIMITIVES.get(ProtocolConstants.DataType.DATE)),
        TypeCodes.of(dates, 4));
    assertEquals(
        new RawType.RawList(
            new RawType.RawCustom("org.apache.cassandra.db.marshal.SimpleDateType")),
        TypeCodes.of(dates, 3));
  }

  @Test
  void aUserTypeGoesByItsClassNameBeforeVersionThree() {
    UserType point = new UserType("ks", "point", List.of("x"), List.of(Types.INT32));
    assertEquals(
        new RawType.RawUdt(
            "ks", "point", Map.of("x", RawType.PRIMITIVES.get(ProtocolConstants.DataType.INT))),
        TypeCodes.of(point, 3));
    assertEquals(new RawType.RawCustom(point.className()), TypeCodes.of(point, 2));
  }
}
