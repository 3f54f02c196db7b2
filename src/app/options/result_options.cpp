#include "app/options/result_options.h"

#include "app/options/output_paths.h"
#include "io/text/messages.h"

namespace slime {

Format ResultOptions::parsedFormat() const {
    constexpr std::array<std::string_view, 3> kChosenByName = {"csv", "json", "jsonl"};
    constexpr std::array<std::string_view, 6> kNeverWritten = {"tsv", "xls", "xlsx",
                                                               "ods", "gz",  "zip"};
    const std::string extension = extensionOf(output.value_or(""));
    if (!format && std::ranges::count(kNeverWritten, extension) != 0)
        fail(
            "there is no format for .{}: end the name in .csv, and for a spreadsheet add --format "
            "excel",
            extension);
    const std::string name = format.value_or(
        std::ranges::count(kChosenByName, extension) != 0 ? extension : usualFormat);
    return Format(std::ranges::find(kFormatNames, name) - kFormatNames.begin());
}

}  // namespace slime
