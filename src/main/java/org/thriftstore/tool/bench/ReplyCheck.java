package org.thriftstore.tool.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.tool.client.ThriftClient;

/**
 * Compares a read's reply with the dataset as it streams past, with nothing copied, since the
 * client shares its cores with the server. Each row must hold just the columns that were asked for.
 */
final class ReplyCheck implements Consumer<Bytes> {
  private final Dataset dataset;
  private final int firstColumn;
  private final int step;
  private final int columnsPerRow;
  private final List<Integer> rowsSeen = new ArrayList<>();
  private int row;
  private int column;

  /**
   * How many names and values the current row has yet to show. A key is due when there are none.
   */
  private int partsLeft;

  /** With a step of -1, the columns must come in reverse. */
  ReplyCheck(Dataset dataset, int firstColumn, int step, int columnsPerRow) {
    this.dataset = dataset;
    this.firstColumn = firstColumn;
    this.step = step;
    this.columnsPerRow = columnsPerRow;
  }

  /** Starts a row, for a reply that does not name it. */
  ReplyCheck inRow(int number) {
    rowsSeen.add(number);
    row = number;
    column = firstColumn;
    partsLeft = 2 * columnsPerRow;
    return this;
  }

  /** Makes the call, and returns the numbers of its reply's rows in their order. */
  List<Integer> run(ThriftClient client, Call<?> call) {
    byte resultType = call.type().result().wireType();
    return client.call(
        call,
        in -> {
          in.visitBinaries(resultType, this);
          if (partsLeft > 0) {
            throw wrong("row " + row + " lacks column " + column);
          }
          return rowsSeen;
        });
  }

  @Override
  public void accept(Bytes part) {
    if (partsLeft == 0) {
      inRow(Dataset.numberOf(part));
      return;
    }
    if (partsLeft % 2 == 0) {
      if (Dataset.numberOf(part) != column) {
        throw wrong("column " + column + " of row " + row + " is not where it belongs");
      }
    } else {
      if (!part.equals(dataset.value(row, column))) {
        throw wrong("column " + column + " of row " + row + " has another value than was written");
      }
      column += step;
    }
    partsLeft--;
  }

  static OperatorException wrong(String what) {
    return new OperatorException("The server gave a wrong answer: " + what);
  }
}
