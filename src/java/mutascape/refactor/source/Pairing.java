package mutascape.refactor.source;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;

/** Finds which thing of one version has become which of another. */
public final class Pairing {
  private Pairing() {}

  /** Twice what two bags have in common, over their sizes. 1 if both are empty. */
  public static double dice(Collection<String> a, Collection<String> b) {
    Map<String, Integer> left = new HashMap<>();
    a.forEach(word -> left.merge(word, 1, Integer::sum));
    int common = 0;
    for (String word : b) {
      common += left.merge(word, -1, Integer::sum) >= 0 ? 1 : 0;
    }
    return a.isEmpty() && b.isEmpty() ? 1 : 2.0 * common / (a.size() + b.size());
  }

  /**
   * Pairs those that score at least {@code least}, best first and else in their order, and takes
   * them out of both collections.
   */
  public static <A, B> Map<A, B> take(
      Collection<A> olds, Collection<B> news, double least, ToDoubleBiFunction<A, B> score) {
    List<Candidate<A, B>> candidates = new ArrayList<>();
    for (A a : olds) {
      for (B b : news) {
        double value = score.applyAsDouble(a, b);
        if (value >= least) {
          candidates.add(new Candidate<>(a, b, value));
        }
      }
    }
    candidates.sort((x, y) -> Double.compare(y.score, x.score));
    Map<A, B> pairs = new LinkedHashMap<>();
    Set<B> taken = new HashSet<>();
    for (Candidate<A, B> candidate : candidates) {
      if (!pairs.containsKey(candidate.a) && taken.add(candidate.b)) {
        pairs.put(candidate.a, candidate.b);
      }
    }
    olds.removeAll(pairs.keySet());
    news.removeAll(taken);
    return pairs;
  }

  private static final class Candidate<A, B> {
    final A a;
    final B b;
    final double score;

    Candidate(A a, B b, double score) {
      this.a = a;
      this.b = b;
      this.score = score;
    }
  }
}
