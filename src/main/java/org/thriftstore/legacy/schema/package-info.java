/** What a stopped node's system tables say: its schema, its ring and its unfinished work. */
@NullMarked
package org.thriftstore.legacy.schema;

import org.jspecify.annotations.NullMarked;
