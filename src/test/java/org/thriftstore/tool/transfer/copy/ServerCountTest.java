package org.thriftstore.tool.transfer.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.net.HostAndPort;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.shell.Scripts;
import org.thriftstore.tool.transfer.Loader;
import org.thriftstore.tool.transfer.Transfers;

class ServerCountTest {
  @Test
  void verifyFindsRowsThatItsOwnPagingPassesOver(@TempDir Path directory) throws Exception {
    try (TestServer old =
            TestServer.start("<Storage><CommitLogSync>periodic</CommitLogSync></Storage>");
        TestServer ours = TestServer.start("<Storage/>");
        ServerSocket proxy = new ServerSocket(0, 9, InetAddress.getLoopbackAddress())) {
      Scripts.run(old.hostAndPort(), "create keyspace K; use K; create column family F");
      try (Loader loader = new Loader(Transfers.modern(old.hostAndPort()), "K")) {
        IntStream.range(0, 250).forEach(row -> loader.fill("F", "row" + row, 1, Loader::plain));
      }
      new Thread(() -> serve(proxy, old.address())).start();
      ThriftEndpoint source =
          Transfers.modern(HostAndPort.fromParts("127.0.0.1", proxy.getLocalPort()));
      ThriftEndpoint target = Transfers.modern(ours.hostAndPort());
      Transfers transfers = new Transfers(directory);
      transfers.copy(source, target, false);

      assertThrows(OperatorException.class, () -> transfers.verify(source, target));

      assertEquals(
          "K.F: the source counts 250 columns, but only 2 were read", transfers.printed().get(0));
    }
  }

  /** Passes calls on, one connection at a time, but ends every range that starts at a key. */
  private static void serve(ServerSocket proxy, InetSocketAddress server) {
    while (!proxy.isClosed()) {
      try (Socket near = proxy.accept();
          Socket far = new Socket(server.getAddress(), server.getPort())) {
        while (true) {
          byte[] request = readFrame(near);
          writeFrame(far, request);
          byte[] reply = readFrame(far);
          if (new String(request, StandardCharsets.ISO_8859_1)
              .matches("(?s).*get_range_slices.*row\\d.*")) {
            // After the header and the list's type come its size and the end of the result.
            int listSize = 12 + "get_range_slices".length() + 4;
            reply = Arrays.copyOf(Arrays.copyOf(reply, listSize), listSize + 5);
          }
          writeFrame(near, reply);
        }
      } catch (IOException e) {
        // The client has hung up, or the test is over.
      }
    }
  }

  private static byte[] readFrame(Socket socket) throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    return in.readNBytes(in.readInt());
  }

  private static void writeFrame(Socket socket, byte[] frame) throws IOException {
    socket
        .getOutputStream()
        .write(ByteBuffer.allocate(4 + frame.length).putInt(frame.length).put(frame).array());
  }
}
