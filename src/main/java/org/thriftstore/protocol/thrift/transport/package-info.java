/** Carries Thrift calls between sockets and handlers: framing, generations, errors and limits. */
@NullMarked
package org.thriftstore.protocol.thrift.transport;

import org.jspecify.annotations.NullMarked;
