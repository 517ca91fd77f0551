/** Compares the rows of a table on two sides, and makes one side's equal to the other's. */
@NullMarked
package org.thriftstore.tool.transfer.rows;

import org.jspecify.annotations.NullMarked;
