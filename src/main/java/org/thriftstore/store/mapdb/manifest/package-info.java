/** The record on disk of the catalog and of the files that hold its data. */
@NullMarked
package org.thriftstore.store.mapdb.manifest;

import org.jspecify.annotations.NullMarked;
