#pragma once

#include "cli/table.hpp"
#include "study/prepare.hpp"

/// What the commands that judge patches share.
namespace mutascape {

/// So that a wrong --db shows before a long build.
void check_before_the_build(const fs::path& file);

/// Calls `work` with the database or, if `staged`, with a copy in the scratch space.
void with_database(const fs::path& file, bool staged,
                   const std::function<void(const Database&)>& work);

/// Tells on stderr of a run's start and of its end, around `work`.
void narrate(const Database& database, const RunWriter& writer, const Study& study,
             const Settings& settings, const std::function<void()>& work);

/// Judges the design's patches, and gives the run's id. With no format, it prints nothing.
std::int64_t judge_into(const Database& database, const Study& study, Settings settings,
                        const std::string& command, std::optional<Format> format);

Query rates_of(const Database& database, const std::vector<std::int64_t>& runs);
void print_rates(const Database& database, std::int64_t run, Format format);

}  // namespace mutascape
