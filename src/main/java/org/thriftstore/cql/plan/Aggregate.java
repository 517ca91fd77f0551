package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.collect.ImmutableSet;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.scalar.DecimalType;
import org.thriftstore.model.types.scalar.IntegerType;

/** A built-in function of a whole column: count, min, max, sum or avg. */
public record Aggregate(DataType returns, Supplier<Total> start) {
  public static final ImmutableSet<String> NAMES =
      ImmutableSet.of("count", "min", "max", "sum", "avg");
  public static final Aggregate COUNT = new Aggregate(Types.LONG, Count::new);

  /** What has been gathered so far. Nulls are never added. */
  public interface Total {
    void add(Bytes value);

    @Nullable Bytes result();
  }

  /** The function of one of the {@link #NAMES}, for values of this type. */
  public static Aggregate of(String name, DataType argument) {
    // As in Cassandra, min and max take for a blob whatever CQL has no single word for.
    String word = CqlTypes.nameOf(argument);
    DataType type = Objects.requireNonNullElse(CqlTypes.scalar(word), Types.BYTES);
    DataType order = type.isCounter() ? Types.LONG : type;
    return switch (name) {
      case "count" -> COUNT;
      case "min" -> new Aggregate(type, () -> new Least(order));
      case "max" -> new Aggregate(type, () -> new Least(order.reversed()));
      default -> new Aggregate(type, sum(name, word));
    };
  }

  private static Supplier<Total> sum(String name, String type) {
    boolean mean = name.equals("avg");
    return switch (type) {
      case "tinyint" -> () -> new WholeSum(mean, Byte.BYTES);
      case "smallint" -> () -> new WholeSum(mean, Short.BYTES);
      case "int" -> () -> new WholeSum(mean, Integer.BYTES);
      case "bigint", "counter" -> () -> new WholeSum(mean, Long.BYTES);
      case "varint" -> () -> new WholeSum(mean, 0);
      case "float", "double" -> () -> new FloatingSum(mean, type.equals("float"));
      case "decimal" -> () -> new DecimalSum(mean);
      default -> throw BuiltIn.noSignature(name);
    };
  }

  private static final class Count implements Total {
    private long count;

    @Override
    public void add(Bytes value) {
      count++;
    }

    @Override
    public Bytes result() {
      return Bytes.ofLong(count);
    }
  }

  private static final class Least implements Total {
    private final Comparator<Bytes> order;
    private @Nullable Bytes least;

    Least(Comparator<Bytes> order) {
      this.order = order;
    }

    @Override
    public void add(Bytes value) {
      if (least == null || order.compare(value, least) < 0) {
        least = value;
      }
    }

    @Override
    public @Nullable Bytes result() {
      return least;
    }
  }

  /** A sum or a mean, which is zero for no values. An empty value is no number. */
  private abstract static class Sum implements Total {
    private final boolean mean;
    private long count;

    Sum(boolean mean) {
      this.mean = mean;
    }

    abstract void addNumber(Bytes value);

    abstract Bytes dividedBy(long divisor);

    @Override
    public final void add(Bytes value) {
      if (!value.isEmpty()) {
        addNumber(value);
        count++;
      }
    }

    @Override
    public final Bytes result() {
      return dividedBy(mean ? Math.max(count, 1) : 1);
    }
  }

  /** As in Cassandra, a sum that is too large for its type wraps around. A mean is exact. */
  private static final class WholeSum extends Sum {
    private final int widthOrZero;
    private BigInteger sum = BigInteger.ZERO;

    WholeSum(boolean mean, int widthOrZero) {
      super(mean);
      this.widthOrZero = widthOrZero;
    }

    @Override
    void addNumber(Bytes value) {
      sum = sum.add(IntegerType.toNumber(value));
    }

    @Override
    Bytes dividedBy(long divisor) {
      BigInteger result = sum.divide(BigInteger.valueOf(divisor));
      return widthOrZero == 0
          ? Bytes.wrap(result.toByteArray())
          : Bytes.ofLong(result.longValue()).slice(Long.BYTES - widthOrZero, Long.BYTES);
    }
  }

  /** Floats are rounded at each step, which gives Cassandra's last digits. */
  private static final class FloatingSum extends Sum {
    private final boolean single;
    private double sum;

    FloatingSum(boolean mean, boolean single) {
      super(mean);
      this.single = single;
    }

    @Override
    void addNumber(Bytes value) {
      sum =
          single
              ? (float) sum + Float.intBitsToFloat(value.intAt(0))
              : sum + Double.longBitsToDouble(value.longAt(0));
    }

    @Override
    Bytes dividedBy(long divisor) {
      return single
          ? Bytes.ofInt(Float.floatToIntBits((float) sum / (float) divisor))
          : Bytes.ofLong(Double.doubleToLongBits(sum / (double) divisor));
    }
  }

  private static final class DecimalSum extends Sum {
    private BigDecimal sum = BigDecimal.ZERO;

    DecimalSum(boolean mean) {
      super(mean);
    }

    @Override
    void addNumber(Bytes value) {
      BigDecimal number = DecimalType.toNumber(value);
      // Five bytes can stand for two billion digits, which a sum would have to write out.
      if (Math.abs((long) number.scale()) > Types.MAX_NUMBER_CHARACTERS) {
        throw invalid(
            "A decimal's exponent is over the limit of "
                + Types.MAX_NUMBER_CHARACTERS
                + " for a sum");
      }
      sum = sum.add(number);
    }

    /**
     * Exact, if the quotient ends: a division by a long adds at most 64 digits to one that does.
     */
    @Override
    Bytes dividedBy(long divisor) {
      BigDecimal count = BigDecimal.valueOf(divisor);
      BigDecimal quotient =
          sum.divide(count, new MathContext(sum.precision() + Long.SIZE, RoundingMode.HALF_EVEN));
      boolean exact = quotient.multiply(count).compareTo(sum) == 0;
      return DecimalType.ofNumber(exact ? quotient : sum.divide(count, MathContext.DECIMAL128));
    }
  }
}
