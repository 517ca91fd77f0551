/** What the store consists of: each table's and index's memtables and files. */
@NullMarked
package org.thriftstore.store.mapdb.tree;

import org.jspecify.annotations.NullMarked;
