package org.thriftstore.server.mirror.calls;

import org.thriftstore.protocol.thrift.transport.DecodedCall;
import org.thriftstore.protocol.thrift.transport.Handler;
import org.thriftstore.protocol.thrift.transport.Reply;

/** A client's way to a service of this process. */
final class OurLink extends SideLink {
  private final Handler handler;

  OurLink(Handler handler) {
    this.handler = handler;
  }

  @Override
  void send(DecodedCall request, Reply reply) {
    handler.handle(request, reply);
  }

  @Override
  public void close() {
    handler.close();
  }
}
