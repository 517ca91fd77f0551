package org.thriftstore.protocol.nativeproto;

import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode;
import com.datastax.oss.protocol.internal.request.Batch;
import com.datastax.oss.protocol.internal.request.Execute;
import com.datastax.oss.protocol.internal.request.Query;
import com.datastax.oss.protocol.internal.response.Error;
import com.datastax.oss.protocol.internal.response.error.AlreadyExists;
import com.datastax.oss.protocol.internal.response.error.Unavailable;
import com.datastax.oss.protocol.internal.response.error.Unprepared;
import com.datastax.oss.protocol.internal.response.error.WriteTimeout;
import com.google.common.base.Ascii;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.UnpreparedException;
import org.thriftstore.model.AlreadyExistsException;
import org.thriftstore.model.RequestException;

/** An exception as the protocol carries it. This is the one place where errors get their codes. */
@SuppressWarnings("JavaLangClash") // The codec calls its message Error.
record NativeFailure(String codeName, Error reply, boolean isInternal) {
  /** A message may quote any amount of the request. */
  private static final int MAX_MESSAGE_CHARACTERS = 2000;

  private NativeFailure(String codeName, Error reply) {
    this(codeName, reply, false);
  }

  /** The request is null if it was not decoded. */
  static NativeFailure of(Throwable thrown, @Nullable Message request) {
    String why = Ascii.truncate(String.valueOf(thrown.getMessage()), MAX_MESSAGE_CHARACTERS, "...");
    if (thrown instanceof ProtocolViolation) {
      return new NativeFailure("PROTOCOL_ERROR", new Error(ErrorCode.PROTOCOL_ERROR, why));
    }
    if (thrown instanceof UnpreparedException unknown) {
      return new NativeFailure("UNPREPARED", new Unprepared(why, unknown.id().toArray()));
    }
    if (thrown instanceof AlreadyExistsException exists) {
      return new NativeFailure(
          "ALREADY_EXISTS", new AlreadyExists(why, exists.keyspace(), exists.table()));
    }
    if (!(thrown instanceof RequestException refusal)) {
      return new NativeFailure(
          "SERVER_ERROR",
          new Error(ErrorCode.SERVER_ERROR, "Internal error; the server's log has the cause"),
          true);
    }
    return switch (refusal.kind()) {
      case INVALID, OVER_LIMIT, ALREADY_EXISTS ->
          new NativeFailure("INVALID", new Error(ErrorCode.INVALID, why));
      case SYNTAX -> new NativeFailure("SYNTAX_ERROR", new Error(ErrorCode.SYNTAX_ERROR, why));
      case CONFIGURATION ->
          new NativeFailure("CONFIG_ERROR", new Error(ErrorCode.CONFIG_ERROR, why));
      case BAD_CREDENTIALS -> new NativeFailure("AUTH_ERROR", new Error(ErrorCode.AUTH_ERROR, why));
      case UNAUTHORIZED ->
          new NativeFailure("UNAUTHORIZED", new Error(ErrorCode.UNAUTHORIZED, why));
      case DAMAGED -> new NativeFailure("SERVER_ERROR", new Error(ErrorCode.SERVER_ERROR, why));
      case UNAVAILABLE ->
          new NativeFailure("UNAVAILABLE", new Unavailable(why, consistencyOf(request), 1, 0));
      // Drivers do not retry a timeout of this kind, so a counter is never added to twice.
      case OUTCOME_UNKNOWN ->
          new NativeFailure(
              "WRITE_TIMEOUT",
              new WriteTimeout(
                  why, consistencyOf(request), 0, 1, ProtocolConstants.WriteType.SIMPLE));
    };
  }

  private static int consistencyOf(@Nullable Message request) {
    if (request instanceof Query query) {
      return query.options.consistency;
    }
    if (request instanceof Execute execute) {
      return execute.options.consistency;
    }
    return request instanceof Batch batch
        ? batch.consistency
        : ProtocolConstants.ConsistencyLevel.ONE;
  }
}
