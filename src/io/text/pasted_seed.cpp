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
    const bool isLabelled = trimmed(text.substr(0, mark)).ends_with("seed");
    return isLabelled || value.starts_with('[') ? asInteger(value) : std::nullopt;
}

// Such as "Startwert: 1234", "/seed 1234", "1234L" or "1234 (Java)".
bool isNumberWithLabel(std::string_view text) {
    const size_t mark = text.find_last_of(":=");
    return (mark != std::string_view::npos && isInteger(text.substr(mark + 1))) ||
           (hasDigit(text) &&
            (contains(text, "seed ") || contains(text, "seed:") || contains(text, "seed="))) ||
           (text.ends_with('l') && isInteger(text.substr(0, text.size() - 1))) ||
           (contains(text, "(") && isInteger(text.substr(0, text.find('('))));
}

// Also one that starts with its host, such as "youtu.be/abc".
bool isLink(std::string_view text) {
    const std::string_view host = text.substr(0, text.find('/'));
    const size_t dot = host.rfind('.');
    const bool hasHost = host != text && dot != 0 && dot != std::string_view::npos &&
                         dot + 2 < host.size() && !contains(host, " ") &&
                         !hasDigit(host.substr(dot));
    return hasHost || contains(text, "://") || text.starts_with("www.");
}

std::optional<i64> seedInLink(std::string_view link) {
    if (contains(link, "bedrock"))
        throw BadText(
            "the link is for Bedrock edition, where the seed plays no part in slime chunks: "
            "see --edition bedrock");
    std::string_view value;
    if (contains(link, "chunkbase.com/"))
        value = after(link, contains(link, "seed=") ? "seed=" : "#");
    if (contains(link, "mcseedmap.net/")) value = after(link, "-java/");
    return asInteger(value.substr(0, value.find_first_of("&#?/> ")));
}

bool looksLikePath(const std::string& text) {
    const std::string extension = lowerCase(std::filesystem::path(text).extension().string());
    return contains(text, ":\\") || contains(lowerCase(text), ".minecraft") ||
           extension == ".txt" || extension == ".csv" || extension == ".dat";
}

void refuseUnlikelyText(const std::string& text) {
    constexpr size_t kSeedBoxCharacters = 32;
    if (looksLikePath(text))
        fail<BadText>(
            "{} names a file or a folder: give a save with --save, or type the number that /seed "
            "shows in the game",
            quote(text));
    if (const std::optional<i64> number = asInteger(text))
        fail<BadText>("{} has marks that the game does not take in a number: write {}", quote(text),
                      *number);
    // This names what is wrong with it.
    if (looksNumeric(text)) parseInteger(text);
    if (hasDigit(text) && isLikelyDamage(text))
        fail<BadText>("{} looks like a damaged number: type only its digits and its sign",
                      quote(text));
    if (isNumberWithLabel(lowerCase(folded(text))))
        fail<BadText>("{} has more than a number: type only the seed", quote(text));
    if (utf16Of(text).value_or(u"").size() > kSeedBoxCharacters)
        fail<BadText>("{} is longer than the {} characters of the seed box: type only the seed",
                      quote(text), kSeedBoxCharacters);
}

}  // namespace

std::optional<i64> seedNamedBy(std::string_view pasted) {
    const std::string text = lowerCase(folded(pasted));
    if (!isLink(text)) return labelledSeed(text);
    if (const std::optional<i64> seed = seedInLink(text)) return seed;
    fail<BadText>(
        "{} is no link of Chunkbase or mcseedmap.net with a seed's number: type only the seed",
        quote(pasted));
}

bool isBedrockLink(std::string_view pasted) {
    const std::string text = lowerCase(folded(pasted));
    return contains(text, "bedrock") &&
           (contains(text, "chunkbase.com/") || contains(text, "mcseedmap.net/"));
}

// Such as "platform=java_1_21_4", "platform=java_1_21_4_lb" or "mcseedmap.net/1.21.5-Java".
std::pair<std::optional<world::Version>, std::optional<world::WorldType>> generatorInLink(
    std::string_view pasted) {
    const std::string link = lowerCase(folded(pasted));
    const std::string_view named =
        after(link, contains(link, "platform=") ? "platform=java_" : "mcseedmap.net/");
    std::string version(named.substr(0, named.find_first_not_of("0123456789._")));
    const bool isLarge = version.ends_with('_') && named.substr(version.size()).starts_with("lb");
    if (version.ends_with('_')) version.pop_back();
    std::ranges::replace(version, '_', '.');
    return {world::Version::named(version),
            isLarge ? std::optional(world::WorldType::largeBiomes) : std::nullopt};
}

Seed pastedSeed(std::string_view pasted) {
    Seed seed = typedSeed(pasted);
    if (!seed.text) return seed;
    if (const std::optional<i64> number = seedNamedBy(*seed.text)) return {*number};
    refuseUnlikelyText(*seed.text);
    return seed;
}

}  // namespace slime
