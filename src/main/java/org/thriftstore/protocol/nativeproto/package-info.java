/** Serves CQL to drivers over versions 1 to 4 of Cassandra's native protocol. */
@NullMarked
package org.thriftstore.protocol.nativeproto;

import org.jspecify.annotations.NullMarked;
