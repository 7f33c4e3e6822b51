#include "report/wording.hpp"

#include <gmock/gmock.h>

namespace mutascape {
namespace {

TEST(Wording, NumbersHaveOneFormat) {
  EXPECT_EQ(written(1234567, Unit::count), "1,234,567");
  EXPECT_EQ(written(1234.5, Unit::count), "1,234.5");
  EXPECT_EQ(written(-1234.567, Unit::number), "-1,234.57");
  EXPECT_EQ(written(-0.001, Unit::number), "0.00");
  EXPECT_EQ(written(Estimate{0.256, 0.141, 0.364}, Unit::estimate), "0.26 (0.14 to 0.36)");
  EXPECT_EQ(written(Estimate{0.073, 0.0048, 0.00999}, Unit::rate), "7.3% (0.48 to 1.0)");
  EXPECT_EQ(written(0.00001, Unit::share), "<0.01%");
  EXPECT_EQ(written(455e6, Unit::time), "455.0 ms");
  EXPECT_EQ(written(1234, Unit::id), "1234");
  EXPECT_EQ(written(Cell(), Unit::rate), "");
}

TEST(Wording, KeysBecomeWords) {
  EXPECT_EQ(written("def_use_mean_per_line", Unit::key), "def-use mean per line");
  EXPECT_EQ(written("compile_ns", Unit::key), "compile time");
  EXPECT_EQ(written("compiler.err.not.stmt", Unit::error), "not a statement");
  EXPECT_EQ(written("compiler.err.else.without.if", Unit::error), "else without if");
}

TEST(Wording, OneSubjectHasNoMedian) {
  Table table{.columns = {{"level"}, {"smr", Unit::share}, {"nvr", Unit::share}}};
  table.add({"a", "sample"}, {"line", 0.25, 0.5});
  table.add({"a", "sample"}, {"statement", 0.25, 0.5});
  table.add({"b", "sample"}, {"line", 0.75, no_number});
  table.add_medians(1);
  ASSERT_EQ(table.rows.size(), 4);
  EXPECT_EQ(subject_of(table.rows[3]), "(median of 2)");
  EXPECT_EQ(written(table.rows[3].cells[1], Unit::share), "50.0%");
  EXPECT_EQ(written(table.rows[3].cells[2], Unit::share), "");
}

}  // namespace
}  // namespace mutascape
