/** Finds the files of stopped nodes, and works out what they hold between them. */
@NullMarked
package org.thriftstore.legacy.node;

import org.jspecify.annotations.NullMarked;
