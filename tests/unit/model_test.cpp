// The model client against a mock, and the reading of what models write.

#include <cstdlib>

#include "model/answer.hpp"
#include "model/client.hpp"
#include "support/fixture.hpp"
#include "support/mock_model.hpp"
#include "util/interrupt.hpp"

namespace mutascape::test {
namespace {

using testing::Key;

/// A client with a log of its own, and a server that gives these replies in turn and then the last.
struct Dialogue {
  explicit Dialogue(const Strings& replies)
      : server([replies](auto& /*request*/, std::size_t i) {
          return replies[std::min(i, replies.size() - 1)];
        }) {}

  ModelReply ask(const std::string& prompt = "Well?", int attempt = 1) const {
    return ModelClient(options, log).ask({{{"m", server.url()}, prompt, "test", 0.5, attempt}})[0];
  }

  Fixture fixture;
  RefactorLog log{fixture.home() / "mutascape.db"};
  ModelOptions options{.retries = 1};
  MockModel server;
};

TEST(ModelClient, SendsEverySettingAndValidTextAndLogsTheExchange) {
  Dialogue it({chat_reply("YES")});
  it.options.extra_body = R"({"cache_prompt": false})";
  it.options.seed = 0x7ffffffe;
  EXPECT_EQ(it.ask("bad \xff byte", 3).text, "YES");
  for (const char* part : {"POST /v1/chat/completions", R"("temperature":0.5)", R"("top_p":0.95)",
                           R"("max_tokens":4096)", R"("seed":1,)", R"("stream":false)",
                           R"("cache_prompt":false)", "bad \ufffd byte"}) {
    EXPECT_THAT(it.server.requests().at(0), HasSubstr(part));
  }
  EXPECT_EQ(
      it.fixture.value(
          "SELECT model, attempt, seed, status, prompt_tokens, finish_reason FROM model_requests"),
      "m|3|1|200|11|stop");
}

TEST(ModelClient, AsksOnlyOnceForAnAnswerButAgainAfterAFailure) {
  Dialogue it(
      {http_reply(404, R"({"error":"no such model"})"), chat_reply("NO"), chat_reply("YES")});
  EXPECT_EQ(it.ask().error, "status 404: no such model");
  EXPECT_EQ(it.ask().text, "NO");
  EXPECT_EQ(it.ask().text, "NO");
  EXPECT_EQ(it.ask("Well?", 2).text, "YES");
  EXPECT_EQ(it.server.requests().size(), 3);
}

TEST(ModelClient, TwoServersShareNoAnswer) {
  Dialogue it({chat_reply("YES")});
  const MockModel other([](auto& /*request*/, std::size_t /*number*/) { return chat_reply("NO"); });
  const auto ask = [&it](const std::string& url) {
    const ModelReply reply = ModelClient(it.options, it.log).ask({{{"m", url}, "Well?"}})[0];
    return reply.text + reply.error;
  };
  EXPECT_EQ(ask(it.server.url()), "YES");
  EXPECT_EQ(ask(""), "YES");
  EXPECT_EQ(ask(other.url()), "NO");
  EXPECT_EQ(ask(it.server.url()), "YES");
  EXPECT_THAT(ask(""), HasSubstr("several servers'"));
  EXPECT_EQ(it.server.requests().size(), 1);
}

TEST(ModelClient, LearnsWhatAReasoningModelDoesNotTake) {
  const MockModel server([](const std::string& request, std::size_t /*number*/) {
    for (const auto& [field, message] : std::map<std::string, std::string>{
             {"max_tokens",
              "Unsupported parameter: 'max_tokens' is not supported with this model. Use "
              "'max_completion_tokens' instead."},
             {"temperature",
              "Unsupported value: 'temperature' does not support 0.6 with this model."},
             {"top_p", "Unsupported parameter: 'top_p' is not supported with this model."}}) {
      if (mentions(request, '"' + field + '"')) {
        return http_reply(400, R"({"error":{"message":")" + message + R"("}})");
      }
    }
    return chat_reply("YES");
  });
  Dialogue it({chat_reply("NO")});
  ModelClient client(it.options, it.log);
  const Model model{"o1-mini", server.url()};
  EXPECT_EQ(client.ask({{model, "One?"}})[0].text, "YES");
  EXPECT_EQ(client.ask({{model, "Two?"}})[0].text, "YES");
  EXPECT_EQ(ModelClient(it.options, it.log).ask({{model, "One?"}})[0].text, "YES");
  ASSERT_EQ(server.requests().size(), 5);
  EXPECT_THAT(server.requests()[4], HasSubstr(R"("max_completion_tokens":4096)"));

  it.options.extra_body = R"({"top_p": 0.5})";  // which the user insists on
  EXPECT_THAT(ModelClient(it.options, it.log).ask({{model, "One?"}})[0].error,
              HasSubstr("'top_p'"));
}

TEST(ModelClient, StopsSendingAWrongSettingButNotAfterLongPrompts) {
  for (const auto& [error, sent] : std::map<std::string, std::size_t>{
           {R"({"error":{"message":"Unknown parameter: 'cache_prompt'."}})", 5},
           {R"({"error":{"type":"exceed_context_size_error"}})", 8}}) {
    Dialogue it({http_reply(400, error)});
    ModelClient client(it.options, it.log);
    for (int item = 0; item < 8; ++item) {
      EXPECT_THAT(client.ask({{{"m", it.server.url()}, std::to_string(item)}})[0].error,
                  HasSubstr("status 400"));
    }
    EXPECT_EQ(it.server.requests().size(), sent);
  }
}

TEST(ModelClient, RetriesWhatMayPassABoundedNumberOfTimes) {
  Dialogue broken({"", chat_reply("YES")});
  EXPECT_EQ(broken.ask().text, "YES");
  Dialogue down({http_reply(503, R"({"error":{"message":"loading"}})")});
  EXPECT_EQ(down.ask().error, "status 503: loading");
  EXPECT_EQ(down.server.requests().size(), 2);
  Dialogue busy({http_reply(429, "slow down \xff", "Retry-After: 1\r\n"), chat_reply("YES")});
  const Stopwatch watch;
  EXPECT_EQ(busy.ask().text, "YES");
  EXPECT_GE(watch.elapsed(), std::chrono::seconds(1));
}

TEST(ModelClient, GivesUpOnASilentServerAndOnAPromptThatCannotFit) {
  const MockModel silent([](auto& /*request*/, std::size_t /*number*/) {
    sleep_interruptibly(std::chrono::milliseconds(400));
    return chat_reply("YES");
  });
  Dialogue it({chat_reply("YES")});
  it.options.patience = std::chrono::milliseconds(50);
  EXPECT_THAT(ModelClient(it.options, it.log).ask({{{"m", silent.url()}, "Well?"}})[0].error,
              HasSubstr("timed out"));
  it.options.context = 4200;
  EXPECT_THAT(it.ask(std::string(1000, 'x')).error, HasSubstr("--context 4200"));
  EXPECT_THAT(it.server.requests(), IsEmpty());
}

TEST(ModelClient, SendsTheKeyAndKeepsItOutOfTheLog) {
  Dialogue it({http_reply(401, "bad key made-up-for-this-test")});
  setenv("MUTASCAPE_API_KEY", "made-up-for-this-test", 1);
  const ModelReply reply = it.ask();
  unsetenv("MUTASCAPE_API_KEY");
  EXPECT_THAT(it.server.requests(),
              ElementsAre(HasSubstr("Authorization: Bearer made-up-for-this-test")));
  EXPECT_THAT(reply.error + it.fixture.value("SELECT request, reply, error FROM model_requests"),
              Not(HasSubstr("made-up")));
}

TEST(ModelReplies, HoldNoReasoningAndMayBeAnything) {
  const auto text = [](const std::string& message) {
    const ModelReply reply = read_model_reply(200, R"({"choices":[{"message":)" + message + "}]}");
    return reply.error.empty() ? reply.text : "error";
  };
  EXPECT_EQ(text(R"({"content":null,"reasoning_content":"YES"})"), "");
  EXPECT_EQ(text(R"({"content":"<think>YES</think>so</think>NO"})"), "NO");
  EXPECT_EQ(text(R"({"content":"<think>YES"})"), "");
  EXPECT_EQ(text(R"({"content":[{"type":"text","text":"NO"}]})"), "NO");
  EXPECT_EQ(text("7"), "error");
  EXPECT_THAT(read_model_reply(200, "<html>").error, HasSubstr("no chat completion"));
}

TEST(ModelAnswers, AreReadLenientlyButNeverGuessed) {
  for (const auto& [text, said] :
       std::map<std::string, Said>{{"\n**Yes.**\nfine", Said::yes},
                                   {"Answer: \"no\"", Said::no},
                                   {"NO, it fails\nYES", Said::no},
                                   {"Note that it works", Said::unparsed},
                                   {"Let me see.\n\nYES\n", Said::yes},
                                   {"Hm.\nYES\nNO", Said::unparsed},
                                   {"YES or NO?", Said::unparsed},
                                   {"", Said::unparsed}}) {
    EXPECT_EQ(read_answer(text, false).said, said) << text;
  }
  EXPECT_TRUE(read_answer("Let me see.\nYES", false).off_format);
  EXPECT_EQ(read_answer("NO\nbecause it", true).said, Said::no);
  EXPECT_EQ(read_answer("NO", true).said, Said::truncated);
  EXPECT_EQ(read_blame("Reason: compile error. It would behave differently"), Blame::compile_error);
  EXPECT_EQ(read_blame("There is no compilation error, but the output differs"),
            Blame::behaviour_change);
}

TEST(ModelAnswers, GiveAFileForEachWholeType) {
  const auto files = split_types(
      code_in("So:\n```java\npackage p;\nimport java.util.*;\nclass A { int old; }\n@Tag({1}) enum "
              "B { X }\n```\n"
              "or\n```\npublic class A { String s = \"}\"; }\n```\n```text\noutput\n```"));
  EXPECT_THAT(files, ElementsAre(Key("p/A.java"), Key("p/B.java")));
  EXPECT_EQ(files.at("p/A.java"),
            "package p;\nimport java.util.*;\npublic class A { String s = \"}\"; }\n");
  EXPECT_THAT(split_types("Change the class A { to this }"), IsEmpty());
  EXPECT_THAT(split_types("class A { void cut() {"), IsEmpty());
}

}  // namespace
}  // namespace mutascape::test
