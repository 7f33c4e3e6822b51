package mutascape.shared.wire;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import org.junit.Test;

public final class CborTest {
  /** The examples of RFC 8949, appendix A. */
  @Test
  public void valuesAreWrittenAsTheStandardSays() {
    Object[][] examples = {{0, "00"}, {23, "17"}, {24, "1818"}, {1000, "1903e8"},
        {1000000, "1a000f4240"}, {1000000000000L, "1b000000e8d4a51000"}, {-1, "20"},
        {-1000, "3903e7"}, {false, "f4"}, {true, "f5"}, {null, "f6"}, {"\u00fc", "62c3bc"},
        {new byte[] {1, 2, 3, 4}, "4401020304"}, {Arrays.asList(1, 2, 3), "83010203"},
        {Collections.singletonMap("a", 1), "a1616101"}};
    for (Object[] example : examples) {
      byte[] bytes = Cbor.encode(new Message().with("a", example[0]));
      assertEquals("a16161" + example[1], new BigInteger(1, bytes).toString(16));
    }
  }

  @Test
  public void whatIsWrittenIsReadBack() {
    Random random = new Random(1);
    for (int bits = 0; bits < 64; bits++) {
      byte[] bytes = new byte[random.nextInt(1 << bits % 18)];
      random.nextBytes(bytes);
      long edge = 1L << bits;
      Message inner = new Message().with("bytes", bytes);
      Message read = Cbor.decode(
          Cbor.encode(new Message()
                          .with("numbers", Arrays.asList(edge - 1, edge, -edge, -edge - 1))
                          .with("inner", inner)
                          .with("text", "\ud83d\ude00" + bits)
                          .with("yes", true)
                          .with("nothing", null)));
      assertEquals(
          Arrays.asList(edge - 1, edge, -edge, -edge - 1), read.list("numbers", Long.class));
      assertArrayEquals(bytes, read.map("inner", byte[].class).get("bytes"));
      assertEquals("\ud83d\ude00" + bits, read.text("text"));
      assertTrue(read.flag("yes"));
      assertFalse(read.has("nothing"));
    }
  }

  @Test
  public void aFieldThatIsMissingIsNamed() {
    Exception error = assertThrows(IllegalArgumentException.class, () -> new Message().text("do"));
    assertEquals("the message has no field do", error.getMessage());
  }
}
