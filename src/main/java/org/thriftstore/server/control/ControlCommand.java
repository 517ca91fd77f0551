package org.thriftstore.server.control;

import com.google.common.io.Closer;
import java.io.IOException;
import java.util.List;

/** Something that an operator can ask of a running server. Several may run at once. */
public interface ControlCommand {
  /**
   * Gives a result that can be written as JSON.
   *
   * @param whileAsking closes what is put in it when the asker leaves, or is killed
   * @throws org.thriftstore.model.OperatorException to refuse
   */
  Object run(List<String> arguments, Closer whileAsking) throws IOException;
}
