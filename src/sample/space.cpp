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

std::int64_t EditSpace::size(Operator op) const {
  const std::int64_t count = targets();
  switch (op) {
    case Operator::copy:
      return std::int64_t{insertion_points()} * sources();
    case Operator::replace:
      return count * sources();
    case Operator::swap:
      return count * count;
    default:
      return count;
  }
}

std::int64_t EditSpace::size() const {
  return size(Operator::copy) + size(Operator::remove) + size(Operator::replace) +
         size(Operator::swap);
}

Edit EditSpace::edit(Operator op, std::int64_t number) const {
  if (op == Operator::remove) {
    return {op, target(number)};
  }
  if (op == Operator::swap) {
    return {op, target(number / targets()), target(number % targets())};
  }
  std::int64_t place = number / sources();
  const int from = source(number % sources());
  if (op == Operator::replace || level_ == Level::line) {
    return {op, target(place), from};
  }
  auto block = method_.blocks.begin();
  for (; place > std::ssize(file_.statements[*block].children); ++block) {
    place -= 1 + std::ssize(file_.statements[*block].children);
  }
  return copy_into(*block, place, from);
}

int EditSpace::target(std::int64_t number) const { return source(target_range().begin + number); }

int EditSpace::source(std::int64_t number) const {
  return level_ == Level::line ? file_.code_lines[number] : static_cast<int>(number);
}

Edit EditSpace::copy_into(int block, std::int64_t point, int source) const {
  const int anchor = point == 0 ? block : file_.statements[block].children[point - 1];
  return {Operator::copy, anchor, source, point == 0};
}

}  // namespace mutascape
