#include "worker/compiler.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "util/log.hpp"

namespace mutascape {
namespace {

std::map<std::string, std::string> read_classes(const Json& classes) {
  std::map<std::string, std::string> files;
  for (const auto& [name, bytes] : classes.items()) {
    files[name].assign(bytes.get_binary().begin(), bytes.get_binary().end());
  }
  return files;
}

/// The classes around a method, emptied of all else. A member follows if one does in the file, so
/// that a missing brace gives the same error.
Json wrapper_of(const JavaFile& file, const Method& method) {
  std::string open;
  for (const std::string& outer : method.enclosing) {
    open += outer + (outer.starts_with("record ") ? "() {"
                     : outer.starts_with("enum ") ? " {;"
                                                  : " {");
  }
  const std::string_view rest = std::string_view(file.text).substr(method.span.end, 2000);
  const std::vector<Span> next = tokenize(rest).spans;
  const bool last = next.empty() || next[0].in(rest) == "}";
  return {{"open", open + "\n"},
          {"close",
           (last ? "\n" : "\nprivate void next() {}") + std::string(method.enclosing.size(), '}')}};
}

/// A part of a header on one line, without the annotations that are wrong on a sibling.
std::string for_sibling(std::string_view text, const Method& method) {
  const std::string_view unwanted = method.is_constructor() ? "SafeVarargs" : "Override";
  const std::vector<Span> tokens = tokenize(text).spans;
  const auto word = [&](std::size_t i) { return i < tokens.size() ? tokens[i].in(text) : ""; };
  std::string result;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::size_t name = i + (word(i + 1) == "java" ? 5 : 1);
    if (word(i) == "@" && word(name) == unwanted) {
      i = name;
    } else {
      result.append(" ").append(word(i) == "..." && method.is_constructor() ? "[]" : word(i));
    }
  }
  return result;
}

/// A method's siblings have their id after its name, and a constructor's after its parameters.
Json family_of(const JavaFile& file, const Family& family, std::uint32_t preceding_begin) {
  const Method& method = *family.method;
  const std::uint32_t id_at =
      method.is_constructor() ? method.parameters_span.end - 1 : method.name_span.end;
  std::string before_id = for_sibling(Span{method.span.begin, id_at}.in(file.text), method);
  before_id += method.is_constructor() && !before_id.ends_with('(') ? "," : "";
  Strings bodies{std::string(method.body.in(file.text))};
  append(bodies, family.texts);
  return {{"class", method.class_name},
          {"constructor", method.is_constructor()},
          {"preceding", Span{preceding_begin, method.span.end}.in(file.text)},
          {"before_id", before_id},
          {"after_id", for_sibling(Span{id_at, method.body.begin}.in(file.text), method)},
          {"line", file.line_at(method.body.begin)},
          {"bodies", bodies}};
}

/// A class file that cannot be read, or a crash, may come from what a quick compiler keeps.
bool may_be_our_fault(std::string_view error) {
  return error == "compiler.err.cant.access" || error == "compiler.misc.crash";
}

/// Whether a warning can fail any part of the build, or code of its own sees what javac sees.
bool heeds_warnings(const Build& build) {
  const auto heeds = [](const Module& module) {
    const Strings& options = module.javac_options;
    return !contains(options, "-proc:none") ||
           mentions_any(join(options, " "), {"-Werror", "-Xplugin"});
  };
  return std::ranges::any_of(build.modules, heeds) ||
         std::ranges::any_of(build.test_modules, heeds);
}

std::optional<CompiledSibling> read_sibling(const Json& verdict, const Json& control) {
  CompiledSibling sibling;
  if (verdict.value("error", Json()).is_string()) {
    sibling.error = verdict.at("error");
    return may_be_our_fault(sibling.error) ? std::nullopt : std::optional(sibling);
  }
  if (!verdict.contains("id")) {
    return std::nullopt;
  }
  sibling.id = verdict.at("id");
  sibling.hash = verdict.at("hash");
  sibling.same_bytecode = verdict.at("hash") == control.at("hash");
  sibling.changed_lines = verdict.at("lines");
  sibling.changed_probes = verdict.at("steps");
  sibling.sure_lines = verdict.at("sure_lines");
  sibling.may_reshape = verdict.at("reshapes");
  return sibling;
}

}  // namespace

Strings javac_jvm_arguments(const Project& project) {
  Strings arguments;
  if (project.jdk.feature > 8) {
    for (const char* part : {"api", "code", "comp", "file", "jvm", "main", "model", "parser",
                             "processing", "tree", "util"}) {
      arguments.push_back(
          fmt::format("--add-opens=jdk.compiler/com.sun.tools.javac.{}=ALL-UNNAMED", part));
    }
  }
  return arguments;
}

