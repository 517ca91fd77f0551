package org.thriftstore.tool.client;

/** A reply passed {@link ClientOptions#maxReplyBytes}. Connect again, and ask for less. */
public final class ReplyTooLargeException extends ConnectionException {
  private static final long serialVersionUID = 1;

  ReplyTooLargeException(int maxReplyBytes) {
    super("A reply is over the client's limit of " + maxReplyBytes + " bytes");
  }
}
