#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/options/output_paths.h"
#include "io/shipped.h"
#include "io/text/messages.h"
#include "io/write/output_file.h"

namespace slime {
namespace {

struct ShippedOptions {
    Typed name;
    std::string output = "-";
    bool force = false;
};

std::string shippedText(const Typed& name) {
    std::string list;
    for (const ShippedFile& file : shippedFiles()) {
        if (file.name == name || fmt::format("data/{}", file.name) == name)
            return std::string(file.text);
        list += fmt::format("{:<22}{}\n", file.name, file.purpose);
    }
    if (name) fail("{} is not shipped: `pipeline_bench shipped` lists what is", quote(*name));
    return list;
}

}  // namespace

void addShippedCommand(const Command& program) {
    const auto asked = std::make_shared<ShippedOptions>();
    const Command command =
        program.addCommand("shipped", "Print a table of results, or a sample, that is built in");
    command.value("NAME", asked->name, "", "Which one (default: list them)");
    command.value("--output", asked->output, "F", "Write to F");
    command.flag("--force", asked->force, "Replace an existing F");
    command.examples({"shipped best-farms.csv", "shipped positions.txt --output positions.txt"});
    command.runs([asked] {
        const std::string text = shippedText(asked->name);
        refuseOverOtherFiles("--output", asked->output, {}, {});
        OutputFile file(asked->output, asked->force ? Replace::anything : Replace::nothing);
        file.output().write(text);
        file.commit();
        return ExitStatus::complete;
    });
}

}  // namespace slime
