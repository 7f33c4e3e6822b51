#include "refactor/suggestion_scores.hpp"

#include <algorithm>
#include <cmath>
#include <regex>
#include <set>

#include "refactor/sheet.hpp"
#include "refactor/suggest.hpp"
#include "refactor/tree.hpp"
#include "util/encoding.hpp"
#include "util/progress.hpp"

namespace mutascape {
namespace {

/// The paper on suggestions counts an extraction as the same from this overlap on.
constexpr double least_dice_for_hit = 0.5;

/// Who made a suggestion: the model, and the prompt level.
using Author = std::pair<std::string, std::string>;

struct Suggested {
  std::string owner;
  ModelReply reply;
};

/// The best of one author's replies for one item.
struct Merit {
  bool hit = false;
  bool acted = false;
  bool buggy = false;
  bool identical = false;
  double dice = no_number;
  double rating = no_number;

  [[nodiscard]] const char* answer() const {
    if (hit) {
      return "hit";
    }
    return acted ? "other" : "nothing";
  }
};

double dice_of(const Strings& a, const Strings& b) {
  const std::multiset<std::string> left(a.begin(), a.end());
  const std::multiset<std::string> right(b.begin(), b.end());
  Strings common;
  std::ranges::set_intersection(left, right, std::back_inserter(common));
  return ratio(2.0 * common.size(), a.size() + b.size());
}

/// The member, or else the class, that an entity is or is in.
std::string last_name_in(const std::string& entity) {
  const std::string path = entity.substr(0, entity.find_first_of("(:"));
  return path.substr(path.rfind('.') + 1);
}

/// People's ratings of one author's suggestion for one item.
struct Rated {
  Numbers ratings;
  /// Of its first row.
  std::string place;
};

using Ratings = std::map<std::pair<std::string, Author>, Rated>;

std::pair<std::string, Author> rating_key(const std::string& item, const Author& author) {
  return {lower(item), {lower(author.first), lower(author.second)}};
}

Ratings read_ratings(const fs::path& file) {
  Ratings ratings;
  if (file.empty()) {
    return ratings;
  }
  for (const SheetRow& row : read_sheet(file, {"name", "model", "level", "rating"})) {
    static const std::regex whole_rating("[0-4]([.,]0+)?");
    const std::string rating = row.cell("rating");
    if (!std::regex_match(rating, whole_rating)) {
      throw usage_error("{}: a rating is a whole number from 0 to 4, not '{}'.", row.place, rating);
    }
    const auto key = rating_key(row.cell("name"), {row.cell("model"), row.cell("level")});
    ratings.try_emplace(key, Rated{{}, row.place}).first->second.ratings.push_back(rating[0] - '0');
  }
  return ratings;
}

/// The median, or NaN.
double take_rating(Ratings& ratings, const std::string& item, const Author& author) {
  const auto rated = ratings.extract(rating_key(item, author));
  return rated ? median(rated.mapped().ratings) : no_number;
}

void add_recorded(const fs::path& folder, std::map<Author, std::vector<Suggested>>& replies) {
  for (const fs::path& file : files_under(folder)) {
    const std::string level =
        file.stem().extension().native().substr(file.stem().has_extension() ? 1 : 0);
    const Author author = contains(prompt_levels, level) ? Author(file.stem().stem(), level)
                                                         : Author(file.stem(), "recorded");
    if (contains(Strings{".txt", ".md", ".java"}, lower(file.extension().native()))) {
      replies[author].push_back(
          {"",
           {without_reasoning(decode_saved(read_file(folder / file), (folder / file).native()))}});
    }
  }
}

/// The models are told the type and, from `narrow` on, the place, as in the paper.
void add_live(Evaluation& evaluation, const Case& item, const MirrorStep& oracle,
              const std::string& level, std::map<Author, std::vector<Suggested>>& replies) {
  const Wish wish{
      level, {oracle.type}, level == "p3" ? oracle.entity : last_name_in(oracle.entity)};
  std::vector<Question> questions;
  Strings owners;
  const std::string outermost = oracle.entity.substr(0, oracle.entity.find('.'));
  for (const auto& [path, text] : item.before.files) {
    if (item.before.files.size() > 1 && fs::path(path).stem() != outermost) {
      continue;
    }
    for (const Prompt& prompt : suggestion_prompts(text, wish)) {
      for (const Model& model : evaluation.panel.voters) {
        questions.push_back({model, prompt.text, "suggest " + item.name + ": " + prompt.topic,
                             evaluation.client.options().temperature});
        owners.push_back(prompt.owner);
      }
    }
  }
  for (const Model& model : evaluation.panel.voters) {
    replies[{model.name, level}];  // no prompt at all is a miss
  }
  const std::vector<ModelReply> answers = evaluation.ask(questions);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    replies[{questions[i].model.name, level}].push_back({owners[i], answers[i]});
  }
}

void weigh(Evaluation& evaluation, const Case& item, const std::vector<MirrorStep>& oracle,
           const Suggested& suggested, Merit& merit) {
  const std::string code = suggested_code(suggested.reply);
  if (code.empty()) {
    return;
  }
  const Mirrored seen =
      mirror_case(evaluation.examiner, item, {{{"reply", code}}, {}, suggested.owner, true, false});
  for (const MirrorStep& due : oracle) {
    for (const MirrorStep& step : seen.steps) {
      const bool same_place =
          step.type == due.type && std::ranges::any_of(split(step.entity, "&"), [&](auto& it) {
            return contains(split(due.entity, "&"), it);
          });
      if (same_place && !due.parts.empty()) {
        merit.dice = std::fmax(merit.dice, dice_of(step.parts, due.parts));
      }
      merit.hit |= due.parts.empty() ? step.type == due.type && step.entity == due.entity
                                     : same_place && merit.dice >= least_dice_for_hit;
    }
  }
  merit.acted |= !seen.steps.empty() || !seen.rewritten.empty();
  Program whole{Language::java, split_types(code), {}, true};
  if (whole.files.empty() || !suggested.owner.empty() || item.before.files.size() > 1) {
    whole.files = seen.files;
    overlay(whole.files, seen.rewritten);
  }
  merit.identical |= same_tokens(whole.files, item.expected.value_or(item.after).files);
  merit.buggy |=
      seen.error.empty() && merit.acted && evaluation.examiner.check(item.before, whole).is_fault();
}

void add_rows(const Evaluation& evaluation,
              const std::map<Author, std::map<std::string, std::vector<Merit>>>& merits,
              Chapter& chapter) {
  Table& table = chapter.table("suggestions", "Suggestions against the developers' refactorings",
                               "A hit is the same type of refactoring of the same entity, with any "
                               "new name; an extracted method or class also needs a Dice "
                               "coefficient of 0.5. Only a reply for a program that compiles can "
                               "be found buggy. Rated well is a median of 3 or 4.",
                               {{"suggester"},
                                {"level"},
                                {"refactoring_type"},
                                {"items", Unit::count},
                                {"hits", Unit::count},
                                {"success_rate", Unit::rate},
                                {"mean_dice", Unit::number},
                                {"nothing_done", Unit::count},
                                {"buggy", Unit::count},
                                {"identical", Unit::count},
                                {"rated_well", Unit::share}});
  for (const auto& [author, by_type] : merits) {
    for (const auto& group : by_type) {
      const auto count = [&](auto condition) {
        return static_cast<double>(std::ranges::count_if(group.second, condition));
      };
      Numbers dice;
      for (const Merit& merit : group.second) {
        if (!std::isnan(merit.dice)) {
          dice.push_back(merit.dice);
        }
      }
      const auto items = static_cast<double>(group.second.size());
      table.add(evaluation.owner(),
                {author.first, author.second, group.first, items, count(&Merit::hit),
                 wilson({count(&Merit::hit), items}), mean(dice), items - count(&Merit::acted),
                 count(&Merit::buggy), count(&Merit::identical),
                 ratio(count([](auto& it) { return it.rating >= 3 && !it.buggy; }),
                       count([](auto& it) { return it.rating >= 0; }))});
    }
  }
  for (const TableRow& row : table.rows) {
    if (row.cells[2].text == "all") {
      chapter.plot({Plot::Shape::bars,
                    fmt::format("success rate: {}, {}", row.cells[0].text, row.cells[1].text),
                    &table,
                    "refactoring_type",
                    "success_rate",
                    "",
                    {{"suggester", row.cells[0].text}, {"level", row.cells[1].text}}});
    }
  }
}

/// The refactorings of the item's type that its developer made.
std::vector<MirrorStep> oracle_of(Evaluation& evaluation, const Case& item) {
  std::vector<MirrorStep> oracle =
      mirror_case(evaluation.examiner, item,
                  {item.expected.value_or(item.after).files, {}, "", true, false})
          .steps;
  std::erase_if(oracle, [&](const MirrorStep& step) {
    return type_named(step.type) == nullptr ||
           (!item.kind.empty() && type_named(item.kind) != type_named(step.type));
  });
  return oracle;
}

std::map<Author, std::vector<Suggested>> replies_for(Evaluation& evaluation,
                                                     const SuggestionTrial& trial, const Case& item,
                                                     const MirrorStep& due) {
  std::map<Author, std::vector<Suggested>> replies;
  if (!trial.replies.empty()) {
    add_recorded(trial.replies / item.name, replies);
  }
  for (const std::string& level : trial.levels) {
    add_live(evaluation, item, due, level, replies);
  }
  return replies;
}

}  // namespace

