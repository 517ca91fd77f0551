package org.thriftstore.tool.transfer;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import org.thriftstore.model.Bytes;

/** How records are written in this package's files: names in snake case, bytes in hexadecimal. */
public final class Json {
  public static final Gson GSON =
      new GsonBuilder()
          .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
          .setStrictness(Strictness.STRICT)
          .disableHtmlEscaping()
          .registerTypeAdapter(Bytes.class, new Hexadecimal().nullSafe())
          .create();

  private Json() {}

  private static final class Hexadecimal extends TypeAdapter<Bytes> {
    @Override
    public void write(JsonWriter out, Bytes bytes) throws IOException {
      out.value(bytes.toHex());
    }

    @Override
    public Bytes read(JsonReader in) throws IOException {
      try {
        return Bytes.fromHex(in.nextString());
      } catch (IllegalArgumentException e) {
        throw new JsonParseException(in.getPreviousPath() + " is not hexadecimal");
      }
    }
  }
}
