package mutascape.test.console;

import java.util.List;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Every engine but Vintage, whose tests {@link JUnit4Session} runs. */
final class PlatformSession {
  private PlatformSession() {}

  static void run(List<Class<?>> classes) {
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    request.filters(EngineFilter.excludeEngines("junit-vintage"));
    for (Class<?> type : classes) {
      request.selectors(DiscoverySelectors.selectClass(type));
    }
    LauncherFactory.create().execute(request.build());
  }
}
