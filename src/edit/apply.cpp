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

  [[nodiscard]] bool is_void(const Edit& edit) const {
    return contains(changed_, edit.source) ||
           (!edit.op->inserts() && contains(changed_, edit.target));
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

class StatementEditor : public Editor {
 public:
  explicit StatementEditor(const JavaFile& file) : file_(file) {}

  [[nodiscard]] bool is_void(const Edit& edit) const {
    const bool is_anchored = edit.op->inserts() && !edit.at_block_start;
    return !is_intact(edit.source) ||
           !is_intact(is_anchored ? at(edit.target).parent : edit.target);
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

  void replace(int target, std::string text) override {
    change(target, at(target).span, std::move(text));
  }

  void insert(const Edit& edit, std::string text) override {
    const Span target = at(edit.target).span;
    const std::uint32_t point = edit.at_block_start ? target.begin + 1 : target.end;
    add_splice(splices_, {{point, point}, std::move(text)});
  }

  bool remove(int target) override {
    switch (at(target).slot) {
      case Slot::method_body:
        change(target, at(target).span, ";");
        return true;
      case Slot::list:
      case Slot::case_list:
      case Slot::case_group:
      case Slot::else_branch:
      case Slot::try_body:
      case Slot::finally_body:
        change(target, {at(target).cut_begin, at(target).span.end}, "");
        return true;
      default:
        return false;
    }
  }

  /// The current text of a span, with each piece kept apart from its neighbours by white space.
  [[nodiscard]] std::string render(Span span) const {
    std::string text;
    const auto add = [&text](std::string_view piece) {
      const auto is_blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
      if (!text.empty() && !piece.empty() && !is_blank(text.back()) && !is_blank(piece.front())) {
        text += ' ';
      }
      text += piece;
    };
    std::uint32_t at = span.begin;
    for (const Splice& splice : splices_) {
      if (lies_in(splice, span)) {
        add(Span{at, splice.span.begin}.in(file_.text));
        add(splice.text);
        at = splice.span.end;
      }
    }
    add(Span{at, span.end}.in(file_.text));
    return text;
  }

 private:
  [[nodiscard]] const Statement& at(int index) const { return file_.statements[index]; }

  /// Neither changed nor gone.
  [[nodiscard]] bool is_intact(int index) const {
    for (; index >= 0; index = at(index).parent) {
      if (contains(changed_, index)) {
        return false;
      }
    }
    return true;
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

  void change(int target, Span span, std::string text) {
    changed_.push_back(target);
    std::erase_if(splices_, [&](const Splice& splice) { return lies_in(splice, span); });
    add_splice(splices_, {span, std::move(text)});
  }

  const JavaFile& file_;
  std::vector<int> changed_;
  std::vector<Splice> splices_;
};

template <typename LevelEditor>
Applied apply_with(LevelEditor editor, const Method& method, const Patch& patch) {
  Applied result;
  for (std::size_t i = 0; i < patch.edits.size(); ++i) {
    const Edit& edit = patch.edits[i];
    result.applied[i] = !editor.is_void(edit) && edit.op->apply(edit, editor);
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
