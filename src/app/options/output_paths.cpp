#include "app/options/output_paths.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <vector>

#include "app/console.h"
#include "io/journal/run_directory.h"
#include "io/read/header.h"
#include "io/text/messages.h"
#include "platform/file.h"

namespace slime {
namespace {

namespace fs = std::filesystem;

// Empty for a device or a pipe, which is never replaced.
fs::path resolved(const std::string& path) {
    std::error_code unknown;
    if (fs::is_other(path, unknown)) return {};
    return fs::weakly_canonical(fs::absolute(path, unknown), unknown);
}

bool isPartOfRun(const fs::path& file, std::span<const std::string> runDirectories) {
    const auto holdsFile = [&](const std::string& directory) {
        return resolved((directory / file.filename()).string()) == file;
    };
    return hasNameOfRunFile(file) &&
           (std::ranges::any_of(runDirectories, holdsFile) || storedManifest(file.parent_path()));
}

}  // namespace

void refuseOverOtherFiles(std::string_view option, const std::string& path,
                          std::span<const GivenOption> given,
                          std::span<const std::string> runDirectories) {
    if (path == "-") return;
    for (const fs::path& written : {resolved(path), resolved(path + ".partial")}) {
        if (written.empty()) continue;
        if (isPartOfRun(written, runDirectories))
            fail("{} would replace {}, which belongs to a run directory", option, path);
        for (const GivenOption& other : given) {
            if (!other.isPath || !other.value || other.name == option) continue;
            const bool isSame = other.value == "-"
                                    ? other.use != Use::result && isStandardInput(written)
                                    : isSameFile(resolved(*other.value), written);
            if (isSame ||
                (other.use == Use::result && resolved(*other.value + ".partial") == written))
                fail("{} would replace {}: choose another name", option, written.string());
        }
    }
}

void checkOutputPath(const ResultOptions& result, std::span<const GivenOption> given,
                     std::span<const std::string> runDirectories) {
    if (!result.output) return;
    refuseOverOtherFiles("--output", *result.output, given, runDirectories);
    constexpr std::array<std::string_view, 6> kNeverWritten = {"tsv", "xls", "xlsx",
                                                               "ods", "gz",  "zip"};
    if (!result.format && std::ranges::count(kNeverWritten, extensionOf(*result.output)) != 0)
        note("Note: {} gets the format {}, whatever its name.", *result.output, result.usualFormat);
}

std::string extensionOf(const std::string& path) {
    return plainName(fs::path(path).extension().string());
}

}  // namespace slime
