#include "study/identity.hpp"

#include <gmock/gmock.h>

namespace mutascape {
namespace {

// The shard, and its key, are as release 0.1 stored them.
TEST(Identity, TheKeyOfAStoredRunIsFrozen) {
  RunIdentity identity{"p", "sample", "fast"};
  identity.run = {.fingerprint = "c697433b0b126284c11a845ea30507f0",
                  .jdk = "17.0.15",
                  .options = R"({"all_tests":false,"compile_only":false,"exclude":[],
      "exclude_tests":[],"include":[],"include_tests":[],"levels":["line","statement"],
      "max_edits":1,"methods":"covered","min_edits":1,"operators":["copy","delete","replace","swap"],
      "patches":60,"per_method":false,"project":{"class_path":[],"confined":true,"encoding":"",
      "folder":"/p","heap":"","java_home":"/jdk","jvm_arguments":[],"needs_tests":true,"release":"",
      "source_folders":["src/main/java"],"test_folders":["src/test/java"]},"seed":123,"shard":1,
      "shards":2,"timeout_ns":null})",
                  .tests = {{.test = {.class_name = "ATest", .key = "ATest#t"}}},
                  .methods = {{"src/main/java/A.java", "A.f(int)", 2, {0}},
                              {"src/main/java/A.java", "A.g()", 9, {0}}}};
  EXPECT_EQ(run_key(identity, Split::by_hash), "364537cfd7b2ced9e8e781ff7c4ce91f");

  const std::string of_shard = run_key(identity);
  identity.run.options = without_shard(identity.run.options);
  EXPECT_EQ(of_shard, run_key(identity) + "/1/2");
}

}  // namespace
}  // namespace mutascape
