#pragma once

#include <string_view>

namespace mutascape {

/// The files that the binary carries.
std::string_view embedded_jar();
std::string_view embedded_bridge();
std::string_view embedded_meter();
std::string_view gradle_script();
std::string_view page_style();
std::string_view page_libraries();
std::string_view page_script();
std::string_view python_differ();
std::string_view python_tests();
std::string_view observer_source();
std::string_view gin_family();
std::string_view mutation_family();
std::string_view neutral_family();
std::string_view repair_family();
std::string_view slips_family();

}  // namespace mutascape
