#include <cstdlib>

#include <gtest/gtest.h>

#include "confine/warden.hpp"
#include "util/interrupt.hpp"
#include "util/scratch.hpp"

int main(int argc, char** argv) {
  mutascape::be_warden_if_asked({argv + 1, argv + argc});
  testing::InitGoogleTest(&argc, argv);
  setenv("MUTASCAPE_CACHE", MUTASCAPE_TEST_CACHE, 1);
  // Projects lie under the cache, and must not pass for part of the repository around it.
  setenv("GIT_CEILING_DIRECTORIES", MUTASCAPE_TEST_CACHE, 1);
  setenv("LC_ALL", "C.UTF-8", 1);
  mutascape::catch_signals();
  const mutascape::Scratch scratch;
  return RUN_ALL_TESTS();
}
