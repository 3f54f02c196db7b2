// The solver's arithmetic and the reference, against facts from Java and against each other.
#include <algorithm>
#include <limits>
#include <random>

#include "reference.h"
#include "search/gaining_inputs.h"
#include "search/solve/root_sieve.h"
#include "support/catch.h"

namespace slime {
namespace {

std::vector<i32> slimeInFirstRow(u64 seed) {
    std::vector<i32> found;
    for (i32 x = 0; x < 40; ++x)
        if (reference::isSlimeChunk(seed, {x, 0})) found.push_back(x);
    return found;
}

reference::Observation squareAt(reference::Chunk corner, i32 side) {
    reference::Observation square;
    for (i32 i = 0; i < side * side; ++i)
        square.slime.push_back(reference::offsetChunk(corner, i % side, i / side));
    return square;
}

TEST_CASE("the reference gives what Java gives") {
    CHECK(slimeInFirstRow(1234) == std::vector{9, 14, 23, 32, 37});
    CHECK(slimeInFirstRow(0) == std::vector{15, 19, 28});
    CHECK(squareAt({-2816, -1989}, 3).holdsIn(413563856));
    // Arithmetic without Java's overflow puts a block here.
    CHECK_FALSE(squareAt({4158, -10303}, 3).holdsIn(413563856));
    // A redraw makes the first, and spoils the second.
    CHECK(squareAt({0, 0}, 2).holdsIn(46661050594252));
    CHECK_FALSE(squareAt({0, 0}, 2).holdsIn(106162590635998));
}

TEST_CASE("the solver's rule is the reference's, up to the 32-bit limits") {
    constexpr i32 kMax = std::numeric_limits<i32>::max();
    constexpr std::array kEdges = {0, -1, 46340, 46341, -46341, 65536, kMax, -kMax, -kMax - 1};
    std::mt19937_64 random(1);
    const auto coordinate = [&] {
        return random() % 2 == 0 ? kEdges[random() % kEdges.size()] : i32(random());
    };
    for (int i = 0; i < 100'000; ++i) {
        const u64 seed = random();
        const reference::Chunk at{coordinate(), coordinate()};
        const i32 slimeSeed = i % 2 == 0 ? kUsualSlimeSeed : i32(random());
        REQUIRE(SlimeRule(slimeSeed).isSlime(seed + termX(at.x) + termZ(at.z)) ==
                reference::isSlimeChunk(seed, at, slimeSeed));
    }
}

TEST_CASE("an even draw is a multiple of five exactly on the arc") {
    std::mt19937_64 random(2);
    for (int i = 0; i < 100'000; ++i) {
        const u64 input = random();
        if (!SlimeRule().isEven(input)) continue;
        REQUIRE((angleOf(SlimeRule(), input) <= kSlimeArc) ==
                (SlimeRule().firstDraw(input) % 5 == 0));
        const u32 turn = u32(random() % kTopCount);
        REQUIRE(angleOf(SlimeRule(), turnedSeed(SlimeRule(), input, turn)) ==
                angleOf(SlimeRule(), input) + (turn << kTurnShift));
    }
}

TEST_CASE("a window holds exactly the angles that its cells allow") {
    // A turn is the unit here, so that both ends of the arc are met exactly.
    constexpr u32 kArc = 40U << kTurnShift;
    for (i32 on = -45; on <= 45; ++on) {
        for (i32 off = -45; off <= 45; ++off) {
            AngleWindow window(kArc);
            window.keepOnArc(u32(on) << kTurnShift);
            window.keepOffArc(u32(off) << kTurnShift);
            std::vector<i32> expected;
            std::vector<i32> held;
            for (i32 turn = -50; turn <= 90; ++turn) {
                const bool onArc =
                    std::min(turn, turn + on) >= 0 && std::max(turn, turn + on) <= 40;
                if (onArc && (turn + off < 0 || turn + off >= 40)) expected.push_back(turn);
                if (!window.empty() && window.turnsFrom(0).contains(u32(turn)))
                    held.push_back(turn);
            }
            REQUIRE(held == expected);
        }
    }
}

TEST_CASE("no state is redrawn twice in a row") {
    u32 greatest = 0;
    for (u64 state = u64{kLeastRedrawn} << 17; state <= kSeedMask; ++state)
        greatest = std::max(greatest, drawOf(nextState(state)));
    CHECK(greatest < kLeastRedrawn);
}

TEST_CASE("each root's four redrawn inputs make up all that gain") {
    std::vector<u64> byRoot;
    for (u32 root = 0; root < kRootCount; ++root) {
        for (u32 which = 0; which < kRedrawsPerRoot; ++which) {
            const u64 input =
                inputWithFirstState(SlimeRule(), redrawnState(SlimeRule(), root, which));
            if (rootOf(input) == root && gains(SlimeRule(), input)) byRoot.push_back(input);
        }
    }
    std::vector<u64> listed(gainingInputs(SlimeRule()).begin(), gainingInputs(SlimeRule()).end());
    std::ranges::sort(byRoot);
    std::ranges::sort(listed);
    CHECK(listed.size() == kGainingInputs);
    CHECK(std::ranges::count_if(listed, [](u64 input) { return SlimeRule().isEven(input); }) ==
          91'744 - 52'422);
    CHECK((byRoot == listed));
    CHECK(
        std::ranges::all_of(listed, [](u64 input) { return rootAllowsSlime(SlimeRule(), input); }));
    CHECK(std::ranges::all_of(listed,
                              [](u64 input) { return reference::isSlimeChunk(input, {0, 0}); }));
}

TEST_CASE("the quick tests of a redraw agree with the rule on every redrawn input") {
    const SlimeRule rule(GENERATE(kUsualSlimeSeed, -424242));
    u32 wrong = 0;
    for (u32 root = 0; root < kRootCount; ++root) {
        const u32 gaining = gainingRedraws(rule, root);
        for (u32 which = 0; which < kRedrawsPerRoot; ++which) {
            const u64 input = inputWithFirstState(rule, redrawnState(rule, root, which));
            wrong += u32{(gaining >> which & 1) != u32{gains(rule, input)}};
            wrong += u32{!mayBeSlime(rule, input)};
        }
        const u64 other = root * 0x9E3779B97F4A7C15;
        wrong += u32{mayBeSlime(rule, other) != rule.isSlime(other)};
    }
    CHECK(wrong == 0);
}

}  // namespace
}  // namespace slime
