#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <utility>

#include "app/commands/commands.h"
#include "app/options/output_paths.h"
#include "io/text/messages.h"
#include "io/write/output_file.h"
#include "io/write/world_map.h"
#include "reference.h"

namespace slime {
namespace {

struct ShowOptions {
    std::string seed;
    std::string at = "0,0";
    std::string size = "16x16";
    Typed svg;
    bool force = false;
};

std::pair<u32, u32> sizeOption(std::string_view text) {
    const size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos)
        fail("--size is WxH in chunks, such as 32x16, not {}", quote(text));
    return {u32(integerOption("the width in --size", text.substr(0, cross), 1, kMaxMapSide)),
            u32(integerOption("the height in --size", text.substr(cross + 1), 1, kMaxMapSide))};
}

WorldMap surveyWorld(const ShowOptions& asked, Units units, SlimeRule rule) {
    const auto [width, height] = sizeOption(asked.size);
    WorldMap map{seedOption(asked.seed), positionOption("--at", asked.at, units), width};
    if (!std::in_range<i32>(std::max(map.chunkX(width - 1), map.chunkZ(height - 1))))
        fail("that area leaves the 32-bit range of chunk coordinates");
    for (u32 row = 0; row < height; ++row) {
        std::string& chunks = map.rows.emplace_back();
        for (u32 column = 0; column < width; ++column) {
            const reference::Chunk chunk{i32(map.chunkX(column)), i32(map.chunkZ(row))};
            chunks +=
                reference::isSlimeChunk(u64(map.seed.number), chunk, rule.slimeSeed()) ? '#' : '.';
        }
    }
    return map;
}

bool wantsColour() {
    const char* refusal = std::getenv("NO_COLOR");
    return refusal == nullptr || *refusal == '\0';
}

ExitStatus showCommand(const CommonOptions& options, const ShowOptions& asked) {
    const WorldMap map = surveyWorld(asked, options.units(), options.rule());
    if (asked.svg) {
        OutputFile file(*asked.svg, asked.force ? Replace::anything : Replace::nothing);
        file.output().write(svgDrawing(map));
        file.commit();
        if (const std::string extension = extensionOf(*asked.svg);
            !extension.empty() && extension != "svg")
            note("Note: {} is an SVG drawing, whatever its name.", *asked.svg);
        if (asked.svg == "-" || asked.svg == "/dev/stdout") return ExitStatus::complete;
    }
    if (Output::standard().file().isTerminal()) {
        Output::standard().write(terminalDrawing(map, wantsColour()));
    } else {
        Output::standard().write(plainRows(map));
        note("{}.", fmt::join(map.caption(), ". "));
    }
    return ExitStatus::complete;
}

}  // namespace

void addShowCommand(const Command& program, CommonOptions& options) {
    const auto asked = std::make_shared<ShowOptions>();
    const Command command =
        program.addCommand("show", "Draw the slime chunks in a part of a world");
    command.value("--seed", asked->seed, "S", "A number, or text").required();
    command.value("--at", asked->at, "X,Z", "The north-west chunk (default 0,0)");
    command.value("--size", asked->size, "WxH", "In chunks (default 16x16)");
    command.flag("--blocks", options.blocks, "--at is a block, not a chunk");
    addRuleOption(command, options);
    const Option svg =
        command.value("--svg", asked->svg, "F", "Also draw it in F; - is standard output");
    command.flag("--force", asked->force, "Replace an existing F").needs(svg);
    addDeviceOptions(command.under("Accepted, but of no effect here"), options);
    command.examples({"show --seed 10358701894766 --at 51064,419119",
                      "show --seed gargamel --at -100,250 --blocks --svg map.svg"});
    command.runs([&options, asked] { return showCommand(options, *asked); });
}

}  // namespace slime
