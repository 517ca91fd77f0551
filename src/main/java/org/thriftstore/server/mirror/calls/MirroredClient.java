package org.thriftstore.server.mirror.calls;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.thriftstore.db.access.AccessPolicy;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestMemory;
import org.thriftstore.model.schema.rows.FoundSchema;
import org.thriftstore.protocol.net.Peer;
import org.thriftstore.protocol.thrift.modern.PreparedNumbers;
import org.thriftstore.protocol.thrift.transport.DecodedCall;
import org.thriftstore.protocol.thrift.transport.Handler;
import org.thriftstore.protocol.thrift.transport.Reply;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;
import org.thriftstore.protocol.thrift.wire.struct.CqlPreparedResult;
import org.thriftstore.server.mirror.state.MirrorParts;
import org.thriftstore.server.mirror.state.MirrorStage;
import org.thriftstore.server.mirror.state.MirrorState;
import org.thriftstore.server.mirror.state.RowId;

/** One client's connection, whose calls go to whichever side answers for them at that moment. */
final class MirroredClient implements Handler {

  private final MirrorService service;
  private final MirrorParts parts;
  private final Peer peer;
  private final OldLink old;
  private final OurLink ours;
  private final OurLink rehearsal;
  private final ClientWrites writes;
  private ClientState client = ClientState.NEW;

  MirroredClient(MirrorService service, Peer peer) {
    this.service = service;
    this.parts = service.parts;
    this.peer = peer;
    old = new OldLink(parts.old(), parts.settings().options().timeout());
    ours = new OurLink(service.ours.connect(peer));
    rehearsal = new OurLink(service.rehearsals.connect(peer));
    writes = new ClientWrites(parts, service.applier, service.caretaker, old, ours, rehearsal);
  }

  @Override
  public void handle(DecodedCall request, Reply reply) {
    Call<?> call = request.call();
    if (call instanceof ModernCall.PrepareCql3Query it) {
      prepare(it, service.queryText.of(it.query(), it.compression(), reply.memory()), true, reply);
    } else if (call instanceof ModernCall.PrepareCqlQuery it) {
      String text = service.queryText.of(it.query(), it.compression(), reply.memory());
      prepare(it, text, client.choseCql3(), reply);
    } else {
      run(errandOf(request, reply.memory()), reply);
    }
  }

  private void run(Errand errand, Reply reply) {
    if (isFinished() && errand.purpose() != Purpose.SESSION) {
      writes.close();
      old.close();
      ours.call(client, errand, reply);
      return;
    }
    switch (errand.purpose()) {
      case SESSION -> setUp(errand, reply);
      case RING -> answerRing(errand, reply);
      case DESCRIBE -> describe(errand, reply);
      case READ -> read(errand, reply);
      case WRITE -> writes.write(client, errand, reply);
      case TRUNCATE -> service.schema.exclusively(() -> writes.truncate(client, errand, reply));
      case DEFINE -> service.schema.exclusively(() -> define(errand, reply));
      case USERS -> changeUsers(errand, reply);
    }
  }

  private Errand errandOf(DecodedCall request, RequestMemory memory) {
    Call<?> call = request.call();
    String keyspace = client.keyspaceOrEmpty();
    if (call instanceof ModernCall.ExecuteCql3Query it) {
      String text = service.queryText.of(it.query(), it.compression(), memory);
      return Errand.ofCql(request, CqlGist.of(text, true), keyspace, null);
    } else if (call instanceof ModernCall.ExecuteCqlQuery it) {
      String text = service.queryText.of(it.query(), it.compression(), memory);
      return Errand.ofCql(request, CqlGist.of(text, client.choseCql3()), keyspace, null);
    } else if (call instanceof ModernCall.ExecutePreparedCql3Query it) {
      return executing(request, service.cql3Statements.get(it.itemId()));
    } else if (call instanceof ModernCall.ExecutePreparedCqlQuery it) {
      return executing(request, service.oldStatements.get(it.itemId()));
    }
    return Errand.ofThrift(request, keyspace);
  }

  private Errand executing(DecodedCall request, ClientStatement statement) {
    String keyspace = requireNonNullElse(statement.keyspace(), client.keyspaceOrEmpty());
    return Errand.ofCql(request, statement.gist(), keyspace, statement);
  }

  /** The client gets an id of the mirror's own, which stays good whichever side answers. */
  private void prepare(Call<CqlPreparedResult> call, String text, boolean isCql3, Reply reply) {
    CqlGist gist = CqlGist.of(text, isCql3);
    ClientStatement statement = new ClientStatement(call, isCql3 ? client.keyspace() : null, gist);
    CqlPreparedResult result =
        leaderFor(gist.namesIn(client.keyspaceOrEmpty())).prepare(client, statement);
    PreparedNumbers<ClientStatement> numbers =
        call instanceof ModernCall.PrepareCql3Query
            ? service.cql3Statements
            : service.oldStatements;
    int id =
        numbers.add(
            Strings.nullToEmpty(statement.keyspace()) + text, statement, 2L * text.length());
    reply.value(
        call,
        new CqlPreparedResult(id, result.count(), result.variableTypes(), result.variableNames()));
  }

  private void setUp(Errand errand, Reply reply) {
    ClientState next = client.after(errand);
    String keyspace = next.keyspace();
    boolean isLeftOut =
        !isFinished()
            && keyspace != null
            && !keyspace.equals(client.keyspace())
            && parts.settings().selection().excluded().contains(keyspace);
    if (isLeftOut || parts.state().stage() == MirrorStage.FOLLOWING) {
      askOld(errand, reply);
      if (!next.logins().equals(client.logins())) {
        tryLoginHere(errand);
      }
    } else {
      ours.call(client, errand, reply);
    }
    client = next;
  }

