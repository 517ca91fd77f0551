/** The calls of both generations, with their arguments and results. */
@NullMarked
package org.thriftstore.protocol.thrift.wire.call;

import org.jspecify.annotations.NullMarked;
