#include "refactor/sheet.hpp"

#include <algorithm>

#include "util/csv.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"

namespace mutascape {

std::string plain_word(std::string_view text) {
  return join(split(replace_all(lower(text), "\u00a0", " "), " _-"), "-");
}

std::vector<SheetRow> read_sheet(const fs::path& file, const Strings& needed) {
  const std::string text = decode_saved(read_file(file), file.native());
  for (const char delimiter : {',', ';', '\t', '|'}) {
    std::vector<CsvRow> rows;
    try {
      rows = parse_csv(text, delimiter, file.native());
    } catch (const UserError&) {
      if (text.substr(0, text.find('\n')).find(delimiter) != std::string::npos) {
        throw;
      }
    }
    Strings header;
    std::vector<SheetRow> sheet;
    for (const CsvRow& row : rows) {
      Strings words;
      std::ranges::transform(row.fields, std::back_inserter(words), plain_word);
      if (std::ranges::all_of(needed, [&](auto& heading) { return contains(words, heading); })) {
        header = words;
      } else if (!header.empty() && !row.fields[0].starts_with('#')) {
        SheetRow& added =
            sheet.emplace_back(SheetRow{fmt::format("{}:{}", file.string(), row.line)});
        for (std::size_t i = 0; i < std::min(header.size(), row.fields.size()); ++i) {
          added.cells.emplace(header[i], trim(replace_all(row.fields[i], "\u00a0", " ")));
        }
      }
    }
    if (!header.empty()) {
      return sheet;
    }
  }
  throw usage_error("{} needs a header row with the columns {}.", file.string(),
                    join(needed, ", "));
}

}  // namespace mutascape
