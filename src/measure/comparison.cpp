#include "measure/comparison.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "io/text/messages.h"
#include "measure/statistics.h"

namespace slime {
namespace {

// However steady the samples, two runs of one program differ by about this much.
constexpr double kLeastRelativeNoise = 0.02;
constexpr double kLeastNoiseMs = 0.002;
constexpr size_t kFewestRounds = 3;

std::string headingOf(const BenchmarkRecord& record) {
    return escapeControls(fmt::format("{} at {}, {}, on {}", record.pattern,
                                      counted(record.positions, "position", "positions"),
                                      counted(record.jobs, "job", "jobs"), record.device));
}

std::string cellOf(const std::vector<double>& samples) {
    if (samples.empty()) return fmt::format("{:>19}", "-");
    const Spread spread = spreadOf(samples);
    const double percent = spread.median > 0 ? 100 * spread.halfRange / spread.median : 0;
    return fmt::format("{:>12.3f} {:>6}", spread.median, fmt::format("±{:.1f}%", percent));
}

std::string changeOf(const std::vector<double>& before, const std::vector<double>& after) {
    if (before.empty() || after.empty()) return "";
    const Spread a = spreadOf(before);
    const Spread b = spreadOf(after);
    const double noise =
        std::max({2 * (a.halfRange + b.halfRange), kLeastRelativeNoise * a.median, kLeastNoiseMs});
    const char* verdict = b.median < a.median ? "faster" : "slower";
    if (std::abs(b.median - a.median) <= noise) verdict = "no change";
    if (std::min(before.size(), after.size()) < kFewestRounds) verdict = "too few rounds to tell";
    const std::string ratio = a.median > 0 ? fmt::format("{:.3g}", b.median / a.median) : "-";
    return fmt::format("{:>9}  {}", ratio, verdict);
}

}  // namespace

std::string tableOf(const BenchmarkRecord& record) {
    std::string table =
        fmt::format("{}\nmode{:>19}\n", headingOf(record), fmt::join(kTimeKeys, ""));
    for (size_t mode = 0; mode < record.times.size(); ++mode) {
        table += fmt::format("{:>4}", mode);
        for (const std::vector<double>& samples : record.times[mode]) table += cellOf(samples);
        table += '\n';
    }
    return table;
}

std::string tableOf(const BenchmarkRecord& a, const BenchmarkRecord& b) {
    std::string table = fmt::format("A: {}\nB: {}\nmode  {:<9}{:>19}{:>19}{:>9}\n", headingOf(a),
                                    headingOf(b), "stage", "A", "B", "B/A");
    for (size_t mode = 0; mode < a.times.size(); ++mode) {
        for (size_t key = 0; key < kTimeKeys.size(); ++key) {
            const std::vector<double>& before = a.times[mode][key];
            const std::vector<double>& after = b.times[mode][key];
            table += fmt::format("{:>4}  {:<9}{}{}{}\n", mode, kTimeKeys[key], cellOf(before),
                                 cellOf(after), changeOf(before, after));
        }
    }
    return table;
}

std::optional<std::string> matchDifference(const BenchmarkRecord& a, const BenchmarkRecord& b) {
    const auto [inA, inB] = std::ranges::mismatch(a.matches, b.matches);
    if (inA == a.matches.end() && inB == b.matches.end()) return std::nullopt;
    const auto describe = [](auto match, auto end) {
        return match == end ? "no more" : fmt::format("{}", fmt::join(*match, ","));
    };
    return fmt::format("the matches differ at number {}: A has {}, and B has {}",
                       inA - a.matches.begin() + 1, describe(inA, a.matches.end()),
                       describe(inB, b.matches.end()));
}

}  // namespace slime
