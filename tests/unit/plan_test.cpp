#include "sample/plan.hpp"

#include <set>

#include <gmock/gmock.h>

#include "edit/apply.hpp"
#include "edit/diff.hpp"
#include "util/process.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

constexpr const char* source = R"(class A {
  int f(int x) {
    if (x > 0) {
      x--;
    }
    return x;
  }
  void g() { run(() -> f(1)); }
})";

Plan plan_with(Design design) {
  const auto file = std::make_shared<const JavaFile>(parse_java("my A.java", source));
  design.levels = {Level::line, Level::statement};
  design.operators = papers_operators();
  return {design, {{file, file->methods.data()}, {file, &file->methods[1]}}};
}

std::string text_of(const Plan& plan, const Draw& draw) {
  return format_edits(*plan.sites()[0].file, draw.patch);
}

TEST(Plan, SpacesHaveTheSizesOfTheFormulas) {
  const Plan plan = plan_with({});
  EXPECT_EQ(EditSpace(plan.sites()[0], Level::line).size(), 6 + 2 * 9 * 6 + 6 * 6);
  EXPECT_EQ(EditSpace(plan.sites()[0], Level::statement).size(), 5 + 8 * 5 + 8 * 5 + 5 * 5);
}

TEST(Plan, AnEnumerationHasEveryEditOnceAndASampleHasNoOther) {
  const Plan all = plan_with({.enumerates = true});
  const Plan random = plan_with({.seed = 5, .patches = 20'000});
  for (const Level level : {Level::line, Level::statement}) {
    std::set<std::string> enumerated;
    std::set<std::string> sampled;
    for (std::int64_t index = 1; index <= all.draws(level); ++index) {
      EXPECT_TRUE(enumerated.insert(text_of(all, all.draw(level, index))).second);
    }
    for (std::int64_t index = 1; index <= random.draws(level); ++index) {
      sampled.insert(text_of(random, random.draw(level, index)));
    }
    EXPECT_EQ(sampled, enumerated);
  }
}

TEST(Plan, TheMappingFromSeedToPatchIsFrozen) {
  const Plan plan = plan_with({.max_edits = 3, .seed = 123});
  EXPECT_EQ(text_of(plan, plan.draw(Level::line, 1)),
            "line swap 8 with 8 | line copy 5 after 8 | line delete 8");
  EXPECT_EQ(text_of(plan, plan.draw(Level::statement, 1'000'000)),
            "statement replace 8:14-8:29 with 6:5-6:13 | statement swap 8:24-8:27 with 8:12-8:31 | "
            "statement replace 8:14-8:29 with 2:16-7:3");
}

TEST(Plan, ALongerPatchExtendsTheShorterOne) {
  const Plan two = plan_with({.max_edits = 2, .seed = 9});
  const Plan five = plan_with({.max_edits = 5, .seed = 9});
  for (int index = 1; index <= 200; ++index) {
    EXPECT_THAT(text_of(five, five.draw(Level::statement, index)),
                testing::StartsWith(text_of(two, two.draw(Level::statement, index))));
  }
}

TEST(Plan, ShardsAreEvenAndKeepAMethodsDrawsTogether) {
  const Plan two = plan_with({});
  std::vector<Site> sites(400, two.sites()[0]);
  sites.resize(800, two.sites()[1]);
  for (const bool enumerates : {false, true}) {
    Design design = two.design();
    design.enumerates = enumerates;
    design.patches = 20'000;
    const std::int64_t rows = Plan(design, sites).rows();
    design.shards = 8;
    std::set<std::pair<int, int>> methods_in_shards;
    std::int64_t dealt = 0;
    for (design.shard = 1; design.shard <= design.shards; ++design.shard) {
      const Plan plan(design, sites);
      EXPECT_NEAR(plan.rows(), rows / 8.0, rows / 160.0);
      for (const Level level : design.levels) {
        for (std::int64_t index = 1; index <= plan.draws(level); ++index) {
          if (const Draw draw = plan.draw(level, index); plan.is_ours(draw)) {
            methods_in_shards.emplace(draw.method, design.shard);
            ++dealt;
          }
        }
      }
    }
    EXPECT_EQ(dealt, rows);
    EXPECT_LT(methods_in_shards.size(), 1.2 * std::ssize(sites));
  }
}

TEST(Plan, EveryPatchSurvivesItsTextAndItsDiff) {
  const Plan plan = plan_with({.max_edits = 4, .seed = 1});
  const fs::path folder = Scratch::new_folder();
  for (int index = 1; index <= 150; ++index) {
    const Draw draw = plan.draw(index % 2 == 0 ? Level::line : Level::statement, index);
    const auto& [file, method, rewrites] = plan.sites()[draw.method];
    EXPECT_EQ(parse_edits(*file, *method, text_of(plan, draw)), draw.patch);
    const std::string edited =
        edited_file(*file, *method, apply_patch(*file, *method, draw.patch).region);
    write_file(folder / file->path, source);
    write_file(folder / "diff", unified_diff(file->path, source, edited));
    ASSERT_EQ(run({{find_program("patch"), "-p1", "-F0", "-i", "diff"}, folder}).status, 0);
    EXPECT_EQ(read_file(folder / file->path), edited);
  }
}

}  // namespace
}  // namespace mutascape
