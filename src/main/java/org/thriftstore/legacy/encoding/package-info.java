/** What SSTables and commit logs share: bounded input, and the compressors. */
@NullMarked
package org.thriftstore.legacy.encoding;

import org.jspecify.annotations.NullMarked;
