#include "edit/apply.hpp"

#include <algorithm>

#include "edit/splice.hpp"

namespace mutascape {
namespace {

/// An insertion at a statement's edge belongs to the block around the statement.
bool lies_in(const Splice& splice, Span outer) {
  const Span span = splice.span;
  return span.begin == span.end ? outer.begin < span.begin && span.end < outer.end
                                : outer.contains(span);
}

/// Keeps splices in the order of the text, and insertions at one point in the order they came.
void add_splice(std::vector<Splice>& splices, Splice splice) {
  const auto later = std::find_if(splices.begin(), splices.end(), [&](const Splice& other) {
    return std::pair(other.span.begin, other.span.end) >
           std::pair(splice.span.begin, splice.span.end);
  });
  splices.insert(later, std::move(splice));
}

class LineEditor : public Editor {
 public:
  explicit LineEditor(const JavaFile& file) : file_(file) {}

  /// False if the edit is void or refused.
  bool make(const Edit& edit) {
    const bool is_void =
        contains(changed_, edit.source) || (!edit.op->inserts() && contains(changed_, edit.target));
    return !is_void && edit.op->apply(edit, *this);
  }

  [[nodiscard]] bool holds(int outer, int inner) const override { return outer == inner; }
  [[nodiscard]] bool accepts(int /*target*/, int /*source*/) const override { return true; }

  [[nodiscard]] std::string text_for(int /*target*/, int source) const override {
    return text_to_insert(source);
  }

  [[nodiscard]] std::string text_to_insert(int source) const override {
    return std::string(file_.line(source).in(file_.text));
  }

  void replace(int target, std::string text) override {
    change(target, text.append(file_.terminator(target)));
  }

  void insert(const Edit& edit, std::string text) override {
    const std::uint32_t end = file_.line_starts[edit.target];
    add_splice(splices_, {{end, end}, text.append(file_.terminator(edit.target))});
  }

  bool remove(int target) override {
    change(target, "");
    return true;
  }

  [[nodiscard]] std::string render(Span region) const {
    std::string text;
    std::uint32_t at = region.begin;
    for (const Splice& splice : splices_) {
      text += Span{at, splice.span.begin}.in(file_.text);
      if (!text.empty() && text.back() != '\n' && text.back() != '\r') {
        text += usual_terminator();  // the file's last line had none
      }
      text += splice.text;
      at = splice.span.end;
    }
    return text.append(Span{at, region.end}.in(file_.text));
  }

 private:
  void change(int line, std::string text) {
    changed_.push_back(line);
    add_splice(splices_, {{file_.line_starts[line - 1], file_.line_starts[line]}, std::move(text)});
  }

  [[nodiscard]] std::string_view usual_terminator() const {
    return file_.terminator(1).empty() ? "\n" : file_.terminator(1);
  }

  const JavaFile& file_;
  std::vector<int> changed_;
  std::vector<Splice> splices_;
};

/// Whether an expression has an operator outside all brackets, or may be a cast.
bool may_need_brackets(std::string_view expression) {
  int depth = 0;
  for (const Span token : tokenize(expression).spans) {
    const std::string_view word = token.in(expression);
    depth += word == "(" || word == "[" || word == "{" ? 1 : 0;
    depth -= word == ")" || word == "]" || word == "}" ? 1 : 0;
    if (depth == 0 && (word == "instanceof" || word.find_first_of("+-*/%<>=&|^?!~") == 0)) {
      return true;
    }
  }
  return expression.starts_with('(');
}

/// For statements and expressions.
class StatementEditor : public Editor {
 public:
  explicit StatementEditor(const JavaFile& file) : file_(file) {}

  /// False if the edit is void or refused.
  bool make(const Edit& edit) {
    if (edit.rewrite) {
      return make(*edit.rewrite);
    }
    return (edit.source < 0 || is_intact(at(edit.source).span)) &&
           is_intact(edit.op->inserts() ? point_of(edit) : at(edit.target).span) &&
           edit.op->apply(edit, *this);
  }

  [[nodiscard]] bool holds(int outer, int inner) const override {
    return at(outer).span.contains(at(inner).span);
  }

  [[nodiscard]] bool accepts(int target, int source) const override {
    switch (at(target).slot) {
      case Slot::case_group:
        return at(source).kind == "case-group";
      case Slot::method_body:
      case Slot::try_body:
      case Slot::finally_body:
      case Slot::catch_body:
      case Slot::sync_body:
      case Slot::ctor_body:
      case Slot::init_body:
        return at(source).is_block();
      default:
        return true;
    }
  }

  [[nodiscard]] std::string text_for(int target, int source) const override {
    return text_in(at(target).slot, source);
  }

  [[nodiscard]] std::string text_to_insert(int source) const override {
    return text_in(Slot::list, source);
  }

  void replace(int target, std::string text) override { change(at(target).span, std::move(text)); }

