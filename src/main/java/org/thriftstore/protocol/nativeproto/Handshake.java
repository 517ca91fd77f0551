package org.thriftstore.protocol.nativeproto;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.request.AuthResponse;
import com.datastax.oss.protocol.internal.request.Options;
import com.datastax.oss.protocol.internal.request.Register;
import com.datastax.oss.protocol.internal.request.Startup;
import com.datastax.oss.protocol.internal.response.AuthSuccess;
import com.datastax.oss.protocol.internal.response.Authenticate;
import com.datastax.oss.protocol.internal.response.Ready;
import com.datastax.oss.protocol.internal.response.Supported;
import com.google.common.base.Splitter;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.db.Session;
import org.thriftstore.db.access.AccessPolicy;
import org.thriftstore.model.RequestException;

/** Answers what is not a statement, on the connection's thread: options, login and registration. */
final class Handshake {
  /** Drivers choose how to log in by this name. It means SASL's PLAIN mechanism. */
  private static final String AUTHENTICATOR = "org.apache.cassandra.auth.PasswordAuthenticator";

  /** Each cqlsh insists on its own: these are of 2.2 and 2.1. Other clients take the first. */
  private static final List<String> CQL_VERSIONS =
      List.of(CqlEngine.CQL_VERSION, "3.3.0", "3.2.1", "3.2.0");

  private final Session session;
  private final NativeFrames frames;
  private final IntConsumer subscribe;
  private boolean started;

  /** The client's wish for schema events is passed to {@code subscribe}, with its version. */
  Handshake(Session session, NativeFrames frames, IntConsumer subscribe) {
    this.session = session;
    this.frames = frames;
    this.subscribe = subscribe;
  }

  boolean isComplete() {
    return started && session.isLoggedIn();
  }

  Message answer(Header header, Message request) {
    if (request instanceof Options) {
      return new Supported(
          Map.of(
              Startup.CQL_VERSION_KEY,
              CQL_VERSIONS,
              Startup.COMPRESSION_KEY,
              Stream.of(BodyCompression.values()).map(BodyCompression::optionName).toList()));
    }
    if (request instanceof Startup startup && !started) {
      return start(header.version(), startup.options);
    }
    if (request instanceof AuthResponse response && started && !session.isLoggedIn()) {
      session.login(credentials(response.token));
      return new AuthSuccess(null);
    }
    if (request instanceof EarlyMessages.CredentialsRequest login
        && started
        && !session.isLoggedIn()) {
      session.login(login.entries());
      return new Ready();
    }
    if (request instanceof Register register && isComplete()) {
      register(header.version(), register.eventTypes);
      return new Ready();
    }
    String loginMessage = header.version() == 1 ? "CREDENTIALS" : "AUTH_RESPONSE";
    String expected =
        isComplete()
            ? "the connection is already initialized"
            : "expecting " + (started ? loginMessage : "STARTUP or OPTIONS");
    throw new ProtocolViolation("Unexpected message " + header.opcodeName() + ", " + expected);
  }

  private Message start(int version, Map<String, String> given) {
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(given);
    String cqlVersion = options.getOrDefault(Startup.CQL_VERSION_KEY, "");
    if (!cqlVersion.startsWith("3.")) {
      throw new ProtocolViolation(
          "CQL version "
              + cqlVersion
              + " is not supported; this server has "
              + CqlEngine.CQL_VERSION);
    }
    String compression = options.get(Startup.COMPRESSION_KEY);
    if (compression != null) {
      frames.compressWith(BodyCompression.named(compression));
    }
    // Version 2 came with Cassandra 2.0, as TimestampType did.
    session.client().setBuiltBefore20(version == 1);
    started = true;
    return session.isLoggedIn() ? new Ready() : new Authenticate(AUTHENTICATOR);
  }

  /** The token is an identity to act as, which is ignored, the user and the password. */
  private static Map<String, String> credentials(@Nullable ByteBuffer token) {
    List<String> parts =
        token == null ? List.of() : Splitter.on('\0').limit(3).splitToList(UTF_8.decode(token));
    if (parts.size() < 3) {
      throw new RequestException(
          RequestException.Kind.BAD_CREDENTIALS, "A login needs a user name and a password");
    }
    return Map.of(AccessPolicy.USERNAME, parts.get(1), AccessPolicy.PASSWORD, parts.get(2));
  }

  private void register(int version, List<String> eventTypes) {
    for (String type : eventTypes) {
      switch (type) {
        case ProtocolConstants.EventType.SCHEMA_CHANGE -> subscribe.accept(version);
        case ProtocolConstants.EventType.STATUS_CHANGE,
            ProtocolConstants.EventType.TOPOLOGY_CHANGE -> {
          // The list of servers never changes while this one runs.
        }
        default -> throw new ProtocolViolation("Unknown event type " + type);
      }
    }
  }
}
