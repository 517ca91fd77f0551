package org.thriftstore.protocol.thrift.transport;

import org.apache.thrift.TApplicationException;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.CallType;
import org.thriftstore.protocol.thrift.wire.codec.MessageHeader;

/**
 * An exception as a call can carry it.
 *
 * @param field its id in the call's reply, or 0 for an application exception
 * @param applicationType one of the constants of {@link TApplicationException}
 */
record ThriftFailure(Fault fault, int field, int applicationType, String why, boolean overLimit) {
  static ThriftFailure application(int type, String why) {
    return new ThriftFailure(Fault.APPLICATION, 0, type, why, false);
  }

  static ThriftFailure of(@Nullable CallType<?> call, ThriftException thrown) {
    return firstDeclared(
        call, thrown.why().isEmpty() ? thrown.getMessage() : thrown.why(), thrown.fault());
  }

  static ThriftFailure of(@Nullable CallType<?> call, RequestException refusal) {
    String why = refusal.getMessage();
    return switch (refusal.kind()) {
      case INVALID, SYNTAX, CONFIGURATION, ALREADY_EXISTS ->
          firstDeclared(call, why, Fault.INVALID_REQUEST);
      case OVER_LIMIT -> firstDeclared(call, why, Fault.INVALID_REQUEST).markedOverLimit();
      case BAD_CREDENTIALS -> firstDeclared(call, why, Fault.AUTHENTICATION, Fault.INVALID_REQUEST);
      case UNAUTHORIZED -> firstDeclared(call, why, Fault.AUTHORIZATION, Fault.INVALID_REQUEST);
      case UNAVAILABLE -> firstDeclared(call, why, Fault.UNAVAILABLE);
      case OUTCOME_UNKNOWN -> firstDeclared(call, why, Fault.TIMED_OUT);
      case DAMAGED -> application(TApplicationException.INTERNAL_ERROR, why);
    };
  }

  private static ThriftFailure firstDeclared(
      @Nullable CallType<?> call, String why, Fault... choices) {
    for (Fault fault : choices) {
      if (call != null && call.fieldOf(fault) > 0) {
        return new ThriftFailure(fault, call.fieldOf(fault), 0, why, false);
      }
    }
    return application(TApplicationException.INTERNAL_ERROR, why);
  }

  private ThriftFailure markedOverLimit() {
    return new ThriftFailure(fault, field, applicationType, why, true);
  }

  void writeTo(ReplyWriter out, MessageHeader call) {
    if (fault == Fault.APPLICATION) {
      out.writeUndeclared(call, applicationType, why);
    } else {
      out.writeDeclared(call, field, fault, why, overLimit);
    }
  }
}
