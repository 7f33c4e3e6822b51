// The commands that set results beside others: compare, export and import.

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/settings_reader.hpp"
#include "cli/table.hpp"
#include "exchange/compare.hpp"
#include "exchange/export.hpp"
#include "exchange/import.hpp"
#include "store/reader.hpp"
#include "util/draft.hpp"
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

/// Into an empty folder, since older diffs would pass for these.
void export_diffs(const Database& database, VariantRows variants, const fs::path& folder) {
  if (folder == "-" || folder.empty()) {
    throw usage_error("--format diffs writes a folder. Name it with --output.");
  }
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw usage_error("{} exists and is no empty folder. Name a new one.", folder.string());
  }
  const Draft draft(folder);
  const std::int64_t count = write_diffs(database, std::move(variants), draft.path());
  draft.publish();
  log::info(fmt::format("Wrote {} to {}, one for each variant that is known to change its file",
                        counted(count, "diff"), folder.string()));
}

void print_export(const Database& database, const std::string& format,
                  const std::string& condition) {
  if (format == "gin-profiler") {
    write_gin_profiler(database, chosen_methods(database, condition), print);
  } else if (format == "gin-sampler") {
    const bool keeps_samples = has_unique_samples(VariantRows::chosen(database, condition));
    write_gin_sampler(database, VariantRows::chosen(database, condition), keeps_samples, print);
  } else {
    const Format json = format == "json" ? Format::json : Format::json_lines;
    print_query(chosen_variants(database, condition), format == "csv" ? Format::csv : json);
  }
}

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

ExitCode run_export(Arguments& arguments) {
  const std::string format =
      arguments.choice("format", {"csv", "jsonl", "json", "diffs", "gin-sampler", "gin-profiler"});
  const Database database(read_database(arguments), Database::Access::read);
  database.restrict_to(read_runs(database, arguments));
  const Transaction reading(database, Transaction::Kind::reading);
  const std::string condition = arguments.text("where");
  const fs::path output = arguments.text("output", "-");
  if (format == "diffs") {
    export_diffs(database, VariantRows::chosen(database, condition), output);
    return exit_done;
  }
  const Strings endings =
      format.starts_with("json") ? Strings{"." + format, ".json", ".jsonl"} : Strings{".csv"};
  print_to(output, endings, [&] { print_export(database, format, condition); });
  return exit_done;
}

ExitCode run_import(Arguments& arguments) {
  TablePrinter table({"run", "subject", "design", "methods", "variants", "new", "file"},
                     read_format(arguments));
  const std::vector<ImportedRun> runs =
      read_gin_files({arguments.operands(), arguments.text("subject"), arguments.text("project"),
                      arguments.text("encoding", "UTF-8")});
  const Database database(read_database(arguments), Database::Access::create);
  Transaction importing(database, Transaction::Kind::writing);
  for (const ImportedRun& run : runs) {
    const auto [id, is_new] = store_import(database, run);
    table.add({id, run.subject, run.design, std::ssize(run.methods), std::ssize(run.variants),
               is_new ? "yes" : "no", run.origin});
  }
  importing.commit();
  table.finish();
  return exit_done;
}

}  // namespace mutascape
