/** Decodes the cells of 0.6 to 2.2, for SSTables and commit logs alike. */
@NullMarked
package org.thriftstore.legacy.encoding.cells;

import org.jspecify.annotations.NullMarked;
