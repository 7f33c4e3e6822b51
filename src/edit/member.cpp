#include "edit/member.hpp"

#include <algorithm>

#include "edit/apply.hpp"

namespace mutascape {
namespace {

bool is_only_comments(std::string_view text) {
  const Tokens tokens = tokenize(text);
  return tokens.certain && tokens.spans.empty();
}

ProgramHashes hash_program(std::string_view text, const std::vector<Span>& tokens) {
  std::string words;
  words.reserve(text.size() + tokens.size());
  std::string gaps;  // a dot for each token, between the line ends
  std::size_t at = 0;
  const auto skip_to = [&](std::size_t end) {
    std::copy_if(text.begin() + at, text.begin() + end, std::back_inserter(gaps),
                 [](char c) { return c == '\n' || c == '\r'; });
  };
  for (const Span token : tokens) {
    words.append(token.in(text)).push_back('\0');
    skip_to(token.begin);
    gaps += '.';
    at = token.end;
  }
  skip_to(text.size());
  const Hash hash = hash_of(words);
  return {hash, hash.then(gaps)};
}

}  // namespace

std::optional<Member> member_of(const JavaFile& file, const Method& method,
                                std::string_view region) {
  const std::string_view before = Span{method.region.begin, method.span.begin}.in(file.text);
  const std::string_view after = Span{method.span.end, method.region.end}.in(file.text);
  if (!trim(before).empty()) {  // even a comment: its start may lie on an earlier line
    if (!region.starts_with(before)) {
      return std::nullopt;
    }
    region.remove_prefix(before.size());
  }
  if (!is_only_comments(after)) {
    if (!region.ends_with(after)) {
      return std::nullopt;
    }
    region.remove_suffix(after.size());
  }
  Tokens tokens = tokenize(region);
  if (!tokens.certain) {
    return std::nullopt;
  }
  return Member{region, std::move(tokens.spans)};
}

ProgramHashes program_of(const JavaFile& file, const Method& method, std::string_view region) {
  if (const auto member = member_of(file, method, region)) {
    return hash_program(member->text, member->tokens);
  }
  const std::string text = edited_file(file, method, region);
  const Tokens tokens = tokenize(text);
  const Hash hash = hash_program(text, tokens.spans).tokens;
  // It may be the unedited program after all, whose hash is that of its member.
  const auto unedited = member_of(file, method, method.region.in(file.text));
  const bool identity = unedited && tokens.certain &&
                        hash == hash_program(file.text, tokenize(file.text).spans).tokens;
  return {identity ? hash_program(unedited->text, unedited->tokens).tokens : hash, hash_of(text)};
}

}  // namespace mutascape
