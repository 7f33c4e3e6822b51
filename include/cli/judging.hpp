#pragma once

#include "cli/table.hpp"
#include "study/prepare.hpp"
#include "study/scheduler.hpp"

/// What the commands that judge patches share.
namespace mutascape {

/// So that a wrong --db shows before a long build.
void check_before_the_build(const fs::path& file);

/// Calls `work` with the database or, if `staged`, with a copy in the scratch space.
void with_database(const fs::path& file, bool staged,
                   const std::function<void(const Database&)>& work);

/// judge_run, with its start and its end told on stderr. If it is interrupted, it prints the rates
/// so far, given a format.
void judge_and_tell(const Source& source, const Study& study, const Settings& settings,
                    RunWriter& writer, std::optional<Format> format);

/// Judges the design's patches, and gives the run's id. With no format, it prints nothing.
std::int64_t judge_into(const Database& database, const Study& study, Settings settings,
                        const std::string& command, std::optional<Format> format);

void print_rates(const Database& database, std::int64_t run, Format format);

}  // namespace mutascape
