/** Serves both generations of the Thrift API on one connection handler. */
@NullMarked
package org.thriftstore.protocol.thrift;

import org.jspecify.annotations.NullMarked;
