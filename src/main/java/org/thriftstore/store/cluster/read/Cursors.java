package org.thriftstore.store.cluster.read;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Queue;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.store.Cursor;

/** Ways to combine cursors over remote reads, which hold nothing that must be released. */
public final class Cursors {
  private Cursors() {}

  /** Each result converted, leaving out those that convert to null. */
  static <S, T> Cursor<T> convert(Cursor<S> source, Function<S, @Nullable T> conversion) {
    return from(
        () -> {
          for (S item = source.next(); item != null; item = source.next()) {
            T converted = conversion.apply(item);
            if (converted != null) {
              return converted;
            }
          }
          return null;
        });
  }

  /**
   * Keeps a window of results taken ahead of the caller. When taking a result starts a request,
   * that many run side by side. The first window starts at once. It pauses at the expected number
   * of results, until the caller asks for more.
   */
  public static <T> Cursor<T> ahead(Cursor<T> source, int window, int expected) {
    class Window implements Supplier<@Nullable T> {
      private final Queue<T> started = new ArrayDeque<>();
      private long given;

      void fill() {
        long size = given < expected ? Math.min(window, expected - given) : window;
        for (T item; started.size() < size && (item = source.next()) != null; ) {
          started.add(item);
        }
      }

      @Override
      public @Nullable T get() {
        fill();
        given++;
        return started.poll();
      }
    }
    Window results = new Window();
    results.fill();
    return from(results);
  }

  static <T> Cursor<T> concatenate(Cursor<Cursor<T>> parts) {
    return from(
        new Supplier<@Nullable T>() {
          private @Nullable Cursor<T> part;

          @Override
          public @Nullable T get() {
            while (part != null || (part = parts.next()) != null) {
              T item = part.next();
              if (item != null) {
                return item;
              }
              part = null;
            }
            return null;
          }
        });
  }

  /** Merges two sorted cursors; {@code choice} picks between results that sort alike. */
  static <T> Cursor<T> merge(
      Cursor<T> left, Cursor<T> right, Comparator<T> order, BinaryOperator<T> choice) {
    return from(
        new Supplier<@Nullable T>() {
          private @Nullable T heldLeft;
          private @Nullable T heldRight;

          @Override
          public @Nullable T get() {
            T first = heldLeft == null ? left.next() : heldLeft;
            T second = heldRight == null ? right.next() : heldRight;
            heldLeft = null;
            heldRight = null;
            if (first == null || second == null) {
              return first == null ? second : first;
            }
            int comparison = order.compare(first, second);
            if (comparison < 0) {
              heldRight = second;
              return first;
            }
            if (comparison > 0) {
              heldLeft = first;
              return second;
            }
            return choice.apply(first, second);
          }
        });
  }

  private static <T> Cursor<T> from(Supplier<@Nullable T> results) {
    return new Cursor<>() {
      private boolean closed;

      @Override
      public @Nullable T next() {
        return closed ? null : results.get();
      }

      @Override
      public void close() {
        closed = true;
      }
    };
  }
}