Fidelity Compiler::fidelity_of(const SourceFile& file) {
  const Json reply = ask(file, {{"do", "compile"},
                                {"unedited", file.java->text},
                                {"built", project_.build.modules[file.module].classes}});
  if (reply.contains("unedited_error")) {
    log::debug(reply["unedited_error"].get<std::string>());
    return Fidelity::rejected;
  }
  return reply.at("as_built").get<bool>() ? Fidelity::same : Fidelity::other_classes;
}

CompiledFile Compiler::compile(const SourceFile& file, const std::string& text, bool verbose) {
  const Json reply =
      ask(file,
          {{"do", "compile"}, {"unedited", file.java->text}, {"text", text}, {"verbose", verbose}});
  if (manner_ == Manner::quick && may_be_our_fault(reply.value("error", ""))) {
    return Compiler(jvm_, channel_, project_, Manner::plain).compile(file, text, verbose);
  }
  CompiledFile result;
  result.output = reply.value("output", "");
  result.error = reply.value("error", "");
  if (result.error.empty()) {
    result.hash = reply.at("hash");
    result.same_bytecode = reply.at("same");
    result.same_code = reply.at("same_code");
    result.same_api = reply.at("same_api");
    if (reply.value("changed_members", Json()).is_array() && !heeds_warnings(project_.build)) {
      result.changed_members = reply["changed_members"].get<Strings>();
    }
    result.changed_lines = reply.at("lines");
    result.classes = {project_.build.modules[file.module].classes,
                      read_classes(reply.at("classes")), reply.at("removed")};
  }
  return result;
}

CompiledFiles Compiler::compile_files(const Module& module, const Strings& class_path,
                                      const PathsAndTexts& sources, bool path_changes) {
  if (sources.empty()) {
    return {};
  }
  Json request{{"do", "files"},
               {"options", module.javac_options},
               {"class_path", class_path},
               {"root", project_.build.root},
               {"heeds_warnings", heeds_warnings(project_.build)},
               {"quick", manner_ == Manner::quick && !path_changes}};
  request["sources"] = sources;
  const Json reply = jvm_.ask(request, channel_);
  if (reply.contains("error")) {
    return {reply.at("error")};
  }
  return {"", read_classes(reply.at("classes")), reply.at("hash"), reply.at("api")};
}

std::vector<Parsed> Compiler::parse(const SourceFile& file, const std::vector<Family>& families) {
  Json groups = Json::array();
  for (const Family& family : families) {
    groups.push_back(wrapper_of(*file.java, *family.method));
    groups.back()["members"] = family.texts;
  }
  const Json reply = ask(file, {{"do", "parse"}, {"groups", std::move(groups)}});
  std::vector<Parsed> members;
  for (const Json& member : reply.at("members")) {
    members.push_back({member.value("error", ""), member.value("inside", false),
                       split(member.value("names", ""), " ")});
  }
  return members;
}

std::optional<CompiledBatch> Compiler::compile_batch(const SourceFile& file,
                                                     const std::vector<Family>& families,
                                                     bool runnable) {
  return ask_batch(file, families, {{"do", "batch"}, {"runnable", runnable}});
}

std::optional<CompiledBatch> Compiler::screen_batch(const SourceFile& file,
                                                    const std::vector<Family>& families) {
  return ask_batch(file, families, {{"do", "screen"}});
}

std::optional<CompiledBatch> Compiler::ask_batch(const SourceFile& file,
                                                 const std::vector<Family>& families,
                                                 Json request) {
  Json methods = Json::array();
  std::uint32_t at = 0;
  for (const Family& family : families) {
    methods.push_back(family_of(*file.java, family, std::exchange(at, family.method->span.end)));
  }
  request["methods"] = std::move(methods);
  request["rest"] = file.java->text.substr(at);
  const Json reply = ask(file, std::move(request));
  if (!reply.contains("verdicts")) {
    return std::nullopt;
  }
  CompiledBatch batch{.bundle = {.files = read_classes(reply.at("classes"))}};
  for (const Json& verdicts : reply.at("verdicts")) {
    auto& siblings = batch.siblings.emplace_back();
    for (std::size_t i = 1; i < verdicts.size(); ++i) {
      siblings.push_back(read_sibling(verdicts[i], verdicts[0]));
    }
  }
  return batch;
}

/// A record's other constructors have to call its canonical one.
bool Compiler::can_have_siblings(const Method& method) {
  return !method.enclosing.empty() &&
         !(method.is_constructor() && method.enclosing.back().starts_with("record "));
}

Json Compiler::ask(const SourceFile& file, Json request) {
  const Module& module = project_.build.modules[file.module];
  request["path"] = file.java->path;
  request["options"] = module.javac_options;
  request["class_path"] = module.class_path;
  request["root"] = project_.build.root;
  request["quick"] = manner_ == Manner::quick;
  return jvm_.ask(request, channel_);
}

}  // namespace mutascape
