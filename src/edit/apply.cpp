#include "edit/apply.hpp"

#include <algorithm>

namespace mutascape {
namespace {

/// New text for a span of the unedited file. An empty span is an insertion.
struct Splice {
  Span span;
  std::string text;

  /// An insertion at a statement's edge belongs to the block around the statement.
  [[nodiscard]] bool lies_in(Span outer) const {
    return span.begin == span.end ? outer.begin < span.begin && span.end < outer.end
                                  : outer.contains(span);
  }
};

/// Keeps splices in the order of the text, and insertions at one point in the order they came.
void add_splice(std::vector<Splice>& splices, Splice splice) {
  const auto later = std::find_if(splices.begin(), splices.end(), [&](const Splice& other) {
    return std::pair(other.span.begin, other.span.end) >
           std::pair(splice.span.begin, splice.span.end);
  });
  splices.insert(later, std::move(splice));
}

class LineEditor {
 public:
  explicit LineEditor(const JavaFile& file) : file_(file) {}

  bool apply(const Edit& edit) {
    if (contains(changed_, edit.source) ||
        (edit.op != Operator::copy && contains(changed_, edit.target))) {
      return false;
    }
    const std::uint32_t end = file_.line_starts[edit.target];
    switch (edit.op) {
      case Operator::copy:
        add_splice(splices_, {{end, end}, terminated(edit.source, edit.target)});
        break;
      case Operator::remove:
        change(edit.target, "");
        break;
      case Operator::swap:
        if (edit.source != edit.target) {
          replace(edit.source, edit.target);
        }
        [[fallthrough]];
      case Operator::replace:
        replace(edit.target, edit.source);
    }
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
  void replace(int target, int source) { change(target, terminated(source, target)); }

  void change(int line, std::string text) {
    changed_.push_back(line);
    add_splice(splices_, {{file_.line_starts[line - 1], file_.line_starts[line]}, std::move(text)});
  }

  /// A line's text, ended as another line is.
  [[nodiscard]] std::string terminated(int line, int like) const {
    return std::string(file_.line(line).in(file_.text)).append(file_.terminator(like));
  }

  [[nodiscard]] std::string_view usual_terminator() const {
    return file_.terminator(1).empty() ? "\n" : file_.terminator(1);
  }

  const JavaFile& file_;
  std::vector<int> changed_;
  std::vector<Splice> splices_;
};

class StatementEditor {
 public:
  explicit StatementEditor(const JavaFile& file) : file_(file) {}

  bool apply(const Edit& edit) {
    const bool anchored = edit.op == Operator::copy && !edit.at_block_start;
    if (!is_intact(edit.source) || !is_intact(anchored ? at(edit.target).parent : edit.target)) {
      return false;
    }
    switch (edit.op) {
      case Operator::copy:
        return copy(edit);
      case Operator::remove:
        return remove(edit.target);
      case Operator::replace:
        return replace(edit.target, edit.source);
      case Operator::swap:
        return swap(edit.target, edit.source);
    }
    return false;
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
      if (splice.lies_in(span)) {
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

  bool copy(const Edit& edit) {
    const Span target = at(edit.target).span;
    const std::uint32_t point = edit.at_block_start ? target.begin + 1 : target.end;
    add_splice(splices_, {{point, point}, text_for(Slot::list, edit.source)});
    return true;
  }

  bool remove(int target) {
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

  bool replace(int target, int source) {
    if (!accepts(target, source)) {
      return false;
    }
    change(target, at(target).span, text_for(at(target).slot, source));
    return true;
  }

  bool swap(int a, int b) {
    if (at(a).span.contains(at(b).span)) {
      return replace(a, b);
    }
    if (at(b).span.contains(at(a).span)) {
      return replace(b, a);
    }
    if (!accepts(a, b) || !accepts(b, a)) {
      return false;
    }
    std::string for_b = text_for(at(b).slot, a);
    change(a, at(a).span, text_for(at(a).slot, b));
    change(b, at(b).span, std::move(for_b));
    return true;
  }

  [[nodiscard]] bool accepts(int target, int source) const {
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

  /// An expression has a semicolon everywhere but as a lambda's body.
  [[nodiscard]] std::string text_for(Slot slot, int source) const {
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
    std::erase_if(splices_, [&](const Splice& splice) { return splice.lies_in(span); });
    add_splice(splices_, {span, std::move(text)});
  }

  const JavaFile& file_;
  std::vector<int> changed_;
  std::vector<Splice> splices_;
};

template <typename Editor>
Applied apply_with(Editor editor, const Method& method, const Patch& patch) {
  Applied result;
  for (std::size_t i = 0; i < patch.edits.size(); ++i) {
    result.applied[i] = editor.apply(patch.edits[i]);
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