void score_suggestions(Evaluation& evaluation, const SuggestionTrial& trial, Report& report) {
  Chapter& chapter = report.chapter("suggest", "Suggesting refactorings");
  Ratings ratings = read_ratings(trial.ratings);
  std::map<Author, std::map<std::string, std::vector<Merit>>> merits;
  std::vector<ScoredAnswer> answers;
  std::size_t without_oracle = 0;
  Progress progress("items", 0, std::ssize(evaluation.cases));
  for (const Case& item : evaluation.cases) {
    progress.advance(1);
    if (item.before.language != Language::java || item.after.files.empty() ||
        (item.label && item.is_broken() && !item.expected)) {
      continue;
    }
    const std::vector<MirrorStep> oracle = oracle_of(evaluation, item);
    if (oracle.empty()) {
      ++without_oracle;
      continue;
    }
    for (const auto& [author, all] : replies_for(evaluation, trial, item, oracle[0])) {
      if (std::ranges::any_of(all, [](const Suggested& it) { return !it.reply.error.empty(); })) {
        continue;
      }
      Merit merit{.rating = take_rating(ratings, item.name, author)};
      for (const Suggested& suggested : all) {
        weigh(evaluation, item, oracle, suggested, merit);
      }
      merits[author][oracle[0].type].push_back(merit);
      merits[author]["all"].push_back(merit);
      answers.push_back({item.name, author.second, author.first, oracle[0].type, label_name(item),
                         0, std::nullopt, 1, merit.answer(), merit.hit, merit.hit && !merit.buggy,
                         all.empty() ? 0 : all[0].reply.request});
    }
  }
  evaluation.log.add(evaluation.name, answers);
  add_rows(evaluation, merits, chapter);
  if (!ratings.empty()) {
    const auto& [key, rated] = *ratings.begin();
    chapter.note(fmt::format(
        "The ratings of {} are not counted, since none such was scored. The first, at {}, has the "
        "name '{}', the model '{}' and the level '{}'.",
        counted(ratings.size(), "suggestion"), rated.place, key.first, key.second.first,
        key.second.second));
  }
  if (without_oracle > 0) {
    chapter.note(fmt::format(
        "Left out, since no refactoring of the stated type, or of the nine, is found in them: {}.",
        counted(without_oracle, "item")));
  }
}

}  // namespace mutascape
