package mutascape.refactor.differ;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import mutascape.refactor.differ.Runner.Difference;
import mutascape.shared.wire.Message;

/**
 * Runs several patches of one program on the same generated sequences, to tell which behave alike
 * and how much each changes. They must differ from the program only inside methods.
 */
final class Contrast {
  private static final int MOST_SEQUENCES = 500;
  private static final int MOST_DRAWS = 5_000;
  private static final int SEQUENCES_IN_A_WORLD = 50;
  /** A last resort, for drawing and for each patch. */
  private static final long MOST_NANOSECONDS = 5_000_000_000L;

  private final Runner runner;
  private final Random random;
  private final List<List<Step>> sequences = new ArrayList<>();
  /** What the program did on each. */
  private final List<List<Outcome>> expected = new ArrayList<>();

  /** The runner's program must have been mapped to every patch, which marks what they change. */
  Contrast(Runner runner, long seed) {
    this.runner = runner;
    random = new Random(seed);
    draw();
    expected.addAll(runAll(runner.catalogue.mapping.before));
    List<List<Outcome>> again = runAll(runner.catalogue.mapping.before);
    sequences.subList(Math.min(expected.size(), again.size()), sequences.size()).clear();
    for (int i = sequences.size() - 1; i >= 0; i--) {
      if (digest(expected.get(i)) != digest(again.get(i))) { // it varies by itself
        sequences.remove(i);
        expected.remove(i);
      }
    }
  }

  /** Counts only sequences on which the program was not failing where the two part. */
  Message describe(Version patch) {
    List<List<Outcome>> seen = runAll(patch);
    long behaviour = 0;
    boolean differs = false;
    int unrelated = 0; // they get only to what other patches change
    int changed = 0;
    int broken = sequences.size() - seen.size();
    for (int i = 0; i < seen.size(); i++) {
      behaviour = 31 * behaviour + digest(seen.get(i));
      boolean differsHere = digest(seen.get(i)) != digest(expected.get(i));
      differs |= differsHere;
      unrelated += differsHere || entersAChange(seen.get(i)) ? 0 : 1;
      Difference difference = runner.compare(sequences.get(i), expected.get(i), seen.get(i));
      if (difference != null && difference.on(0).end == Outcome.End.RETURNED) {
        changed++;
        broken += difference.on(1).end == Outcome.End.RETURNED ? 0 : 1;
      }
    }
    return new Message()
        .with("behaviour", differs ? Long.toHexString(behaviour) : "")
        .with("inputs", sequences.size() - unrelated)
        .with("changed", changed)
        .with("broken", broken);
  }

  /** Keeps the sequences that get to a changed method. */
  private void draw() {
    Catalogue catalogue = runner.catalogue;
    Set<String> changedClasses = new TreeSet<>();
    for (Version.Body body : catalogue.mapping.before.bodies.values()) {
      if (body.change >= 0) {
        changedClasses.add(body.owner);
      }
    }
    List<Call> targets = new ArrayList<>(catalogue.targets);
    targets.sort(Comparator.comparing(
        call -> !changedClasses.contains(call.members[0].getDeclaringClass().getName())));
    List<Call> promising = new ArrayList<>();
    Generator generator = new Generator(catalogue, random);
    World world = runner.fresh(0);
    long start = System.nanoTime();
    for (int i = 0; i < MOST_DRAWS && !targets.isEmpty() && sequences.size() < MOST_SEQUENCES
         && System.nanoTime() - start < MOST_NANOSECONDS;
         i++) {
      boolean explores = promising.isEmpty() || i % 4 == 0;
      Call target = explores ? targets.get(i / 4 % targets.size())
                             : promising.get(random.nextInt(promising.size()));
      List<Step> steps = generator.around(target, i % 2); // modest values, as tests have
      List<Outcome> outcomes = runner.run(world, steps, 0);
      if (outcomes.stream().anyMatch(it -> it.end == Outcome.End.HUNG)) {
        targets.remove(target);
        promising.remove(target);
      } else if (entersAChange(outcomes)) {
        sequences.add(steps);
        if (!promising.contains(target)) {
          promising.add(target);
        }
      }
    }
  }

  /** It stops early if the version is very slow. */
  private List<List<Outcome>> runAll(Version version) {
    List<List<Outcome>> all = new ArrayList<>();
    World world = null;
    long start = System.nanoTime();
    for (int i = 0; i < sequences.size() && System.nanoTime() - start < MOST_NANOSECONDS; i++) {
      world = i % SEQUENCES_IN_A_WORLD == 0 ? version.fresh() : world;
      all.add(runner.run(world, sequences.get(i), 0));
    }
    return all;
  }

  private static boolean entersAChange(List<Outcome> outcomes) {
    return outcomes.stream().anyMatch(it -> !it.entered.isEmpty());
  }

  private static long digest(List<Outcome> outcomes) {
    long digest = 0;
    for (Outcome outcome : outcomes) {
      digest = 1_000_003 * digest + outcome.end.ordinal();
      digest = 1_000_003 * digest + (outcome.isFinished() ? outcome.seen.hashCode() : 0);
    }
    return digest;
  }
}
