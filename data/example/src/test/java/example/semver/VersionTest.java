package example.semver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VersionTest {
  @Test
  void printsWhatItParsedWithoutTheBuild() {
    assertEquals("1.20.3-rc.1", Version.parse("v1.20.3-rc.1+build7").toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1.2", "1.02.3", "1.2.3-", "1.2.3 "})
  void rejects(String text) {
    assertThrows(IllegalArgumentException.class, () -> Version.parse(text));
  }

  @Test
  void ordersPreReleasesBeforeTheirRelease() {
    String[] ascending = {"1.0.0-alpha", "1.0.0-alpha.1", "1.0.0-alpha.beta", "1.0.0-beta.2",
        "1.0.0-beta.11", "1.0.0", "1.0.1", "1.1.0", "2.0.0"};
    for (int i = 1; i < ascending.length; i++) {
      assertTrue(Version.parse(ascending[i - 1]).compareTo(Version.parse(ascending[i])) < 0);
    }
  }
}
