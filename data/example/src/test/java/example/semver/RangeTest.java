package example.semver;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangeTest {
  @ParameterizedTest
  @CsvSource({"^1.2.0, 1.9.0, true", "^1.2.0, 2.0.0, false", "^0.2.0, 0.3.0, false",
      "~1.2.0, 1.2.9, true", ">=1.0.0 <2.0.0, 1.5.0-rc.1, false", "1.0.0 || 3.0.0, 3.0.0, true"})
  void contains(String range, String version, boolean expected) {
    assertEquals(expected, new Range(range).contains(Version.parse(version)));
  }

  @Test
  void findsTheNewestMatch() {
    List<Version> versions =
        Arrays.asList(Version.parse("1.2.0"), Version.parse("1.4.1"), Version.parse("2.0.0"));
    assertEquals("1.4.1", new Range("^1.0.0").newest(versions).get().toString());
  }
}
