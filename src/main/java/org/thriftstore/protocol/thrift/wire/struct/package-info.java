/** The structs and enums of the API, under the names that the IDL gives them. */
@NullMarked
package org.thriftstore.protocol.thrift.wire.struct;

import org.jspecify.annotations.NullMarked;
