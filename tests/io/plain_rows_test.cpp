// The quick way through plain rows, against the tolerant reader.
#include "io/read/plain_rows.h"

#include <fmt/ranges.h>

#include <random>
#include <set>

#include "core/repeats.h"
#include "io/read/position_reader.h"
#include "support/catch.h"

namespace slime::test {
namespace {

// All that a caller can see of it.
std::string outcomeOfReading(const std::string& text, const ReadOptions& options) {
    LineReader file = LineReader::ofText("f", text);
    PositionList list;
    try {
        readPositions(file, options, list);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    std::string rows;
    for (const auto [x, z] : list.positions) rows += fmt::format("{},{} ", x, z);
    return fmt::format("read {}{} {} {}", rows, list.seeds, list.notSlimeRows, list.notes);
}

class RandomFile {
public:
    explicit RandomFile(u64 seed) : random_(seed) {}

    std::string text(bool hasSeeds) {
        const std::string end = oneOf({"\n", "\n", "\r\n", "\r"});
        const std::string delimiter = oneOf({" ", ",", ";", "\t"});
        std::string all = hasSeeds
                              ? oneOf({"", "", "seed" + end, "seed,x,z" + end})
                              : oneOf({"", "", "x" + delimiter + "z" + end, "z,x" + end,
                                       "block_x,block_z" + end, "# z,x" + end, "x,z,slime" + end});
        for (u64 rows = random_() % 60; rows != 0; --rows) {
            if (random_() % 40 == 0)
                all += oneOf({"",
                              "# z,x",
                              "x,z",
                              "z,x",
                              "1,2,3",
                              "1 2 3 4",
                              "(4),(5)",
                              "+4 5",
                              "4.0",
                              "-",
                              "4 -",
                              "4-5",
                              "7 8 # not slime",
                              "Total,1,2",
                              "4:5",
                              "4/",
                              "4\xC2\xA0",
                              "-9223372036854775808",
                              "9223372036854775808",
                              "\t4\t5",
                              "18446744073709551617",
                              "2147483648 0",
                              "34359738367,-0"});
            else
                all += hasSeeds ? number(19) : number(9) + delimiter + number(9);
            all += end;
        }
        return all;
    }

    // Long enough for several pieces at once, between a few lines that are not plain.
    std::string longText(bool hasSeeds, bool hasError) {
        std::string all;
        for (u32 row = 0; row < 36'000; ++row) {
            all += hasSeeds ? number(18) : number(9) + ' ' + number(9);
            all += random_() % 25'000 == 0 ? " # odd\r\n" : "\n";
            if (hasError && row == 33'000) all += "1.5e99 -\n";
        }
        return all;
    }

private:
    std::string oneOf(const std::vector<std::string>& choices) {
        return choices[random_() % choices.size()];
    }

    std::string number(u64 mostDigits) {
        std::string digits = oneOf({"", "-"});
        for (u64 left = 1 + random_() % mostDigits; left != 0; --left)
            digits += char('0' + random_() % (left == 19 ? 9 : 10));
        return digits;
    }

    std::mt19937_64 random_;
};

TEST_CASE("a file reads the same with and without the quick way") {
    u32 accepted = 0;
    for (u64 seed = 0; seed < 3000; ++seed) {
        ReadOptions options{.units = seed % 3 == 0 ? Units::blocks : Units::chunks,
                            .maxPositions = seed % 7 == 0 ? 30U : 1000U,
                            .wanted = seed % 2 == 0 ? Wanted::seeds : Wanted::positions};
        const std::string text = RandomFile(seed).text(options.wanted == Wanted::seeds);
        CAPTURE(seed, text);
        const std::string quick = outcomeOfReading(text, options);
        // Only the tolerant reader can keep them.
        options.keepsBlocks = true;
        REQUIRE(quick == outcomeOfReading(text, options));
        accepted += quick.starts_with("read ") ? 1 : 0;
    }
    CHECK(accepted > 1000);
}

TEST_CASE("a long file reads the same on any number of threads") {
    for (u64 seed = 0; seed < 8; ++seed) {
        const bool hasSeeds = seed % 2 == 0;
        const std::string text = RandomFile(seed).longText(hasSeeds, seed == 2 || seed == 3);
        ReadOptions options{.maxPositions = seed >= 6 ? 31'000U : 100'000U,
                            .wanted = hasSeeds ? Wanted::seeds : Wanted::positions,
                            .threads = 3};
        const std::string quick = outcomeOfReading(text, options);
        CAPTURE(seed, quick.substr(0, 100));
        CHECK(quick.starts_with("read ") == (seed < 2 || seed == 4 || seed == 5));
        options.keepsBlocks = true;
        CHECK((quick == outcomeOfReading(text, options)));
    }
}

TEST_CASE("the quick way takes plain lines, and stops before any other") {
    const std::string padding(64, '#');
    LineReader file = LineReader::ofText("f", "-17,999999999\r\n0,-0\n1;2\n" + padding);
    std::vector<Position> positions;
    PlainReader(file, 1).readPositions(',', Units::blocks, 9, positions);
    CHECK(positions == std::vector<Position>{{-2, 62'499'999}, {0, 0}});
    CHECK(file.next() == "1;2");
    file =
        LineReader::ofText("f", "-9223372036854775807\n12345678\n9223372036854775808\n" + padding);
    std::vector<i64> seeds;
    PlainReader(file, 1).readSeeds(9, seeds);
    CHECK(seeds == std::vector<i64>{-9'223'372'036'854'775'807, 12'345'678});
}

TEST_CASE("a list sorts the same on any number of threads") {
    const u32 threads = GENERATE(1, 2, 3, 5);
    std::mt19937 random(threads);
    std::vector<u32> values(GENERATE(0, 7, 5 * kParallelGrain + 3));
    for (u32& value : values) value = u32(random() % 50'000);
    std::vector<u32> sorted = values;
    std::ranges::sort(sorted);
    sortInParallel(std::span(values), threads);
    CHECK((values == sorted));
}

TEST_CASE("of repeated values the first are kept, in their order") {
    const u64 count = GENERATE(0, 1, 5, 1000, 50'000);
    const u64 range = GENERATE(u64{3}, u64{40'000}, ~u64{0});
    std::mt19937_64 random(count);
    std::vector<u64> values;
    std::vector<u64> firsts;
    for (std::set<u64> seen; values.size() < count;)
        if (seen.insert(values.emplace_back(random() % range)).second)
            firsts.push_back(values.back());
    dropRepeats(values, GENERATE(1, 3));
    CHECK(values == firsts);
}

}  // namespace
}  // namespace slime::test
