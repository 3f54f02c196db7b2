#include "slurm/job_script.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "io/text/messages.h"
#include "io/text/shell_words.h"

namespace slime::slurm {
namespace {

bool consistsOf(std::string_view text, std::string_view marks) {
    return !text.empty() && std::ranges::all_of(text, [&](char byte) {
        return std::isalnum(u8(byte)) != 0 || marks.find(byte) != std::string_view::npos;
    });
}

// Within double quotes sbatch gives a meaning only to a backslash and to the closing quote.
std::string directiveValue(std::string_view option, std::string_view value) {
    if (value.empty() || escapeControls(value) != value ||
        value.find_first_of("\"\\") != std::string_view::npos)
        fail(
            "{} cannot be {}: an #SBATCH line takes no empty value, control character, "
            "double quote or backslash",
            option, quote(value));
    return isPlainWord(value) ? std::string(value) : fmt::format("\"{}\"", value);
}

// Such as --mem=4G, "--mem 4G", "-C a100" or --no-kill.
std::string typedDirective(std::string_view typed) {
    const std::string_view name = typed.substr(0, typed.find_first_of("= "));
    if (!name.starts_with('-') || name.ends_with('-') || !consistsOf(name, "-:"))
        fail("--sbatch takes one option of sbatch, such as --mem=4G, and not {}", quote(typed));
    if (typed.find(" -") != std::string_view::npos)
        fail("{} looks like several options: repeat --sbatch for each", quote(typed));
    if (name == typed) return fmt::format("#SBATCH {}\n", name);
    return fmt::format("#SBATCH {}{}{}\n", name, name.starts_with("--") ? '=' : ' ',
                       directiveValue(name, typed.substr(name.size() + 1)));
}

std::string exportOf(std::string_view assignment) {
    const std::string_view name = assignment.substr(0, assignment.find('='));
    if (name == assignment || !consistsOf(name, "_") || std::isdigit(u8(name.front())) != 0)
        fail("--env takes NAME=VALUE, and not {}", quote(assignment));
    return fmt::format("export {}={}\n", name, shellWord(assignment.substr(name.size() + 1)));
}

std::string withoutPatterns(std::string_view path) {
    std::string escaped;
    for (const char byte : path) escaped.append(byte == '%' ? 2 : 1, byte);
    return escaped;
}

}  // namespace

u64 secondsIn(std::string_view time) {
    std::vector<u64> numbers;
    std::string marks;
    const char* const end = time.data() + time.size();
    for (const char* next = time.data();; marks += *next++) {
        u32 number = 0;
        const auto [after, error] = std::from_chars(next, end, number);
        if (error != std::errc()) marks += '?';
        numbers.push_back(number);
        next = after;
        if (next == end || error != std::errc()) break;
    }
    numbers.resize(4);
    const u64 fromFirst = (numbers[0] * 60 + numbers[1]) * 60 + numbers[2];
    if (marks.empty() || marks == ":") return fromFirst / 60;
    if (marks == "::") return fromFirst;
    if (marks == "-" || marks == "-:" || marks == "-::")
        return ((numbers[0] * 24 + numbers[1]) * 60 + numbers[2]) * 60 + numbers[3];
    fail("--time takes minutes, HH:MM:SS or D-HH:MM:SS, and not {}", quote(time));
}

JobScript::JobScript(const Site& site, std::string_view purpose, std::string_view jobName,
                     const std::string& folder, std::string_view log)
    : site_(site), purpose_(purpose) {
    secondsIn(site.time);
    directive("--job-name", jobName);
    directive("--chdir", folder);
    directive("--output", fmt::format("{}/logs/{}", withoutPatterns(folder), log));
    directive("--time", site.time);
    if (site.account) directive("--account", *site.account);
    if (site.partition) directive("--partition", *site.partition);
    if (site.exclude) directive("--exclude", *site.exclude);
}

void JobScript::directive(std::string_view option) {
    directives_ += fmt::format("#SBATCH {}\n", option);
}

void JobScript::directive(std::string_view option, std::string_view value) {
    directives_ += fmt::format("#SBATCH {}={}\n", option, directiveValue(option, value));
}

void JobScript::askForWorkers(std::string_view gpuOption, std::string_view gpuPrefix) {
    if (site_.gpuType && !consistsOf(*site_.gpuType, "_-."))
        fail("--gpu-type takes a name such as h100, and not {}", quote(*site_.gpuType));
    directive("--cpus-per-task", std::to_string(site_.cpusPerTask));
    if (!gpuOption.empty())
        directive(gpuOption,
                  fmt::format("{}{}1", gpuPrefix, site_.gpuType ? *site_.gpuType + ':' : ""));
    if (site_.exclusive) directive("--exclusive");
}

// `module` is a function that only a login shell is sure to have. The user's options come last, and
// so override ours.
std::string JobScript::text(std::string_view commands) const {
    std::string text = fmt::format("#!/bin/bash{}\n# {}\n{}", site_.modules.empty() ? "" : " -l",
                                   purpose_, directives_);
    for (const std::string& option : site_.options) text += typedDirective(option);
    text += '\n';
    for (const std::string& name : site_.modules)
        text += fmt::format("module load {} || exit 1\n", shellWord(name));
    for (const std::string& assignment : site_.environment) text += exportOf(assignment);
    return text += commands;
}

}  // namespace slime::slurm
