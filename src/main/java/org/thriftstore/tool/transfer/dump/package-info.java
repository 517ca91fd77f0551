/** Imports the output of sstable2json. */
@NullMarked
package org.thriftstore.tool.transfer.dump;

import org.jspecify.annotations.NullMarked;
