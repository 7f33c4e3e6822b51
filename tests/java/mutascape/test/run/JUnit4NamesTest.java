package mutascape.test.run;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class JUnit4NamesTest {
  @Test
  public void allCasesOfATestHaveOneKey() {
    for (String name : new String[] {"", "[2: a(b)]", " {seed=[2F:3A]}", " {#1 seed=[2F]}"}) {
      assertEquals("p.SumTest#adds", JUnit4Names.key("adds" + name + "(p.SumTest)"));
      assertEquals(name, JUnit4Names.caseName("adds" + name + "(p.SumTest)"));
    }
  }
}
