#include "io/journal/manifest.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <array>
#include <fstream>

#include "io/journal/checksum.h"
#include "io/text/messages.h"
#include "io/write/json_writer.h"
#include "io/write/output.h"

namespace slime {
namespace {

std::string identityOf(const Where& where) {
    if (const Region* region = where.region()) {
        constexpr std::array kShapes = {"rectangle", "circle", "diamond"};
        return fmt::format("the {} from {},{} to {},{}", kShapes.at(size_t(region->shape())),
                           region->northWest().x, region->northWest().z, region->southEast().x,
                           region->southEast().z);
    }
    u64 checksum = kEmptyChecksum;
    for (const auto [x, z] : *where.positions()) {
        checksum = checksumOf(" ", checksumOf(fmt::format_int(x).c_str(), checksum));
        checksum = checksumOf("\n", checksumOf(fmt::format_int(z).c_str(), checksum));
    }
    return fmt::format("a list of {} with the hash {:016x}", where.size(), checksum);
}

std::string keyText(const Manifest& manifest) { return fmt::format("{:016x}", manifest.key()); }

}  // namespace

Manifest Manifest::of(const DrawnPattern& drawn, bool counts, const Where& where,
                      const Plan& plan) {
    return {drawn.text, counts, identityOf(where), plan.outline()};
}

u64 Manifest::key() const {
    return checksumOf(fmt::format("{}\n{}\n{}\n{} {} {} {} {}", pattern, counts, where,
                                  plan.isCensus, plan.positions, plan.units, plan.positionsPerUnit,
                                  plan.firstX));
}

std::string Manifest::describe() const {
    constexpr size_t kLongestShown = 40;
    return fmt::format("the {} of {} in {}", counts ? "counts" : "seeds",
                       pattern.size() <= kLongestShown ? pattern : quote(pattern), where);
}

std::string Manifest::json() const {
    return JsonObject()
        .add("format", kRunFormat)
        .add("pattern", pattern)
        .add("count", counts)
        .add("where", where)
        .add("census", plan.isCensus)
        .add("positions", plan.positions)
        .add("units", plan.units)
        .add("positions_per_unit", plan.positionsPerUnit)
        .add("first_x", plan.firstX)
        .add("key", keyText(*this))
        .line();
}

Manifest readManifest(const std::filesystem::path& path) {
    constexpr size_t kLongestManifest = size_t{64} << 10;
    std::ifstream file(path, std::ios::binary);
    if (!file) failOn("read", path.string());
    std::string text(kLongestManifest, '\0');
    text.resize(size_t(file.read(text.data(), std::ssize(text)).gcount()));
    try {
        simdjson::dom::parser parser;
        const simdjson::dom::element json = parser.parse(text);
        if (const u64 format = json["format"]; format != kRunFormat) {
            throw std::runtime_error(fmt::format(
                "{} has format {}, and this version knows only {}: use a later pipeline_bench",
                path.string(), format, kRunFormat));
        }
        const PlanOutline plan{json["census"], json["positions"], u32(u64(json["units"])),
                               json["positions_per_unit"], i32(i64(json["first_x"]))};
        Manifest manifest{std::string(json["pattern"]), json["count"], std::string(json["where"]),
                          plan};
        if (keyText(manifest) == std::string_view(json["key"]) && plan.units <= kMaxUnits)
            return manifest;
    } catch (const simdjson::simdjson_error&) {  // NOLINT(bugprone-empty-catch): reported below.
    }
    throw std::runtime_error(path.string() +
                             " is damaged, or is not ours: choose another directory, or if it was "
                             "ours, remove that file and repeat the solve command");
}

}  // namespace slime
