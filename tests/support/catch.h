// Distributions ship Catch2 2 or 3; the tests use what the two have in common.
#pragma once

#ifdef WITH_CATCH2_V3
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <string>

inline auto says(const std::string& text) {
#ifdef WITH_CATCH2_V3
    return Catch::Matchers::ContainsSubstring(text);
#else
    return Catch::Matchers::Contains(text);
#endif
}
