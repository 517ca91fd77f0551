/** Thrift's binary protocol, for the records of the API. */
@NullMarked
package org.thriftstore.protocol.thrift.wire.codec;

import org.jspecify.annotations.NullMarked;
