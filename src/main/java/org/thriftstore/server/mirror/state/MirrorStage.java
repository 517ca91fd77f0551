package org.thriftstore.server.mirror.state;

import com.google.common.base.Ascii;

/** Which side answers. */
public enum MirrorStage {
  FOLLOWING,
  SWITCHED,
  FINISHED;

  public String label() {
    return Ascii.toLowerCase(name());
  }
}
