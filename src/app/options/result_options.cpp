#include "app/options/result_options.h"

#include "app/options/output_paths.h"

namespace slime {

Format ResultOptions::parsedFormat() const {
    constexpr std::array<std::string_view, 3> kChosenByName = {"csv", "json", "jsonl"};
    const std::string extension = extensionOf(output.value_or(""));
    const std::string name = format.value_or(
        std::ranges::count(kChosenByName, extension) != 0 ? extension : usualFormat);
    return Format(std::ranges::find(kFormatNames, name) - kFormatNames.begin());
}

}  // namespace slime
