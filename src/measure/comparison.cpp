#include "measure/comparison.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>
#include <vector>

#include "io/text/messages.h"
#include "measure/statistics.h"

namespace slime {
namespace {

// However steady the samples, two runs of one program differ by about this much.
constexpr double kLeastRelativeNoise = 0.02;
constexpr double kLeastNoiseMs = 0.01;
// Noise may hide a change of this size, but must not deny it.
constexpr double kLargeRelativeChange = 0.1;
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

enum class Verdict : u8 { slower, faster, tooFewRounds, tooNoisy, noChange };

std::string_view wordsFor(Verdict verdict) {
    constexpr std::array kWords = {"slower", "faster", "too few rounds to tell",
                                   "too noisy to tell", "no change"};
    return kWords.at(size_t(verdict));
}

Verdict verdictOn(const std::vector<double>& before, const std::vector<double>& after) {
    if (std::min(before.size(), after.size()) < kFewestRounds) return Verdict::tooFewRounds;
    const Spread a = spreadOf(before);
    const Spread b = spreadOf(after);
    const double change = std::abs(b.median - a.median);
    if (change <= std::max(kLeastRelativeNoise * a.median, kLeastNoiseMs)) return Verdict::noChange;
    if (change > 2 * (a.halfRange + b.halfRange))
        return b.median < a.median ? Verdict::faster : Verdict::slower;
    return change > kLargeRelativeChange * a.median ? Verdict::tooNoisy : Verdict::noChange;
}

std::string changeOf(const std::vector<double>& before, const std::vector<double>& after) {
    if (before.empty() || after.empty()) return "";
    const double a = spreadOf(before).median;
    const std::string ratio = a > 0 ? fmt::format("{:.3g}", spreadOf(after).median / a) : "-";
    return fmt::format("{:>9}  {}", ratio, wordsFor(verdictOn(before, after)));
}

const std::vector<double>& hostTimes(const BenchmarkRecord& record, size_t mode) {
    static_assert(kTimeKeys.front() == "host_ms");
    return record.times[mode].front();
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

std::string speedTableOf(const BenchmarkRecord& record) {
    constexpr std::array kModeNames = {"plain", "tuned", "roots by class", "compacted"};
    constexpr std::string_view kRow = "{:<20}{:>12}{:>14}{:>14}{:>10}\n";
    if (hostTimes(record, 0).empty()) return "";
    std::string table = fmt::format(kRow, "mode", "host_ms", "positions/s", "jobs/s", "speed-up");
    const double plainMs = spreadOf(hostTimes(record, 0)).median;
    for (size_t mode = 0; mode < record.times.size(); ++mode) {
        if (hostTimes(record, mode).empty()) continue;
        const double ms = spreadOf(hostTimes(record, mode)).median;
        table += fmt::format(
            kRow, fmt::format("{} {}", mode, kModeNames.at(mode)), fmt::format("{:.3f}", ms),
            roughly(double(record.positions) / ms * 1000), roughly(double(record.jobs) / ms * 1000),
            fmt::format("{:.1f}x", plainMs / ms));
    }
    return table;
}

std::string overallVerdict(const BenchmarkRecord& a, const BenchmarkRecord& b) {
    if (std::tie(a.pattern, a.positions, a.jobs) != std::tie(b.pattern, b.positions, b.jobs))
        return "none, since A and B timed different searches";
    std::map<Verdict, std::vector<size_t>> modesWith;
    for (size_t mode = 0; mode < a.times.size(); ++mode)
        if (!hostTimes(a, mode).empty() || !hostTimes(b, mode).empty())
            modesWith[verdictOn(hostTimes(a, mode), hostTimes(b, mode))].push_back(mode);
    if (modesWith.size() > 1) modesWith.erase(Verdict::noChange);
    std::vector<std::string> parts;
    parts.reserve(modesWith.size());
    for (const auto& [verdict, modes] : modesWith) {
        parts.push_back(fmt::format("{} in {} {}", wordsFor(verdict),
                                    modes.size() == 1 ? "mode" : "modes", fmt::join(modes, ", ")));
    }
    return fmt::to_string(fmt::join(parts, "; "));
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
