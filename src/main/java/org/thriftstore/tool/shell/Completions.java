package org.thriftstore.tool.shell;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.Printable;

/** Offers the keywords, attributes, types and names that can follow the words on a line. */
record Completions(Shell shell) implements Completer {
  private static final List<String> CQL_STARTS =
      List.of("select", "insert into", "delete from", "alter table", "create table", "drop table");
  private static final List<String> KEYSPACE_ATTRIBUTES =
      List.of("placement_strategy", "strategy_options", "durable_writes");
  private static final Set<String> BEFORE_KEYSPACE =
      Set.of("use", "keyspace", "schema", "describe");
  private static final Set<String> BEFORE_FAMILY =
      Set.copyOf(
          Splitter.on(' ')
              .splitToList(
                  "set get list count del incr decr truncate assume describe family on from into"
                      + " table update"));

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    for (String word : after(line.words().subList(0, line.wordIndex()))) {
      candidates.add(new Candidate(Printable.escape(word)));
    }
  }

  List<String> after(List<String> words) {
    String typed = words.isEmpty() ? "" : String.join(" ", words).toLowerCase(Locale.ROOT) + " ";
    String last = words.isEmpty() ? "" : words.get(words.size() - 1).toLowerCase(Locale.ROOT);
    List<String> starts = new ArrayList<>(CQL_STARTS);
    shell.commands().forEach(command -> starts.add(command.keywords()));
    List<String> offers = new ArrayList<>();
    for (String start : starts) {
      if (start.startsWith(typed)) {
        offers.add(Splitter.on(' ').splitToList(start).get(words.size()));
      }
    }
    switch (last) {
      case "with", "and" ->
          offers.addAll(
              typed.contains(" keyspace ") ? KEYSPACE_ATTRIBUTES : TableAttributes.names());
      case "=" -> Types.ALL.stream().map(DataType::shortName).forEach(offers::add);
      case "as" -> offers.addAll(Conversions.FUNCTIONS.keySet());
      default -> offers.addAll(namesAfter(last));
    }
    return offers.stream().distinct().toList();
  }

  private List<String> namesAfter(String word) {
    ShellSession connection = shell.connection();
    List<String> names = new ArrayList<>();
    try {
      if (BEFORE_KEYSPACE.contains(word)) {
        connection.keyspaces().stream().map(KsDef::name).forEach(names::add);
      }
      if (BEFORE_FAMILY.contains(word) && connection.keyspace() != null) {
        connection.tables().stream().map(Table::name).forEach(names::add);
      }
    } catch (OperatorException | ThriftException e) {
      // The statement will meet the same failure, and report it.
    }
    return names;
  }
}
