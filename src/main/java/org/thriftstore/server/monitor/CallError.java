package org.thriftstore.server.monitor;

import com.google.common.base.Ascii;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;

/**
 * How a call failed.
 *
 * @param name from the protocol's fixed set, never from a client
 * @param why in words that hold no key, column or value
 */
public record CallError(String name, String why) {
  private static final int MAX_CHARACTERS = 300;

  static CallError of(String name, @Nullable Throwable cause) {
    String why;
    if (cause instanceof RequestException refusal) {
      why = Ascii.truncate(refusal.summary(), MAX_CHARACTERS, "...");
    } else if (cause == null) {
      why = "The server has no call of that name";
    } else {
      why = cause.getClass().getSimpleName() + "; see the server's log";
    }
    return new CallError(name, why);
  }
}
