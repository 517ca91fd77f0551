/** Both generations of the Thrift API as records, and their encoding in the binary protocol. */
@NullMarked
package org.thriftstore.protocol.thrift.wire;

import org.jspecify.annotations.NullMarked;
