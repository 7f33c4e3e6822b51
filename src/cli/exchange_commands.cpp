// The commands that set results beside others: compare, export and import.

#include "cli/commands.hpp"
#include "cli/settings_reader.hpp"
#include "cli/table.hpp"
#include "exchange/compare.hpp"
#include "store/reader.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

/// An operand of `compare`: FILE, FILE:RUN, or RUN or run:RUN for a run of --db.
class ComparedRuns {
 public:
  ComparedRuns(const std::string& operand, const Arguments& arguments) {
    const std::size_t colon = operand.rfind(':');
    const auto run =
        fs::is_regular_file(operand) ? std::nullopt : parse_integer(operand.substr(colon + 1));
    fs::path file = run ? operand.substr(0, colon) : operand;
    if (run && (colon == std::string::npos || file == "run")) {
      file = read_database(arguments);
    } else if (!fs::exists(file)) {
      throw usage_error("there is no database {}. compare takes FILE, FILE:RUN or a run of --db.",
                        file.string());
    }
    database_.emplace(file, Database::Access::read);
    if (run) {
      require_run(*database_, *run);
      runs_.push_back(*run);
    }
  }

  [[nodiscard]] Side side() const { return {*database_, runs_}; }

 private:
  std::optional<Database> database_;
  std::vector<std::int64_t> runs_;
};

}  // namespace

ExitCode run_compare(Arguments& arguments) {
  const Format format = read_format(arguments);
  const ComparedRuns a(arguments.operands()[0], arguments);
  const ComparedRuns b(arguments.operands()[1], arguments);
  const Comparison found = compare(a.side(), b.side());
  if (found.verdicts.empty()) {
    throw usage_error("neither side has a variant to compare. 'mutascape status' lists the runs.");
  }
  TablePrinter table({"a", "b", "rows"}, format);
  for (const auto& [verdicts, rows] : found.verdicts) {
    table.add({verdicts.first, verdicts.second, rows});
  }
  table.finish();
  const std::string summary =
      found.different() == 0
          ? fmt::format("A and B have the same {}.", counted(found.same, "row"))
          : fmt::format(
                "A and B DIFFER. Rows: {} the same, {} with another verdict, {} with the same "
                "verdict but other details, {} only in A, {} only in B.\n  {}",
                grouped(found.same), grouped(found.other_verdict), grouped(found.other_details),
                grouped(found.only_first), grouped(found.only_second),
                join(found.examples, "\n  "));
  if (format == Format::table) {
    print("\n" + summary + "\n");
  } else {
    log::info(summary);
  }
  return found.different() == 0 ? exit_done : exit_difference;
}

}  // namespace mutascape