  /** A login that only the old cluster accepts would lock its client out at the switch. */
  private void tryLoginHere(Errand errand) {
    AuthenticationRequest login =
        errand.call() instanceof ModernCall.Login it
            ? it.authRequest()
            : ((ClassicCall.Login) errand.call()).authRequest();
    String subject =
        "The old cluster lets in the user %s, but this server would not"
            .formatted(login.credentials().get(AccessPolicy.USERNAME));
    try {
      ours.call(client, errand, new CapturedReply().reply());
      parts.evidence().solved(subject);
    } catch (RuntimeException e) {
      parts.evidence().problem(subject, e);
    }
  }

  /**
   * While following it is answered with no login, as we may refuse one that the old cluster took.
   */
  private void answerRing(Errand errand, Reply reply) {
    SideLink side = parts.state().stage() == MirrorStage.FOLLOWING ? rehearsal : ours;
    side.call(errand.gist() == null ? client.in(null) : client, withKnownKeyspace(errand), reply);
  }

  /** We lack a keyspace that is excluded, but all of ours have the same ring. */
  private Errand withKnownKeyspace(Errand errand) {
    String asked = ThriftTargets.ringKeyspace(errand.call());
    if (asked == null || !parts.settings().selection().excluded().contains(asked)) {
      return errand;
    }
    String known =
        parts.database().catalog().keyspaces().keySet().stream().findFirst().orElse(asked);
    Call<?> call =
        errand.call() instanceof ClassicCall
            ? new ClassicCall.DescribeRing(known)
            : new ModernCall.DescribeRing(known);
    DecodedCall request = errand.request();
    return Errand.ofThrift(new DecodedCall(call, request.settled(), request.framed()), known);
  }

  private void describe(Errand errand, Reply reply) {
    boolean isLeftOut =
        errand.call() instanceof ModernCall.DescribeKeyspace it
            && parts.settings().selection().excluded().contains(it.keyspace());
    if (!isLeftOut && parts.state().stage() != MirrorStage.FOLLOWING) {
      ours.call(client.in(null), errand, reply);
    } else if (errand.call() instanceof ModernCall.DescribeSchemaVersions call) {
      // Whether the old nodes agree matters to the client, but not who they are.
      List<String> hosts = Iterables.getOnlyElement(rehearsal.ask(call).values());
      old.catchUp(client);
      Map<String, List<String>> versions = new HashMap<>();
      old.ask(call).keySet().forEach(version -> versions.put(version, hosts));
      versions.remove("UNREACHABLE");
      reply.value(call, versions);
    } else {
      askOld(errand, reply);
    }
  }

  private void read(Errand errand, Reply reply) {
    if (leaderFor(errand.tables()) instanceof OurLink) {
      ours.call(client, errand, reply);
      return;
    }
    long since = parts.guard().now();
    try {
      askOld(errand, reply);
      errand.tables().forEach(parts::noteUse);
      service.comparer.offer(client, errand, peer, since, old.lastResult());
    } catch (ThriftException e) {
      if (e.fault() == Fault.NOT_FOUND) {
        service.comparer.offer(client, errand, peer, since, null);
      }
      throw e;
    }
  }

  /** For a call that may be made twice, as it is if the old node restarted since the last one. */
  private void askOld(Errand errand, Reply reply) {
    boolean wasConnected = old.isConnected();
    try {
      old.call(client, errand, reply);
    } catch (RequestException e) {
      if (!wasConnected || !old.wasHungUpOn()) {
        throw e;
      }
      old.call(client, errand, reply);
    }
  }

  private void define(Errand errand, Reply reply) {
    if (isFinished()) {
      ours.call(client, errand, reply);
    } else {
      service.schema.change(errand.tables(), () -> old.call(client, errand, reply));
      service.caretaker.reassignTables();
    }
  }

  /** The side that checks logins answers, so that a revocation which succeeds has taken effect. */
  private void changeUsers(Errand errand, Reply reply) {
    boolean oldLeads = parts.state().stage() == MirrorStage.FOLLOWING;
    (oldLeads ? old : ours).call(client, errand, reply);
    try {
      (oldLeads ? ours : old).call(client, errand, new CapturedReply().reply());
    } catch (RuntimeException e) {
      // The message of a syntax error could quote a password.
      String how =
          "a change from %s was made only on %s: %s"
              .formatted(
                  peer,
                  oldLeads ? "the old cluster" : "our side",
                  e instanceof RequestException refusal
                      ? refusal.summary()
                      : e.getClass().getSimpleName());
      parts.evidence().differs(errand.callName(), RowId.whole("users or permissions"), how);
    }
  }

  /** The servers' own keyspaces are not mirrored, and are read from the side of the stage. */
  private SideLink leaderFor(Set<String> tables) {
    MirrorState state = parts.state();
    if (state.stage() == MirrorStage.FOLLOWING) {
      return old;
    }
    return tables.stream()
            .allMatch(
                name ->
                    state.weLead(name)
                        || FoundSchema.isSystem(name.substring(0, Math.max(0, name.indexOf('.')))))
        ? ours
        : old;
  }

  private boolean isFinished() {
    return parts.state().stage() == MirrorStage.FINISHED;
  }

  @Override
  public void close() {
    writes.close();
    old.close();
    ours.close();
    rehearsal.close();
  }
}
