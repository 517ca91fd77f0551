package org.thriftstore.tool.shell;

import static java.util.Objects.requireNonNullElse;
import static java.util.regex.Pattern.CASE_INSENSITIVE;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/**
 * The COPY of cqlsh, as it was written.
 *
 * @param columns none for all
 * @param file null for the script's next lines, or for the shell's output
 */
record CopyStatement(
    @Nullable String keyspace,
    String table,
    List<String> columns,
    boolean isImport,
    @Nullable Path file,
    Map<String, String> options) {
  private static final String NAME = "(?:\\w++|\"(?:[^\"]++|\"\")++\")";
  private static final String OPTION = "(\\w++)\\s*=\\s*(" + CqlshCommands.STRING + "|[\\w.-]++)";
  private static final Pattern STATEMENT =
      Pattern.compile(
          ("(?:(?<keyspace>%1$s)\\s*\\.\\s*)?(?<table>%1$s)\\s*(?:\\(\\s*(?<columns>%1$s(?:\\s*,\\s*%1$s)*+)\\s*\\))?"
                  + "\\s*(?<way>from|to)\\s*(?<file>%2$s|stdin|stdout)(?:\\s*with\\s+(?<options>%3$s(?:\\s*and\\s+%3$s)*+))?")
              .formatted(NAME, CqlshCommands.STRING, OPTION),
          CASE_INSENSITIVE);

  /** Those that say what the file holds, and then those that only tune cqlsh. */
  private static final Pattern KNOWN_OPTION =
      Pattern.compile(
          "delimiter|quote|escape|header|null|encoding|chunksize|ingestrate|m(ax|in)batchsize|maxattempts"
              + "|maxrequests|numprocesses|pagesize|pagetimeout|preparedstatements|reportfrequency");

  /** Reads what follows the word COPY. */
  static CopyStatement parse(String text) {
    Matcher parts = STATEMENT.matcher(text);
    if (!parts.matches()) {
      throw new StatementException(
          "Expected a table, FROM or TO, and a file in single quotes (see 'help copy')");
    }
    Map<String, String> options = new HashMap<>();
    for (MatchResult option : findAll(OPTION, parts.group("options"))) {
      String name = option.group(1).toLowerCase(Locale.ROOT);
      if (!KNOWN_OPTION.matcher(name).matches()) {
        throw new StatementException("COPY does not support the option " + option.group(1));
      }
      options.put(name, CqlshCommands.unquote(option.group(2)));
    }
    String keyspace = parts.group("keyspace");
    String file = parts.group("file");
    return new CopyStatement(
        keyspace == null ? null : nameOf(keyspace),
        nameOf(parts.group("table")),
        findAll(NAME, parts.group("columns")).stream().map(it -> nameOf(it.group())).toList(),
        parts.group("way").equalsIgnoreCase("from"),
        file.startsWith("'") ? CqlshCommands.fileNamed(file) : null,
        options);
  }

  private static List<MatchResult> findAll(String pattern, @Nullable String text) {
    return Pattern.compile(pattern).matcher(requireNonNullElse(text, "")).results().toList();
  }

  private static String nameOf(String word) {
    return word.startsWith("\"") ? CqlshCommands.unquote(word) : word.toLowerCase(Locale.ROOT);
  }

  boolean hasHeader() {
    return options.getOrDefault("header", "false").matches("(?i)true|yes|1");
  }

  String nullText() {
    return options.getOrDefault("null", "");
  }

  Charset encoding() {
    try {
      return Charset.forName(options.getOrDefault("encoding", "UTF-8"));
    } catch (IllegalArgumentException e) {
      throw new StatementException("There is no encoding " + options.get("encoding"));
    }
  }

  /** Null is told from text of the same spelling by the latter's quotes. */
  CSVFormat format() {
    char quote = character("quote", '"');
    char escape = character("escape", '\\');
    try {
      return CSVFormat.DEFAULT
          .builder()
          .setDelimiter(character("delimiter", ','))
          .setQuote(quote)
          .setEscape(escape == quote ? null : escape)
          .setNullString(nullText())
          .setQuoteMode(QuoteMode.ALL_NON_NULL)
          .build();
    } catch (IllegalArgumentException e) {
      throw new StatementException(String.valueOf(e.getMessage()));
    }
  }

  private char character(String option, char otherwise) {
    String text =
        options
            .getOrDefault(option, String.valueOf(otherwise))
            .replace("\\t", "\t")
            .replace("\\\\", "\\");
    if (text.length() != 1) {
      throw new StatementException(option.toUpperCase(Locale.ROOT) + " must be one character");
    }
    return text.charAt(0);
  }
}
