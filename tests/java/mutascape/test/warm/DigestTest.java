package mutascape.test.warm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.Test;

public final class DigestTest {
  private static final long BUDGET = 100;

  /** No two are alike, and each is close to some other. */
  private static List<Object> values() {
    int[] shared = {0};
    int[] other = {0};
    return Arrays.asList(null, 1, 1L, "1", '1', new Object(), new Object[0], new String[0],
        new ArrayList<>(), new LinkedList<>(), new boolean[] {true}, new boolean[] {false},
        new double[] {0.25}, new double[] {0.5}, new float[] {0.25f}, new float[] {0.5f},
        new Object[] {null}, new Object[] {shared, other, shared},
        new Object[] {shared, other, other});
  }

  @Test
  public void valuesHaveOneDigestExactlyIfTheyAreAlike() {
    Map<Long, Integer> seen = new HashMap<>();
    for (int i = 0; i < values().size(); i++) {
      Long digest = digestOf(values().get(i));
      assertNotNull(digest);
      assertEquals(digest, digestOf(values().get(i)));
      assertNull("value " + i + " has an earlier one's digest", seen.put(digest, i));
    }
  }

  @Test
  public void aKnownObjectCountsByItsNumber() {
    Object first = new Object();
    Object second = new Object();
    Map<Object, Integer> known = new HashMap<>();
    known.put(first, 1);
    known.put(second, 2);
    assertNotEquals(finish(new Digest(known, BUDGET, null), first),
        finish(new Digest(known, BUDGET, null), second));
  }

  @Test
  public void aCharacterInARecordsFieldCountsByItsCode() {
    assertEquals('a', Digest.bitsOf('a'));
  }

  @Test
  public void whatIsTooLargeOrHasHiddenStateHasNoDigest() {
    int many = (int) BUDGET + 1;
    assertNull(digestOf(new Object[many]));
    assertNull(digestOf(new byte[8 * many]));
    assertNull(digestOf(new String(new char[32 * many])));
    assertNull(digestOf(new LinkedList<>(Collections.nCopies(many, null))));
    assertNull(digestOf(new ClassValue<Object>() {
      @Override
      protected Object computeValue(Class<?> type) {
        return null;
      }
    }));
  }

  @Test
  public void aStartTellsApartWhatHasTheSameText() {
    assertEquals(startOf(Pattern.compile("a")), startOf(Pattern.compile("a")));
    assertNotEquals(startOf(Pattern.compile("a")), startOf(Pattern.compile("a", Pattern.DOTALL)));
    assertEquals(startOf(new String("a")), startOf(new String("a")));
    assertNotEquals(startOf("a"), startOf(new String("a")));
    assertNull(startOf((Runnable) () -> {}));
  }

  private static Long digestOf(Object value) {
    return finish(new Digest(Collections.emptyMap(), BUDGET, null), value);
  }

  private static Long startOf(Object value) {
    return finish(new StartDigest(Collections.emptyMap()), value);
  }

  private static Long finish(Digest digest, Object value) {
    digest.add(value);
    return digest.finish();
  }
}
