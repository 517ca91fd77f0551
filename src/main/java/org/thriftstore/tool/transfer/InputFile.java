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
import java.util.regex.Pattern;
import org.thriftstore.model.OperatorException;

/** UTF-8 text that is being imported, from a file or a pipe. */
public final class InputFile implements AutoCloseable {
  private static final int BYTE_ORDER_MARK = 0xFEFF;
  private static final int START_CHARACTERS = 4096;
  private static final Pattern SSTABLEDUMP =
      Pattern.compile(
          "\\s*(\\[\\s*)?\\{\\s*(\"table kind\"[^{]*)?\"partition\"\\s*:\\s*\\{\\s*\"key\"");
  private static final String ADOPT_ADVICE =
      "'adopt --from DIRECTORY --to HOST:PORT' loads SSTables themselves";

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
    if (file.toString().endsWith("Data.db")) {
      throw new OperatorException(file + " is an SSTable: " + ADOPT_ADVICE);
    }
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
        file
            + " is not UTF-8 text: it is compressed, in another encoding, or truncated. If it is an SSTable, "
            + ADOPT_ADVICE,
        cause);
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
    if (SSTABLEDUMP.matcher(start()).lookingAt()) {
      throw new OperatorException(
          name + " is the output of sstabledump, which import does not read: " + ADOPT_ADVICE);
    }
    return text;
  }

  /** The first of the text that is still to be read, since a file may be one endless line. */
  public String start() throws IOException {
    StringBuilder start = new StringBuilder();
    text.mark(START_CHARACTERS);
    for (int next; start.length() < START_CHARACTERS && (next = text.read()) >= 0; ) {
      start.append((char) next);
    }
    text.reset();
    return start.toString();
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
