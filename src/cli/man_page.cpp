#include "cli/commands.hpp"
#include "cli/manual.hpp"
#include "util/version.hpp"

namespace mutascape {
namespace {

constexpr const char* opening = R"(.SH NAME
mutascape \- edit Java methods, and find out how often they still compile and pass their tests
.SH SYNOPSIS
.B mutascape
.I COMMAND
.RI [ OPTIONS ]
.br
.B mutascape \-\-version
.SH DESCRIPTION
.B mutascape
copies, deletes, replaces and swaps lines or statements in the methods of a Maven, Gradle or plain
Java project, and logs in an SQLite database whether each variant compiles and passes its tests.
The project is only read.
Results go to standard output, and messages to standard error.
Options cannot be abbreviated.
)";

constexpr const char* last_sections = R"(.SH EXIT STATUS
0 if done;
1 if a check found a difference, or a merged run is incomplete;
2 for wrong usage or input;
3 if the project does not build or has no usable test;
4 if a check was inconclusive;
70 for a bug in mutascape;
128 + N if stopped by signal N.
.SH ENVIRONMENT
.TP
.B JAVA_HOME
The JDK, unless \fB\-\-java\-home\fR names one.
.TP
.B MUTASCAPE_CACHE
Where builds and profiles are kept [~/.cache/mutascape].
.TP
.B MUTASCAPE_CACHE_MB
How many megabytes of them are kept [5000].
.SH FILES
.TP
.I mutascape.conf
In the project: options as 'name = value' lines.
.TP
.I mutascape.db
In the current folder: the results.
.SH SEE ALSO
The manual in
.IR share/doc/mutascape ,
.BR sbatch (1),
.BR sqlite3 (1)
)";

std::string roff(std::string_view text) {
  const std::string escaped = replace_all(replace_all(std::string(text), "\\", "\\e"), "-", "\\-");
  return (text.starts_with('.') ? "\\&" : "") + replace_all(escaped, "'", "\\(aq");
}

}  // namespace

std::string man_page() {
  std::string page = fmt::format(
      ".TH MUTASCAPE 1 \"\" \"mutascape {}\"\n.nh\n.ad l\n{}.SH COMMANDS\n", version(), opening);
  for (const CommandSpec& command : commands()) {
    page += fmt::format(
        ".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n.IP\nOptions: {}.\n.IP\nExample: \\fB{}\\fR\n",
        command.name, command.operand, roff(command.summary),
        roff("--" + join(options_of(command), ", --")), roff(command.example));
  }
  page += ".SH OPTIONS\nDefaults are in brackets.\n";
  for (const Option& option : all_options()) {
    page +=
        fmt::format(".TP\n\\fB\\-\\-{}\\fR \\fI{}\\fR\n{}.{}\n", roff(option.name),
                    roff(option.value), roff(option.help), option.repeatable ? " Repeatable." : "");
  }
  return page + last_sections;
}

}  // namespace mutascape
