// Text as words for a POSIX shell.
#pragma once

#include <algorithm>
#include <cctype>
#include <span>
#include <string>
#include <string_view>

namespace slime {

// Nothing in it means anything to a shell, or to Slurm's reader of directives.
inline bool isPlainWord(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](char byte) {
        return std::isalnum(static_cast<unsigned char>(byte)) != 0 ||
               std::string_view("%+,-./:=@_").find(byte) != std::string_view::npos;
    });
}

// In single quotes unless it is plain.
inline std::string shellWord(std::string_view text) {
    if (isPlainWord(text)) return std::string(text);
    std::string word = "'";
    for (const char byte : text)
        word += byte == '\'' ? std::string(R"('\'')") : std::string(1, byte);
    return word + '\'';
}

inline std::string shellWords(std::span<const std::string> words) {
    std::string line;
    for (const std::string& word : words)
        line.append(line.empty() ? 0 : 1, ' ').append(shellWord(word));
    return line;
}

}  // namespace slime
