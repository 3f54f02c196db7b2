#include "app/manual.h"

#include <fmt/ranges.h>

#include "platform/version.h"

namespace slime {
namespace {

// Such as "slurm run", and empty for the program itself.
using Visit = std::function<void(const std::string& path, const CommandHelp& command)>;

// NOLINTNEXTLINE(misc-no-recursion): commands nest two deep.
void forEachCommand(const CommandHelp& command, const Visit& visit, const std::string& path = "") {
    visit(path, command);
    for (const CommandHelp& inner : command.commands)
        forEachCommand(inner, visit, path + (path.empty() ? "" : " ") + inner.name);
}

std::string escapedWith(std::string_view text, std::string_view marks) {
    std::string escaped;
    for (const char byte : text) {
        if (marks.find(byte) != std::string_view::npos) escaped += '\\';
        escaped += byte;
    }
    return escaped;
}

// A line that starts with a dot would be a request.
std::string roffLine(std::string_view text) { return "\\&" + escapedWith(text, "-\\") + '\n'; }

std::string manSection(const std::string& path, const CommandHelp& command) {
    std::string text = path.empty() ? ".SH DESCRIPTION\n" : ".SH \"pipeline_bench " + path + "\"\n";
    text += roffLine(command.summary);
    for (const OptionHelp& option : command.options) {
        const std::vector<std::string>& choices = option.traits.choices;
        text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}", escapedWith(option.name, "-"),
                            option.form, roffLine(option.text));
        if (!choices.empty())
            text += ".br\n" + roffLine(fmt::format("One of: {}", fmt::join(choices, ", ")));
    }
    if (!command.examples.empty()) text += ".PP\nFor example:\n";
    for (const std::string& example : command.examples)
        text += ".IP\n" + roffLine("pipeline_bench " + example);
    return text;
}

constexpr std::string_view kBashFunction = R"sh(_pipeline_bench() {{
    local command='' word=${{COMP_WORDS[COMP_CWORD]}} offers='' i
    for ((i = 1; i < COMP_CWORD; i++)); do
        case "${{command:+$command }}${{COMP_WORDS[i]}}" in
        '{paths}') command="${{command:+$command }}${{COMP_WORDS[i]}}" ;;
        esac
    done
    # Where nothing is offered, the shell offers files.
    case "$command:${{COMP_WORDS[COMP_CWORD - 1]}}:$word" in
{values}{names}    esac
    COMPREPLY=($(compgen -W "$offers" -- "$word"))
}}
complete -o default -F _pipeline_bench pipeline_bench
)sh";

}  // namespace

std::string manPage(const CommandHelp& program) {
    std::string text = fmt::format(
        ".TH PIPELINE_BENCH 1 \"\" \"pipeline_bench {}\"\n.ad l\n.nh\n.SH NAME\npipeline_bench \\- "
        "find Minecraft's slime chunks, farms and seeds\n"
        ".SH SYNOPSIS\n.B pipeline_bench\nFILE [REPEATS] [OPTION...]\n.br\n.B "
        "pipeline_bench\nCOMMAND [OPTION...]\n",
        kVersion);
    forEachCommand(program, [&](const std::string& path, const CommandHelp& command) {
        text += manSection(path, command);
    });
    return text +
           ".SH \"EXIT STATUS\"\n0 for a complete answer, 1 for an error or a failed check, and 3 "
           "for an incomplete answer.\n";
}

std::string bashCompletion(const CommandHelp& program) {
    std::vector<std::string> paths;
    std::string values;
    std::string names;
    forEachCommand(program, [&](const std::string& path, const CommandHelp& command) {
        if (!path.empty()) paths.push_back(path);
        std::string options = "--help";
        std::string arguments;
        for (const CommandHelp& inner : command.commands) arguments += ' ' + inner.name;
        for (const OptionHelp& option : command.options) {
            const std::string choices = fmt::to_string(fmt::join(option.traits.choices, " "));
            option.isPositional() ? arguments += ' ' + choices : options += ' ' + option.name;
            if (!option.isPositional() && !option.form.empty())
                values +=
                    fmt::format("    '{}:{}:'*) offers='{}' ;;\n", path, option.name, choices);
        }
        names += fmt::format("    '{0}:'*:-*) offers='{1}' ;;\n    '{0}:'*) offers='{2}' ;;\n",
                             path, options, arguments);
    });
    return fmt::format(kBashFunction, fmt::arg("paths", fmt::join(paths, "' | '")),
                       fmt::arg("values", values), fmt::arg("names", names));
}

std::string zshCompletion(const CommandHelp& program) {
    return "#compdef pipeline_bench\nautoload -Uz bashcompinit && bashcompinit\n" +
           bashCompletion(program) + "_bash_complete -o default -F _pipeline_bench\n";
}

std::string fishCompletion(const CommandHelp& program) {
    std::string text;
    forEachCommand(program, [&](const std::string& path, const CommandHelp& command) {
        const auto add = [&](const std::string& offer, std::string_view description) {
            text += fmt::format("complete -c pipeline_bench -n '{}' {} -d '{}'\n",
                                path.empty() ? "__fish_use_subcommand"
                                             : "__fish_seen_subcommand_from " + command.name,
                                offer, escapedWith(description, "'\\"));
        };
        for (const CommandHelp& inner : command.commands) add("-a " + inner.name, inner.summary);
        for (const OptionHelp& option : command.options) {
            std::string offer = option.isPositional() ? "" : "-l " + option.name.substr(2);
            if (!option.form.empty()) offer += option.traits.isPath ? " -r" : " -x";
            if (!option.traits.choices.empty())
                offer += fmt::format(" -a '{}'", fmt::join(option.traits.choices, " "));
            if (!offer.empty()) add(offer, option.text);
        }
    });
    return text;
}

}  // namespace slime
