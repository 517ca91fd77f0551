package org.thriftstore.store.mapdb.tree;

import org.thriftstore.store.mapdb.row.RowUpdate;

/** An update, and the tree that it is for. */
public record TreeUpdate(Tree tree, RowUpdate update) {}
