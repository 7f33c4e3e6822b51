#include "edit/rewrite.hpp"

#include <algorithm>
#include <memory>

namespace mutascape {

Span Rewrite::Part::span() const {
  if (way == Way::replace) {
    return target;
  }
  const std::uint32_t point = way == Way::after ? target.end : target.begin + 1;
  return {point, point};
}

Rewrites joined(std::vector<Rewrites> lists) {
  struct Joined {
    std::vector<Rewrites> lists;
    std::vector<std::int64_t> starts{0};
  };
  const auto all = std::make_shared<Joined>();
  for (Rewrites& list : lists) {
    if (list.count > 0) {
      all->starts.push_back(all->starts.back() + list.count);
      all->lists.push_back(std::move(list));
    }
  }
  return {all->starts.back(), [all](std::int64_t number) {
            const auto list =
                std::ranges::upper_bound(all->starts, number) - all->starts.begin() - 1;
            return all->lists.at(list).at(number - all->starts[list]);
          }};
}

void add_piece(Pieces& pieces, Piece piece) {
  const auto* text = std::get_if<std::string>(&piece);
  auto* last = pieces.empty() ? nullptr : std::get_if<std::string>(&pieces.back());
  if (text != nullptr && last != nullptr) {
    append_tokens(*last, *text);
  } else if (text != nullptr ? !text->empty() : !std::get<Span>(piece).is_empty()) {
    pieces.push_back(std::move(piece));
  }
}

Pieces surrounded(std::string before, const Pieces& pieces, std::string after) {
  Pieces all;
  add_piece(all, std::move(before));
  for (const Piece& piece : pieces) {
    add_piece(all, piece);
  }
  add_piece(all, std::move(after));
  return all;
}

void append_tokens(std::string& text, std::string_view more) {
  const auto would_join = [](char last, char first) {
    const bool is_symbol = contains(std::string_view("+-*/<>=&|"), last);
    return (is_in_word(last) && is_in_word(first)) ||
           (is_symbol && (first == last || first == '=')) || (last == '/' && first == '*') ||
           (last == '-' && first == '>');
  };
  if (!text.empty() && !more.empty() && would_join(text.back(), more[0])) {
    text += ' ';
  }
  text += more;
}

std::string text_of(const Pieces& pieces, const JavaFile& file) {
  std::string text;
  for (const Piece& piece : pieces) {
    const auto* span = std::get_if<Span>(&piece);
    append_tokens(text, span != nullptr ? span->in(file.text) : std::get<std::string>(piece));
  }
  return text;
}

}  // namespace mutascape
