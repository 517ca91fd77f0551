/** The annotations with which a record says what the IDL says. */
@NullMarked
package org.thriftstore.protocol.thrift.wire.idl;

import org.jspecify.annotations.NullMarked;
