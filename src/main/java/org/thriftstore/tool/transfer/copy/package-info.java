/** Copies one server to another, and compares the two. */
@NullMarked
package org.thriftstore.tool.transfer.copy;

import org.jspecify.annotations.NullMarked;
