package org.thriftstore.server.mirror.calls;

import java.util.HashMap;
import java.util.Map;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.thrift.transport.DecodedCall;
import org.thriftstore.protocol.thrift.transport.Reply;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.call.None;
import org.thriftstore.protocol.thrift.wire.struct.CqlPreparedResult;

/**
 * One client's way to one side. Before each call it tells the side whatever the client has set up
 * meanwhile, so that either side can take over at any call.
 */
abstract sealed class SideLink implements AutoCloseable permits OldLink, OurLink {
  private static final int MAX_PREPARED = 1000;

  private final Map<ClientStatement, Integer> preparedIds = new HashMap<>();
  private ClientState told = ClientState.NEW;

  abstract void send(DecodedCall request, Reply reply);

  @Override
  public abstract void close();

  /** The side has lost all that it was told. */
  final void forget() {
    told = ClientState.NEW;
    preparedIds.clear();
  }

  /** Makes the client's call. */
  final void call(ClientState state, Errand errand, Reply reply) {
    if (errand.purpose() == Purpose.SESSION) {
      ClientState next = state.after(errand);
      // What the call replaces is not told first, as the side may no longer accept it.
      catchUp(
          new ClientState(
              next.logins().equals(state.logins()) ? state.logins() : told.logins(), null, null));
      run(state.in(null), errand, reply);
      told = told.after(errand);
    } else {
      catchUp(state);
      run(state, errand, reply);
    }
  }

  private void run(ClientState state, Errand errand, Reply reply) {
    ClientStatement statement = errand.prepared();
    if (statement == null) {
      send(errand.request(), reply);
      return;
    }
    Integer id = preparedIds.get(statement);
    if (id != null) {
      try {
        send(executing(id, errand), reply);
        return;
      } catch (ThriftException | RequestException e) {
        if (!String.valueOf(e.getMessage()).contains("Prepared query with ID")) {
          throw e;
        }
      }
    }
    send(executing(prepare(state, statement).itemId(), errand), reply);
  }

  final CqlPreparedResult prepare(ClientState state, ClientStatement statement) {
    catchUp(statement.keyspace() == null ? state : state.in(statement.keyspace()));
    CqlPreparedResult result = ask(statement.prepare());
    if (preparedIds.size() == MAX_PREPARED) {
      preparedIds.clear();
    }
    preparedIds.put(statement, result.itemId());
    return result;
  }

  final void catchUp(ClientState state) {
    if (!state.logins().equals(told.logins())) {
      state.logins().values().forEach(this::tell);
      told = new ClientState(state.logins(), told.keyspace(), told.cqlVersion());
    }
    if (state.cqlVersion() != null && !state.cqlVersion().equals(told.cqlVersion())) {
      tell(new ModernCall.SetCqlVersion(state.cqlVersion()));
      told = new ClientState(told.logins(), told.keyspace(), state.cqlVersion());
    }
    if (state.keyspace() != null && !state.keyspace().equals(told.keyspace())) {
      tell(new ModernCall.SetKeyspace(state.keyspace()));
      told = told.in(state.keyspace());
    }
  }

  /** Makes a call of the mirror's own, with whatever the side has been told. */
  final <R> R ask(Call<R> call) {
    CapturedReply captured = new CapturedReply();
    send(new DecodedCall(call, true, true), captured.reply());
    return captured.resultOf(call);
  }

  private void tell(Call<None> call) {
    send(new DecodedCall(call, true, true), new CapturedReply().reply());
  }

  private static DecodedCall executing(int id, Errand errand) {
    Call<?> call =
        errand.call() instanceof ModernCall.ExecutePreparedCql3Query it
            ? new ModernCall.ExecutePreparedCql3Query(id, it.values(), it.consistency())
            : new ModernCall.ExecutePreparedCqlQuery(
                id, ((ModernCall.ExecutePreparedCqlQuery) errand.call()).values());
    return new DecodedCall(call, true, true);
  }
}
