package org.thriftstore.protocol.thrift.transport;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.None;

/**
 * Sends each call to its action. Fill it in before connections share it.
 *
 * @param <S> what the actions know of the connection
 */
public final class Routes<S> {
  /** Answers one kind of call by writing to the reply. */
  public interface Action<S, C> {
    void run(S state, C call, Reply reply);
  }

  private final Map<Class<?>, Action<S, Call<?>>> actions = new HashMap<>();

  /** For a call whose result is encoded as it is read. */
  public <C extends Call<?>> Routes<S> streaming(Class<C> type, Action<S, C> action) {
    if (actions.put(type, (state, call, reply) -> action.run(state, type.cast(call), reply))
        != null) {
      throw new IllegalArgumentException(type + " has two actions");
    }
    return this;
  }

  /** For a call whose result is made first and encoded afterwards. */
  public <R, C extends Call<R>> Routes<S> returning(Class<C> type, BiFunction<S, C, R> action) {
    return streaming(type, (state, call, reply) -> reply.value(call, action.apply(state, call)));
  }

  /** For a call that returns nothing. */
  public <C extends Call<None>> Routes<S> running(Class<C> type, BiConsumer<S, C> action) {
    return streaming(type, (state, call, reply) -> action.accept(state, call));
  }

  public void dispatch(S state, Call<?> call, Reply reply) {
    Action<S, Call<?>> action = actions.get(call.getClass());
    if (action == null) {
      throw RequestException.invalid(call.type().name() + " is not supported");
    }
    action.run(state, call, reply);
  }
}
