// Careless refactorings and random edits of a real library, of which the mirror must keep no harm.
// MUTASCAPE_MIRROR_ROUNDS asks for more seeds.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <random>
#include <regex>

#include "edit/apply.hpp"
#include "refactor/mirroring.hpp"
#include "sample/plan.hpp"
#include "support/fixture.hpp"
#include "util/scratch.hpp"

namespace mutascape::test {
namespace {

/// Rewrites by text alone, with no thought for scopes, types or order.
class Vandal {
 public:
  explicit Vandal(unsigned seed) : random_(seed) {}

  std::string rewrite(std::string text, int refactorings) {
    for (int tries = 0; refactorings > 0 && tries < 200; ++tries) {
      const JavaFile file = parse_java("F.java", text);
      if (file.methods.empty()) {
        break;
      }
      const std::string changed = refactor(file, pick(file.methods));
      refactorings -= changed.empty() ? 0 : 1;
      text = changed.empty() ? text : changed;
    }
    return edit(text);
  }

 private:
  template <typename List>
  const typename List::value_type& pick(const List& list) {
    return list[random_() % list.size()];
  }

  /// The groups of one of the matches, or none.
  Strings any(const std::string& text, const char* pattern) {
    const std::regex regex(pattern);
    const std::vector<std::smatch> all(std::sregex_iterator(text.begin(), text.end(), regex), {});
    const std::smatch& one = all.empty() ? std::smatch() : pick(all);
    return {one.begin(), one.end()};
  }

  /// It spares methods, since the tests that call the public ones are hidden from the mirror.
  static std::string replace_word(const std::string& text, const std::string& word,
                                  const std::string& by) {
    return std::regex_replace(text, std::regex("\\b" + word + R"(\b(?!\())"),
                              replace_all(by, "$", "$$"));
  }

