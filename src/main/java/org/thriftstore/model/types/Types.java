package org.thriftstore.model.types;

import com.google.common.collect.ImmutableList;
import java.util.UUID;
import org.thriftstore.model.types.scalar.AsciiType;
import org.thriftstore.model.types.scalar.BooleanType;
import org.thriftstore.model.types.scalar.BytesType;
import org.thriftstore.model.types.scalar.CounterColumnType;
import org.thriftstore.model.types.scalar.DecimalType;
import org.thriftstore.model.types.scalar.DoubleType;
import org.thriftstore.model.types.scalar.FloatType;
import org.thriftstore.model.types.scalar.InetAddressType;
import org.thriftstore.model.types.scalar.InstantType;
import org.thriftstore.model.types.scalar.IntegerType;
import org.thriftstore.model.types.scalar.OpaqueType;
import org.thriftstore.model.types.scalar.SimpleDateType;
import org.thriftstore.model.types.scalar.TimeType;
import org.thriftstore.model.types.scalar.Utf8Type;
import org.thriftstore.model.types.scalar.UuidType;
import org.thriftstore.model.types.scalar.WholeNumberType;

/** The types that take no parameters. */
public final class Types {
  /** The longest text that is read as an IntegerType or a DecimalType. */
  public static final int MAX_NUMBER_CHARACTERS = 160_000;

  public static final DataType BYTES = new BytesType();
  public static final DataType ASCII = new AsciiType();
  public static final DataType UTF8 = new Utf8Type();
  public static final DataType LONG =
      new WholeNumberType("LongType", 8, "Expected 8 or 0 byte long");
  public static final DataType INT32 =
      new WholeNumberType("Int32Type", 4, "Expected 4 or 0 byte int");
  public static final DataType INTEGER = new IntegerType();
  public static final DataType LEXICAL_UUID =
      new UuidType("LexicalUUIDType", UuidType.Order.LEXICAL);
  public static final DataType TIME_UUID = new UuidType("TimeUUIDType", UuidType.Order.TIME);
  public static final DataType UUID = new UuidType("UUIDType", UuidType.Order.VERSION);
  public static final DataType DATE = new InstantType("DateType", false);
  public static final DataType TIMESTAMP = new InstantType("TimestampType", true);
  public static final DataType BOOLEAN = new BooleanType();
  public static final DataType FLOAT = new FloatType();
  public static final DataType DOUBLE = new DoubleType();
  public static final DataType DECIMAL = new DecimalType();
  public static final DataType INET = new InetAddressType();
  public static final DataType COUNTER = new CounterColumnType();
  public static final DataType SHORT =
      new WholeNumberType("ShortType", 2, "Expected 2 bytes for a smallint");
  public static final DataType BYTE =
      new WholeNumberType("ByteType", 1, "Expected 1 byte for a tinyint");
  public static final DataType SIMPLE_DATE = new SimpleDateType();
  public static final DataType TIME = new TimeType();
  public static final DataType DURATION = new OpaqueType("DurationType");
  public static final DataType EMPTY = new OpaqueType("EmptyType");

  public static final ImmutableList<DataType> ALL =
      ImmutableList.of(
          BYTES,
          ASCII,
          UTF8,
          LONG,
          INT32,
          INTEGER,
          LEXICAL_UUID,
          TIME_UUID,
          UUID,
          DATE,
          TIMESTAMP,
          BOOLEAN,
          FLOAT,
          DOUBLE,
          DECIMAL,
          INET,
          COUNTER,
          SHORT,
          BYTE,
          SIMPLE_DATE,
          TIME,
          DURATION,
          EMPTY);

  private Types() {}
}
