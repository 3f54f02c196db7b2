#include "io/text/pasted_seed.h"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "io/text/line_reader.h"
#include "io/text/messages.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace slime {
namespace {

std::string_view after(std::string_view text, std::string_view mark) {
    return contains(text, mark) ? text.substr(text.find(mark) + mark.size()) : "";
}

// "Seed: [N]" in any language and in a log, or "level-seed=N".
std::optional<i64> labelledSeed(std::string_view text) {
    const size_t mark = text.find_last_of(":=");
    if (mark == std::string_view::npos) return std::nullopt;
    const std::string_view value = trimmed(text.substr(mark + 1));
    const bool isLabelled = lowerCase(trimmed(text.substr(0, mark))).ends_with("seed");
    return isLabelled || value.starts_with('[') ? asInteger(value) : std::nullopt;
}

bool looksLikePath(const std::string& text) {
    std::error_code unknown;
    const std::string extension = lowerCase(std::filesystem::path(text).extension().string());
    return std::filesystem::exists(text, unknown) || contains(text, ":\\") ||
           contains(lowerCase(text), ".minecraft") || extension == ".txt" || extension == ".csv" ||
           extension == ".dat";
}

void refuseUnlikelyText(const std::string& text) {
    constexpr size_t kSeedBoxCharacters = 32;
    if (looksLikePath(text))
        fail<BadText>("{} names a file or a folder: type the number that /seed shows in the game",
                      quote(text));
    if (const std::optional<i64> number = asInteger(text))
        fail<BadText>("{} has marks that the game does not take in a number: write {}", quote(text),
                      *number);
    // This names what is wrong with it.
    if (looksNumeric(text)) parseInteger(text);
    if (hasDigit(text) && isLikelyDamage(text))
        fail<BadText>("{} looks like a damaged number: type only its digits and its sign",
                      quote(text));
    if (contains(lowerCase(text), "seed:") || contains(lowerCase(text), "seed="))
        fail<BadText>("{} has no whole number after its label: type only the seed", quote(text));
    if (utf16Of(text).value_or(u"").size() > kSeedBoxCharacters)
        fail<BadText>("{} is longer than the {} characters of the seed box: type only the seed",
                      quote(text), kSeedBoxCharacters);
}

}  // namespace

std::optional<i64> seedInLink(std::string_view text) {
    const std::string link = lowerCase(text);
    const bool isChunkbase = contains(link, "chunkbase.com/");
    const bool isSeedMap = contains(link, "mcseedmap.net/");
    if (!isChunkbase && !isSeedMap && !contains(link, "://") && !link.starts_with("www."))
        return std::nullopt;
    if (contains(link, "bedrock"))
        throw BadText(
            "the link is for Bedrock edition, where the seed plays no part in slime chunks: this "
            "program is for Java edition");
    std::string_view value;
    if (isChunkbase) value = after(link, contains(link, "seed=") ? "seed=" : "#");
    if (isSeedMap) value = after(link, "-java/");
    if (const std::optional<i64> seed = asInteger(value.substr(0, value.find_first_of("&#?/> "))))
        return seed;
    fail<BadText>(
        "{} is no link of Chunkbase or mcseedmap.net with a seed's number: type only the seed",
        quote(text));
}

Seed pastedSeed(std::string_view pasted) {
    Seed seed = typedSeed(pasted);
    if (!seed.text) return seed;
    if (const std::optional<i64> number = seedInLink(*seed.text)) return {*number};
    if (const std::optional<i64> number = labelledSeed(*seed.text)) return {*number};
    refuseUnlikelyText(*seed.text);
    return seed;
}

}  // namespace slime