  /// Empty if the drawn kind does not fit the method.
  std::string refactor(const JavaFile& file, const Method& method) {
    const std::string code(method.span.in(file.text));
    const std::string name = "made" + std::to_string(random_() % 100'000);
    const auto with = [&](const std::string& by) {
      return std::string(file.text).replace(method.span.begin, code.size(), by);
    };
    if (method.statements.size() < 2 || method.is_constructor()) {
      return "";
    }
    const Statement& drawn =
        file.statements[method.statements.begin + random_() % method.statements.size()];
    const std::string statement(drawn.span.in(file.text));
    const auto instead = [&](const std::string& by) {
      return std::string(code).replace(drawn.span.begin - method.span.begin, statement.size(), by);
    };
    Strings found;
    switch (random_() % 8) {
      case 0:  // a parameter or local, perhaps to a name that is taken
        found = any(code, R"(final \S+ (\w+))");
        return found.empty()
                   ? ""
                   : with(replace_word(
                         code, found[1],
                         random_() % 2 == 0
                             ? name
                             : any(file.text, R"((?:private [^(;=]*|class) (\w+)[ ;])").at(1)));
      case 1:
        found = any(file.text, R"(private [^(;=]* (\w+)(;| =))");
        return found.empty() ? "" : replace_word(file.text, found[1], name);
      case 2:
        return code.starts_with("private") &&
                       std::ranges::count(file.methods, method.name, &Method::name) == 1
                   ? std::regex_replace(file.text, std::regex("\\b" + method.name + "\\("),
                                        name + "(")
                   : "";
      case 3:
        found = any(statement, R"(\b[a-z]\w*\.\w+\(\w*\))");
        return found.empty() || drawn.slot != Slot::list
                   ? ""
                   : with(instead("var " + name + " = " + found[0] + ";\n" +
                                  replace_all(statement, found[0], name)));
      case 4:
        found = any(code, R"((?:final )?[\w<>]+ (\w+) = ([^;]+);\n)");
        return found.empty()
                   ? ""
                   : with(replace_word(replace_all(code, found[0], "\n"), found[1], found[2]));
      case 5:
        return drawn.slot != Slot::list ? ""
                                        : with(instead(name + "();") + "\nprivate void " + name +
                                               "() {\n" + statement + "\n}");
      case 6:
        found = any(std::string(method.body.in(file.text)), R"(^\{\s*return ([^;]+);\s*\}$)");
        return found.empty() || !method.parameter_types.empty()
                   ? ""
                   : std::regex_replace(file.text,
                                        std::regex("([(=!&|] ?|return )" + method.name + "\\(\\)"),
                                        "$01" + found[1]);
      default:
        return code.starts_with("private") ? with("") + "\nclass M" + name + " {\n" + code + "\n}\n"
                                           : "";
    }
  }

  /// With a patch of our own sampler.
  std::string edit(const std::string& text) {
    const auto file = std::make_shared<const JavaFile>(parse_java("F.java", text));
    std::vector<Site> sites;
    for (const Method& method : file->methods) {
      sites.push_back({file, &method});
    }
    const Plan plan({.levels = {Level::statement},
                     .operators = papers_operators(),
                     .max_edits = 3,
                     .seed = static_cast<std::int64_t>(random_()),
                     .patches = 1},
                    sites);
    if (plan.draws(Level::statement) == 0) {
      return text;
    }
    const Draw draw = plan.draw(Level::statement, 1);
    const Method& method = *plan.sites()[draw.method].method;
    return edited_file(*file, method, apply_patch(*file, method, draw.patch).region);
  }

  std::mt19937 random_;
};

fs::path unpacked(const std::string& classifier) {
  fs::path folder = Scratch::new_folder();
  EXPECT_EQ(
      run({{find_jdk({}).tool("jar"), "xf", jar("commons-cli:commons-cli:1.5.0:jar:" + classifier)},
           folder})
          .status,
      0);
  return folder;
}

/// Compiles the files and the tests with javac, and runs the tests. Gives all that was printed.
std::string test_output(const SourceTexts& files, const fs::path& tests) {
  const fs::path folder = Scratch::new_folder();
  write_sources(files, folder);
  const std::string class_path = join(junit4(), ":") + ":.:" + tests.native();
  Strings javac{find_jdk({}).tool("javac"),
                "-J-XX:TieredStopAtLevel=1",
                "-nowarn",
                "-encoding",
                "UTF-8",
                "-d",
                ".",
                "-cp",
                class_path};
  Strings java{find_jdk({}).tool("java"), "-XX:TieredStopAtLevel=1", "-cp", class_path,
               "org.junit.runner.JUnitCore"};
  for (const auto& file : files) {
    javac.push_back(file.first);
  }
  for (const fs::path& file : files_under(tests, "Test.java")) {
    const std::string text = read_file(tests / file);
    // Those that compare URLs look up their hosts.
    if (text.find("URL") == std::string::npos && text.find("abstract class") == std::string::npos) {
      javac.push_back(tests / file);
      java.push_back(replace_all(file.parent_path() / file.stem(), "/", "."));
    }
  }
  const Exit compiled = run({javac, folder});
  return compiled.status != 0 ? compiled.output : run({java, folder}).output;
}

TEST(RefactorMirror, NeverBreaksARealLibrary) {
  Program library = read_program(unpacked("sources"));
  library.root.clear();
  const fs::path tests = unpacked("test-sources");
  Strings large;
  for (const auto& [path, text] : library.files) {
    append(large, Strings(text.size() > 9000 ? 1 : 0, path));
  }
  Checker checker({});
  const char* rounds = std::getenv("MUTASCAPE_MIRROR_ROUNDS");
  for (unsigned seed = 1; seed <= (rounds == nullptr ? 1 : std::stoul(rounds)); ++seed) {
    Vandal vandal(seed);
    SourceTexts rewrite;
    for (unsigned i = 0; i < 3; ++i) {
      const std::string& path = large[(3 * seed + i) % large.size()];
      rewrite[path] = vandal.rewrite(library.files.at(path), 7);
    }
    // The mirror gets neither the tests nor its execution gate, so they judge it from outside.
    const Mirrored result =
        mirror_rewrite(checker, library, {.rewrite = rewrite, .execute = false});
    const auto applied = std::count_if(result.steps.begin(), result.steps.end(),
                                       [](auto& it) { return it.is_applied(); });
    std::cout << "seed " << seed << ": " << applied << " of " << result.steps.size()
              << " applied\n";
    EXPECT_GE(applied, 5) << "seed " << seed;
    EXPECT_THAT(test_output(result.files, tests), testing::ContainsRegex("OK \\([0-9]{3} tests\\)"))
        << "seed " << seed;
  }
}

}  // namespace
}  // namespace mutascape::test
