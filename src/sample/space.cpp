#include "sample/space.hpp"

namespace mutascape {

IndexRange EditSpace::target_range() const {
  return level_ == Level::line ? method_.lines : method_.statements;
}

int EditSpace::sources() const {
  return static_cast<int>(level_ == Level::line ? file_.code_lines.size()
                                                : file_.statements.size());
}

int EditSpace::insertion_points() const {
  if (level_ == Level::line) {
    return targets();
  }
  std::size_t points = 0;
  for (const int block : method_.blocks) {
    points += 1 + file_.statements[block].children.size();
  }
  return static_cast<int>(points);
}

std::int64_t EditSpace::size(const Operator& op) const {
  if (!op.edits_at(level_)) {
    return 0;
  }
  if (op.rewrites()) {
    return rewrites_.contains(&op) ? rewrites_.at(&op).count : 0;
  }
  return op.count<std::int64_t>(targets(), insertion_points(), sources());
}

std::int64_t EditSpace::size(const Operators& operators) const {
  std::int64_t sum = 0;
  for (const Operator* op : operators) {
    sum += size(*op);
  }
  return sum;
}

Edit EditSpace::edit(const Operator& op, std::int64_t number) const {
  if (op.rewrites()) {
    return {.op = &op,
            .target = static_cast<int>(number),
            .rewrite = std::make_shared<Rewrite>(rewrites_.at(&op).at(number))};
  }
  std::int64_t place = number / choices(op);
  Edit edit;
  if (op.inserts() && level_ == Level::statement) {
    auto block = method_.blocks.begin();
    for (; place > std::ssize(file_.statements[*block].children); ++block) {
      place -= 1 + std::ssize(file_.statements[*block].children);
    }
    edit = insertion(op, *block, place);
  } else {
    edit = {&op, target(place)};
  }
  if (op.has_source()) {
    edit.source = source(op, number % choices(op));
  }
  return edit;
}

Edit EditSpace::draw(const Operator& op,
                     const std::function<std::int64_t(std::size_t)>& below) const {
  if (op.rewrites()) {
    return edit(op, below(size(op)));
  }
  Edit edit;
  if (op.inserts() && level_ == Level::statement) {
    const int block = method_.blocks[below(method_.blocks.size())];
    edit = insertion(op, block, below(file_.statements[block].children.size() + 1));
  } else {
    edit = {&op, target(below(targets()))};
  }
  if (op.has_source()) {
    edit.source = source(op, below(choices(op)));
  }
  return edit;
}

int EditSpace::choices(const Operator& op) const {
  if (!op.has_source()) {
    return 1;
  }
  return op.source == Operator::Source::in_method ? targets() : sources();
}

int EditSpace::target(std::int64_t number) const { return operand(target_range().begin + number); }

int EditSpace::source(const Operator& op, std::int64_t number) const {
  return op.source == Operator::Source::in_method ? target(number) : operand(number);
}

int EditSpace::operand(std::int64_t number) const {
  return level_ == Level::line ? file_.code_lines[number] : static_cast<int>(number);
}

Edit EditSpace::insertion(const Operator& op, int block, std::int64_t point) const {
  const int anchor = point == 0 ? block : file_.statements[block].children[point - 1];
  return {.op = &op, .target = anchor, .at_block_start = point == 0};
}

}  // namespace mutascape