  void insert(const Edit& edit, std::string text) override {
    add_splice(splices_, {point_of(edit), std::move(text)});
  }

  bool remove(int target) override {
    switch (at(target).slot) {
      case Slot::method_body:
        change(at(target).span, ";");
        return true;
      case Slot::list:
      case Slot::case_list:
      case Slot::case_group:
      case Slot::else_branch:
      case Slot::try_body:
      case Slot::finally_body:
        change({at(target).cut_begin, at(target).span.end}, "");
        return true;
      default:
        return false;
    }
  }

  /// The current text of a span. New statements are kept apart from their neighbours by white
  /// space.
  [[nodiscard]] std::string render(Span span) const {
    std::string text;
    const auto add = [&text](std::string_view piece, bool is_tight) {
      const auto is_blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
      if (!is_tight && !text.empty() && !piece.empty() && !is_blank(text.back()) &&
          !is_blank(piece.front())) {
        text += ' ';
      }
      append_tokens(text, piece);
    };
    std::uint32_t at = span.begin;
    bool is_tight = false;
    for (const Splice& splice : splices_) {
      if (lies_in(splice, span)) {
        add(Span{at, splice.span.begin}.in(file_.text), is_tight);
        is_tight = contains(new_expressions_, splice.span);
        add(splice.text, is_tight);
        at = splice.span.end;
      }
    }
    add(Span{at, span.end}.in(file_.text), is_tight);
    return text;
  }

 private:
  [[nodiscard]] const Statement& at(int index) const { return file_.statements[index]; }

  [[nodiscard]] Span point_of(const Edit& insertion) const {
    const auto way = insertion.at_block_start ? Rewrite::Way::at_block_start : Rewrite::Way::after;
    return Rewrite::Part{at(insertion.target).span, way}.span();
  }

  /// Neither changed nor gone, even in part. It may hold what is.
  [[nodiscard]] bool is_intact(Span span) const {
    return std::ranges::none_of(changed_, [span](Span changed) {
      return changed.overlaps(span) && (changed == span || !span.contains(changed));
    });
  }

  bool make(const Rewrite& rewrite) {
    std::vector<Splice> splices;
    for (const Rewrite::Part& part : rewrite.parts) {
      if (!is_intact(part.span())) {
        return false;
      }
      splices.push_back({part.span(), render(part.pieces)});
    }
    for (Splice& splice : splices) {
      if (rewrite.level == Level::expression) {
        new_expressions_.push_back(splice.span);
      }
      if (splice.span.is_empty()) {
        add_splice(splices_, std::move(splice));
      } else {
        change(splice.span, std::move(splice.text));
      }
    }
    return true;
  }

  /// A rewrite has the brackets that the unedited expressions need, so a new one gets its own.
  [[nodiscard]] std::string render(const Pieces& pieces) const {
    std::string text;
    for (const Piece& piece : pieces) {
      const auto* span = std::get_if<Span>(&piece);
      const std::string more = span != nullptr ? render(*span) : std::get<std::string>(piece);
      const bool is_new = span != nullptr && contains(new_expressions_, *span);
      append_tokens(text, is_new && may_need_brackets(more) ? "(" + more + ")" : more);
    }
    return text;
  }

  /// An expression has a semicolon everywhere but as a lambda's body.
  [[nodiscard]] std::string text_in(Slot slot, int source) const {
    std::string text = render(at(source).span);
    if (at(source).is_bare && slot != Slot::lambda_body) {
      text += ';';
    } else if (!at(source).is_bare && at(source).kind == "expression" &&
               slot == Slot::lambda_body) {
      text.pop_back();
    }
    return text;
  }

  void change(Span span, std::string text) {
    changed_.push_back(span);
    std::erase_if(splices_, [&](const Splice& splice) { return lies_in(splice, span); });
    add_splice(splices_, {span, std::move(text)});
  }

  const JavaFile& file_;
  std::vector<Span> changed_;
  std::vector<Span> new_expressions_;
  std::vector<Splice> splices_;
};

template <typename LevelEditor>
Applied apply_with(LevelEditor editor, const Method& method, const Patch& patch) {
  Applied result;
  for (std::size_t i = 0; i < patch.edits.size(); ++i) {
    result.applied[i] = editor.make(patch.edits[i]);
  }
  result.region = editor.render(method.region);
  return result;
}

}  // namespace

Applied apply_patch(const JavaFile& file, const Method& method, const Patch& patch) {
  return patch.level == Level::line ? apply_with(LineEditor(file), method, patch)
                                    : apply_with(StatementEditor(file), method, patch);
}

std::string edited_file(const JavaFile& file, const Method& method, std::string_view region) {
  return file.text.substr(0, method.region.begin)
      .append(region)
      .append(file.text, method.region.end);
}

}  // namespace mutascape
