// What `show` marks, and its pictures.
#include <fmt/format.h>
#include <png.h>

#include <array>

#include "support/catch.h"
#include "support/program.h"

namespace slime::test {
namespace {

Exit show(const std::string& arguments) { return runShell("pipeline_bench show " + arguments); }

// Of a PNG, the pixels in the colour of a slime chunk that is marked.
i64 brightSlimeIn(const std::string& bytes) {
    using Pixel = std::array<u8, 3>;
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    REQUIRE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) != 0);
    std::vector<Pixel> pixels(size_t{image.width} * image.height);
    REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0);
    // The lines above the map have that colour too.
    return std::ranges::count(std::span(pixels).subspan(size_t{110} * image.width),
                              Pixel{108, 214, 92});
}

TEST_CASE("show centres its map, and lists the slime chunks") {
    CHECK(show("--seed 1234 --center 10,-20 --size 9x6").out ==
          show("--seed 1234 --at 6,-23 --size 9x6").out);
    CHECK(show("--seed 1234 --center 160,-305 --blocks").out == show("--seed 1234 --at 2,-28").out);
    CHECK(show("--seed 1234 --format csv --slime-seed 9").out ==
          outputOf("pipeline_bench solve --seed 1234 --pattern 1x1 --region 0,0,15,15 --slime-seed "
                   "9 --backend cpu | cut -d, -f2-"));
    CHECK_THAT(show("--seed 1 --center=-2147483645,0").err, says("32-bit range"));
}

TEST_CASE("show draws a row of a result") {
    const ScratchFolder folder;
    const std::string blocks =
        folder.write("blocks", "seed,x,z\n1,2,3\n10358701894766,51069,419124\n");
    const Exit block = show(blocks + " --row 2 --svg " + folder.path("block.svg"));
    CHECK(block.out == show("--seed 10358701894766 --center 51071,419126 --pattern 5x5").out);
    CHECK_THAT(block.err, says("A 5 by 5 block of slime chunks. From block 817104, 6705984"));
    CHECK_THAT(contentsOf(folder.path("block.svg")), says("M6 6h1M6 6v1") && says("M10 11h1"));
    const std::string waypoints =
        folder.write("points", outputOf("pipeline_bench farm --seed 5 --format voxelmap"));
    CHECK_THAT(show(waypoints).err, says("give it with --seed"));
    CHECK_THAT(show(blocks + " --row 3").err, says("from 1 to 2"));
    CHECK_THAT(show(blocks + " --force --png " + blocks).err, says("would replace"));

    const std::string farms = folder.write(
        "farms", outputOf("pipeline_bench farm --seed 182568670158536 --at 1037419,-1762981"));
    CHECK_THAT(show(farms).err,
               says("20,505 blocks at y = -63. Stand at x = 16598714, y = -39, z = -28207684") &&
                   !says("Note"));
    CHECK_THAT(show(farms + " --height 3").err, says("other figures"));
}

TEST_CASE("a picture is bright where slimes spawn") {
    // A chunk is 36 pixels wide, of which one is a line.
    const i64 farm =
        brightSlimeIn(show("--seed 182568670158536 --center 1037419,-1762981 --farm --png -").out);
    CHECK(std::abs(farm - 20505 * 35 * 35 / 256) < farm / 50);
    // Here it is 44, and the outline takes a little.
    const i64 block = brightSlimeIn(
        show("--seed 10358701894766 --center 51071,419126 --pattern 5x5 --no-biomes --png -").out);
    CHECK(std::abs(block - 25 * 43 * 43) < block / 25);
}

}  // namespace
}  // namespace slime::test
