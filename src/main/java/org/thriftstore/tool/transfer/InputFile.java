package org.thriftstore.tool.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.CountingInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.thriftstore.model.OperatorException;

/** UTF-8 text that is being imported, from a file or a pipe. */
public final class InputFile implements AutoCloseable {
  private static final int BYTE_ORDER_MARK = 0xFEFF;

  private final String name;
  private final long size;
  private final CountingInputStream bytes;
  private final BufferedReader text;

  private InputFile(String name, InputStream stream, long size) {
    this.name = name;
    this.size = size;
    this.bytes = new CountingInputStream(stream);
    this.text = new BufferedReader(new InputStreamReader(bytes, UTF_8.newDecoder()), 1 << 16);
  }

  /** Opens the file, or standard input if it is named {@code -}. */
  public static InputFile open(Path file) throws IOException {
    requireNoDirectory(file);
    return file.toString().equals("-")
        ? new InputFile("Standard input", System.in, 0)
        : new InputFile(file.toString(), Files.newInputStream(file), Files.size(file));
  }

  /** Whether it can be read only once. */
  public static boolean isPipe(Path file) throws IOException {
    return file.toString().equals("-")
        || Files.readAttributes(file, BasicFileAttributes.class).isOther();
  }

  public static void requireNoDirectory(Path file) {
    if (Files.isDirectory(file)) {
      throw new OperatorException(file + " is a directory: name a file");
    }
  }

  public static OperatorException notText(Path file, CharacterCodingException cause) {
    return new OperatorException(
        file + " is not UTF-8 text: it is compressed, in another encoding, or truncated", cause);
  }

  public String name() {
    return name;
  }

  /** The text, from after any byte order mark. Call it once. */
  public BufferedReader text() throws IOException {
    text.mark(1);
    if (text.read() != BYTE_ORDER_MARK) {
      text.reset();
    }
    return text;
  }

  /** How much has been read, or NaN for a pipe. */
  public double fraction() {
    return size == 0 ? Double.NaN : (double) bytes.getCount() / size;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
