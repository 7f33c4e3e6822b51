#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/settings_reader.hpp"
#include "cli/table.hpp"
#include "report/report.hpp"
#include "util/log.hpp"

namespace mutascape {

ExitCode run_report(Arguments& arguments) {
  const std::string format = arguments.choice("format", {"text", "table", "json", "html"});
  const Database database(read_database(arguments), Database::Access::read);
  const Results results(database, read_runs(database, arguments));
  if (results.datasets.empty() && results.searches.empty()) {
    throw usage_error("{} has no run to report on. Make one with 'mutascape sample'.",
                      database.file().string());
  }
  const bool as_file = arguments.has("html");
  const bool plain = format == "text" || format == "table";
  const Report report = analyse(results, plain && !as_file ? Diffs::without : Diffs::with);
  if (!as_file || arguments.has("format")) {
    print(plain              ? as_text(report)
          : format == "json" ? as_json(report)
                             : as_html(report, title_of(results)));
  }
  if (as_file) {
    print_to(arguments.text("html"), {".html", ".htm"},
             [&] { print(as_html(report, title_of(results))); });
    log::info("Wrote " + arguments.text("html"));
  }
  return exit_done;
}

}  // namespace mutascape
