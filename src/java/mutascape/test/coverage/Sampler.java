package mutascape.test.coverage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;

/** Finds hot methods with Java Flight Recorder. */
public final class Sampler {
  private final Recording recording = new Recording();

  /** Starts sampling. */
  public Sampler() {
    recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(1));
    recording.start();
  }

  /** Counts each sample for the topmost frame in one of `classes`, as `pkg/Class.name(I)V`. */
  public Map<String, Integer> finish(Set<String> classes) throws IOException {
    recording.stop();
    Path file = Files.createTempFile("samples", ".jfr");
    recording.dump(file);
    Map<String, Integer> counts = new HashMap<>();
    for (RecordedEvent event : RecordingFile.readAllEvents(file)) {
      if (event.getStackTrace() == null) {
        continue;
      }
      for (RecordedFrame frame : event.getStackTrace().getFrames()) {
        RecordedMethod method = frame.getMethod();
        String owner = method.getType().getName().replace('.', '/');
        if (classes.contains(owner)) {
          counts.merge(owner + "." + method.getName() + method.getDescriptor(), 1, Integer::sum);
          break;
        }
      }
    }
    return counts;
  }
}
