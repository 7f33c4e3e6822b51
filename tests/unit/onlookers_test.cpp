#include "engine/onlookers.hpp"

#include <gmock/gmock.h>

namespace mutascape {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

std::vector<std::size_t> onlookers(const std::string& member, const Strings& others) {
  return onlookers_of({member}, "class A { static class Inner {} }", others);
}

TEST(Onlookers, AFileThatCannotMeanTheMemberIsNone) {
  EXPECT_THAT(onlookers("x", {"class B { int x = new A(f(1)).x(); }"}), IsEmpty());
  EXPECT_THAT(onlookers("x(", {"class B { A a; String s = \"x\"; /* a.x() */ }"}), IsEmpty());
  EXPECT_THAT(onlookers_of({}, "class A {}", {"class B { int \\u0078; }"}), IsEmpty());
}

TEST(Onlookers, AnyNameAfterADotMayBeTheField) {
  EXPECT_THAT(onlookers("x", {"class C {}", "class B { int y = f() . x; }"}), ElementsAre(1));
}

TEST(Onlookers, AnyMentionMayBeTheMethod) {
  for (const char* use : {"f().x()", "f()::x", "f().<T>x()"}) {
    EXPECT_THAT(onlookers("x(", {std::string("class B { Object y = ") + use + "; }"}), SizeIs(1));
  }
}

TEST(Onlookers, HeirsAndImportersNeedNotNameIt) {
  for (const char* other :
       {"class B extends p.A {}", "class B implements I, A.Inner {}",
        "class B { void f() { new A<T>(g(1)) {}; } }", "import static p.A.*; class B {}",
        "class B { Object y = (A & I) null; }"}) {
    EXPECT_THAT(onlookers("x(", {other}), SizeIs(1)) << other;
  }
}

TEST(Onlookers, NorTheHeirsOfHeirsInAnyOrder) {
  Strings others{"class B extends A {}", "class C extends B {}", "class D extends C {}",
                 "class E extends F { D d; }"};
  do {
    EXPECT_THAT(onlookers("x(", others), SizeIs(3));
  } while (std::ranges::next_permutation(others).found);
}

TEST(Onlookers, AnHeirHasToNameAField) {
  EXPECT_THAT(onlookers("x", {"class B extends A {}", "class C extends B { int y = x; }",
                              "class D { int x; }"}),
              ElementsAre(1));
}

TEST(Onlookers, AnEscapedNameMayBeAnyName) {
  EXPECT_THAT(onlookers("x", {"class B { int y = a.\\u0078; }"}), SizeIs(1));
}

}  // namespace
}  // namespace mutascape
