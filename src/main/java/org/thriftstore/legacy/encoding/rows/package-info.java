/** Decodes the rows of 3.x into cells, for SSTables and commit logs alike. */
@NullMarked
package org.thriftstore.legacy.encoding.rows;

import org.jspecify.annotations.NullMarked;
