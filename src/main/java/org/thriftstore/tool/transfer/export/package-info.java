/** Writes and reads the export format. */
@NullMarked
package org.thriftstore.tool.transfer.export;

import org.jspecify.annotations.NullMarked;
