package org.thriftstore.cql.version2;

/**
 * A name or a value. Its spelling says nothing of its type: the table decides how it is read.
 *
 * @param marker its place among the markers, or -1 if it is none
 */
record Cql2Term(String text, int marker) {
  static final Cql2Term EMPTY = of("");

  static Cql2Term of(String text) {
    return new Cql2Term(text, -1);
  }

  boolean isMarker() {
    return marker >= 0;
  }
}
