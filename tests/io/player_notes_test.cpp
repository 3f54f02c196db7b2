// Players' own notes and other tools' files, and lines that must not pass for something else.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "io/read/observation_reader.h"
#include "support/catch.h"
#include "support/program.h"

namespace slime::test {
namespace {

PositionList readNotes(const std::string& contents, const ReadOptions& options = {}) {
    const ScratchFolder folder;
    PositionList list;
    readPositions(folder.write("f", contents), options, list);
    return list;
}

std::string notesOn(const std::string& contents, const ReadOptions& options = {}) {
    return fmt::to_string(fmt::join(readNotes(contents, options).notes, "\n"));
}

const std::vector<Position> kNoted = {{306, -595}, {-1, 12}};
const ReadOptions kInBlocks{.units = Units::blocks};
const ReadOptions kOnlySeeds{.wanted = Wanted::seeds};
const ReadOptions kWithSeeds{.wanted = Wanted::matches};

TEST_CASE("the game's lines and waypoints bring their own units") {
    const std::string contents = GENERATE(values<std::string>({
        "/execute in minecraft:overworld run tp @s 4903.37 -3.00 -9506.38 -39.79 8.32\n"
        "/execute in minecraft:overworld run tp @s -0.00 64.00 193.00 0.00 0.00 the quarry\n",
        "Seed: [5]\n/tp @s 4896 ~ -9520\n/tp -16 70 207\n",
        "XYZ: 4903.500 / 64.00000 / -9506.300\nBlock: -1 64 200 [15 0 8]\n",
        "Chunk: 306 2 -595 [18 13 in r.9.-19.mca]\nChunk: 8 7 8 in -1 2 12\n",
        "sets:gui.xaero_default\n#\n#waypoint:name:initials:x:y:z:color:disabled:type\n"
        "waypoint:Farm #1, x=2：big:F:4903:39:-9507:10:false:0:gui.xaero_default:false:0:0:false\n"
        "waypoint:gui.xaero_deathpoint:D:5:39:5:0:false:1:gui.xaero_default:false:0:0:false\n"
        "waypoint:b§§c:B:-1:~:200:10:false:0:gui.xaero_default:false:0:0:false\n",
        "subworlds:\noldNorthWorlds:\nseeds:\n"
        "name:#1 x "
        "5,x:4903,z:-9507,y:39,enabled:true,red:0.0,suffix:,world:,dimensions:overworld#\n"
        "\"name:b,x:-1,z:200,y:39,enabled:false,world:,dimensions:overworld#the_nether#\"\n",
        "[x:4903, y:39, z:-9507, dim:0, name:Farm 1]\n[name:\"z 2\", x:-1, z:200]\n",
        "block-position;chunk-position;blockSize;chunkSize\n"
        "4903,-9507;306c7,-595c13;5120/49640;24/222\n-1,200;-1c15,12c8;5120/49640;24/222\n",
        "x,z,note\nXYZ: 4903.5 / 64 / -9506.3\nBlock: -1 64 200\n",
    }));
    CAPTURE(contents);
    CHECK(readNotes(contents).positions == kNoted);
    CHECK(readNotes(contents, kInBlocks).positions == kNoted);
}

TEST_CASE("labels, colons and remarks give the same positions") {
    const std::string contents = GENERATE(values<std::string>({
        "x=306 z=-595\nZ: 12, X: -1\n",
        "Farm 1: (x = 306; z = -595) by the river\nx -1 z 12 # x 5\n",
        "Chunk X: 306 Chunk Z: -595\nchunk_x=-1,chunk_z=12,blockX=-16,blockZ=192\n",
        "{x:306, z:-595}\nSlime: x：－１，z：１２\n",
        "Slime chunk: 306, -595\nChunk: -1 4 12\n",
        "306:-595 -1:12\n",
        "sep=;\n306;-595\n-1;12\n",
        "306:-595,\n-1:12 the mine\n",
        "306 -595 cave, by the river\n-1 12 - 2nd floor\n",
        "306, -595 (big)\n(-1, 12) 农场\n",
        "z,x\n-595,306 big\n12,-1\n",
        "306\u3000-595\n-1，12\n",
        "9;-19;306;-595\n-1;0;-1;12\n",
        "Centre: x=0 z=0\n12:30 today\nx,z\n306,-595\n-1,12\n",
        "x,z,dimension,slime\n306,-595,minecraft:overworld,yes\n-1,12,,1\n",
        "pattern,x,z\n#./.#,306,-595\n####,-1,12\n#5x5,1,2\n",
        "seed,x,z,chunks,block_x,block_z,blocks\n1234,306,-595,50,4903,-9507,9000\n"
        "1234,-1,12,48,-1,200,8000\n",
    }));
    CAPTURE(contents);
    CHECK(readNotes(contents).positions == kNoted);
}

TEST_CASE("a labelled seed is a seed, and its line no header") {
    const PositionList matches =
        readNotes("Seed: 5 X: 306 Z: -595\nx=-1, z=12, seed=-6\n", kWithSeeds);
    CHECK(matches.positions == kNoted);
    CHECK(matches.seeds == std::vector<i64>{5, -6});
    CHECK(readNotes("Seed: [-1623774494]\n[12:00:01] [Render thread/INFO]: [CHAT] Seed: [2]\n"
                    "level-seed=3\nWorld seed: 4\nseed 10358701894766\nSeed: 6 X: 1 Z: 2\n",
                    kOnlySeeds)
              .seeds == std::vector<i64>{-1623774494, 2, 3, 4, 10358701894766, 6});
}

TEST_CASE("an ambiguous line or file is an error that names the cause and the fix") {
    const auto [contents, options, message] =
        GENERATE(table<std::string, ReadOptions, std::string>({
            {"/execute in minecraft:the_nether run tp @s 1.50 2.00 3.50 0.00 0.00",
             {},
             "in \"minecraft:the_nether\""},
            {"[x:1, y:2, z:3, dim:-1]", {}, "in the overworld"},
            {"x,z,Dimension\n1,2,Nether\n", {}, "f:2: slime chunks are in the overworld"},
            {"/execute in minecraft:overworld run tp @s 16.00 2.00 3.50 0.00 0.00",
             {},
             "either of two chunks"},
            {"Chunk-relative: 8 7 8\n", {}, "holds no positions"},
            {"Slime chunk: 4903 64 -9507\n", kInBlocks, "leave out --blocks"},
            {"blockX=1 chunkZ=2\n", {}, "the other as blocks"},
            {"x,z,slime\n1,2,maybe\n", {.keepsLines = true}, "f:2: under slime, \"maybe\""},
            {"Chunk (3, 5) (480, 80) to (495, 95)\n", {}, "not those of its chunk"},
            {"[x:1, y:2, z:3, dim:minecraft:the_nether]\n", {}, "in the overworld"},
            {"xaero-waypoint:a:A:1:2:3:10:false:0:Internal-the-nether-waypoints\n",
             {},
             "in the overworld"},
            {"name,x,z\na,1,2\nb,4,4\nAverage,2,3\n", {}, "f:4: the row \"Average\""},
            {"x=1,200 z=3\n", {}, "thousands separator"},
            {"x=1 200 z=3\n", {}, "more than one number"},
            {"x=1 z=2 x=3 z=4\n", {}, "named twice"},
            {"x=1 z=2\nx=3\nx=5 z=6\n", {}, "f:2:"},
            {"n,x,z\nx=1 z=2,a,4\n", {}, "f:2: \"a\" is not a number"},
            {"1:64:2\n", {}, "f:1:"},
            {"1:2 3 4\n", {}, "f:1:"},
            {"100 64 200 mine\n", {}, "--columns 1,3"},
            {"mine 100 200\n", {}, "--columns 2,3"},
            {"mine,100,64,200\n", {}, "--columns 2,4"},
            {"10358701894766,1,2\n", {}, "--columns 2,3"},
            {"817104.5,64.5,6705984.5\n", kInBlocks, "could be x,y,z"},
            {"1,64,2\n3,64,-4\n5,6400,6\n", {}, "could be x,y,z"},
            {"1\t2\t5000\n\t4\t6000\n", {}, "f:2: a value is missing"},
            {"\t4\t6000\n1\t2\t5000\n", {}, "f:1: a value is missing"},
            {"1,200, 3,400\n", {}, "thousands separators"},
            {"1,200,-3,400\n2,500,7,100\n", {}, "thousands separators"},
            {"9;-19;306;-595\n-1;0;-1;12\n4;5\n", {}, "only some rows are a region"},
            {"9;-19;306;-595\n", kInBlocks, "leave out --blocks"},
            {"seed,5,x,1,z,2\n", kWithSeeds, "holds no seeds"},
            {"seed,5,x,1,z,2\nseed,6,x,3,z,4\n", kWithSeeds, "f:2:"},
            {"Seed: 1035870l894766\n", kOnlySeeds, "is not a number"},
            {"x=1 z=2\n", kOnlySeeds, "no seed"},
            {"Seed #12345\n", kOnlySeeds, "holds no seeds"},
            {"8847884417922760000\n8847884417922761938\n-3658893222261820000\n", kOnlySeeds,
             "to 15 digits"},
        }));
    CAPTURE(contents);
    CHECK_THROWS_WITH(readNotes(contents, options), says(message));
}

TEST_CASE("what is left out of a line, or a line that is left out, is noted") {
    const auto [contents, options, message] =
        GENERATE(table<std::string, ReadOptions, std::string>({
            {"name,x,z\n# 1 farm,3,4\nb,1,2\n", {}, "f:2: taken for a comment"},
            {"x=1 z=2\n#2 x=3 z=4\n", {}, "f:2: taken for a comment"},
            {"seed\n1\n#hash\n", kOnlySeeds, "f:3: taken for a comment"},
            {"seed\nmy seed #1\n", kOnlySeeds, "f:2: \"#1\" is taken for a comment"},
            {"1,2,12#3\n", kWithSeeds, "f:1: \"#3\" is taken for a comment"},
            {"1 2 mine\n3 4 and 5 6\n", {}, "f:2: \"and 5 6\" is taken for a remark"},
            {"x=1 z=2 to 5 6\n", {}, "only the numbers with labels"},
            {"x,z,2024\n1,2,3\n", {}, "f:1: \"x,z,2024\" is taken for a header"},
            {"Seed: [5]\n1 2\n", {}, "f:1: \"Seed: [5]\" is passed over"},
            {"id x z count\n1 2 3\n", {}, "f:2: the row is shorter"},
            {"1,64,2\n3,6400,4\n", {}, "--columns 1,3"},
            {std::string(33, 'a'), kOnlySeeds, "32 characters"},
        }));
    CAPTURE(contents);
    CHECK_THAT(notesOn(contents, options), says(message));
}

TEST_CASE("prose needs no note, and notes past the first twenty are counted") {
    CHECK(notesOn("# Real 5x5 blocks, with 24 and 20 seeds\n1 2 # the 1st\n").empty());
    CHECK(notesOn("# Seed: 1234\n1 2\n").empty());
    std::string seeds;
    for (char letter = 'a'; letter <= 'z'; ++letter) seeds += {'a', letter, '\n'};
    CHECK_THAT(notesOn(seeds, kOnlySeeds), says("6 more notes"));
}

TEST_CASE("what says its units is read in them, with or without --blocks") {
    const std::string contents = GENERATE(values<std::string>({
        "[x:4901, z:-9511]\n[x:-1, z:200]\n",
        "<Alex> [x:4901, y:12, z:-9511, dim:minecraft:overworld]\n[name:\"a, b\", x:-1, y:3, "
        "z:200]\n",
        "X: 4901 Y: 12 Z: -9511\nblockX=-1 blockZ=200\n",
        "Chunk (306, -595) (4896, -9520) to (4911, -9505)\nChunk (-1, 12) (-16, 192) to (-1, "
        "207)\n",
        "xaero-waypoint:Slime 1:S:4901:12:-9511:10:false:0:Internal-overworld-waypoints\n<Alex> "
        "xaero-waypoint:b:B:-1:~:200:10:false:0:Internal-overworld-waypoints\n",
        "XYZ: 4901.500 / 12.00000 / -9510.500\nBlock: 4901 12 -9511\nChunk: 306 0 -595 [18 13 in "
        "r.9.-19.mca]\nSection-relative: 05 12 09\nBlock: -1 12 200\n",
        "```json\n{\"seedInfo\":\"0.1\",\"slimeChunks\":[[306,-595],[-1,12]]}\n```\n",
        "```\ncx+306 cz-595\ncx-1 cz+12```\n",
        "Chunk (306; -595) (4896; -9520) to (4911; -9505)\nBlock: -1 64 200\n",
        "Chunk (306, -595)\n(4896, -9520) to (4911, -9505)\nChunk (-1, 12)\n(-16, 192) to (-1, "
        "207)\n",
        "chunkX,chunkZ\n3.06E+02,-5.95E+02\n-1.00E+00,1.20E+01\n",
        "chunkX,chunkZ\n306,-595\n-1,12\n",
        "# blockX,blockZ\n4901,-9511\n-1,200\n",
        "x,z,block_x,block_z\n306,-595,4896,-9520\n-1,12,-16,192\n",
        "name,chunk x,chunk z\na,306,-595\nb,-1,12\nTotal,305,-583\n",
    }));
    CAPTURE(contents);
    const ScratchFolder folder;
    const ReadOptions options{.units = GENERATE(Units::chunks, Units::blocks)};
    CHECK(readObservations(folder.write("f", contents), options).seen.slime.chunks == kNoted);
}

TEST_CASE("a row of sums is no position, whatever it is called") {
    const std::string rows = "name,x,z\na,1,2\nb,3,4\nc,5,6\nd,7,8\ne,9,10\n";
    CHECK(readNotes(rows + "Gesamt,25,30\n").positions.size() == 5);
    CHECK(readNotes(rows + ",25,30\n").positions.size() == 5);
    CHECK(readNotes(rows + "f,25,31\n").positions.size() == 6);
    const std::string bare = "1 1\n2 4\n3 9\n4 16\n5 25\n6 36\n7 49\n8 64\n";
    CHECK_THROWS_WITH(readNotes(bare + "36 204\n"), says("f:9: this row holds the sums"));
    CHECK(readNotes("36 204\n" + bare).positions.size() == 9);
}

TEST_CASE("a long file is read only until it is stopped") {
    Stop stop;
    stop.request(Stop::Cause::timeLimit);
    std::string rows;
    for (size_t i = 0; i < 70'000; ++i) rows += "1 2\n";
    CHECK_THROWS_AS(readNotes(rows, {.stop = &stop}), StoppedEarly);
}

TEST_CASE("a slime column sorts the observed chunks") {
    const std::string contents = GENERATE(values<std::string>({
        "x,z,slime\n306,-595,1\n7,8,0\n-1,12,1\n",
        "306,-595,1\n7,8,0\n-1,12,1\n",
        "Is slime?;X;Z\nYes;306;-595\nno;7;8\nTRUE;-1;12\n",
        "# x z slime\n306 -595 y\n7 8 n\n-1 12 y\n",
        "x,z,kind\n306,-595,cave\n7,8,Not slime\n-1,12,\n",
        "x=306 z=-595\nx=7 z=8 slime=no\nx=-1 z=12 slime=1\n",
        R"([[306,-595],{"x":7,"z":8,"slime":false},{"x":-1,"z":12,"slime":true}])",
    }));
    CAPTURE(contents);
    const ScratchFolder folder;
    const Observations seen = readObservations(folder.write("f", contents), {}).seen;
    CHECK(seen.slime.chunks == kNoted);
    CHECK(seen.notSlime.chunks == std::vector<Position>{{7, 8}});
}

TEST_CASE("any mixture of notes gives its chunks, in order") {
    const std::vector<std::string> forms = {
        "{0} {1}",
        "{0}, {1} by the river",
        "{0}:{1}",
        "farm 7: z={1} x={0}",
        "Chunk: {0} 4 {1} [0 0 in r.0.0.mca]",
        "Block: {2} 64 {3}",
        "XYZ: {4:.3f} / 64.00000 / {5:.3f}",
        "/execute in minecraft:overworld run tp @s {4:.2f} 64.00 {5:.2f} 0.00 0.00",
        "waypoint:a:A:{2}:64:{3}:10:false:0:gui.xaero_default:false:0:0:false",
        "[x:{2}, y:64, z:{3}, dim:0, name:a]",
    };
    std::mt19937 random(16);
    std::string contents;
    std::vector<Position> chunks;
    while (chunks.size() < 2000) {
        const i32 reach = 1 << (random() % 25);
        const i32 x = i32(random() % u32(2 * reach)) - reach;
        const i32 z = i32(random() % u32(2 * reach)) - reach;
        // The lines of F3 for one chunk would count once.
        if (!chunks.empty() && chunks.back() == Position{x >> 4, z >> 4}) continue;
        chunks.push_back({x >> 4, z >> 4});
        contents += fmt::format(fmt::runtime(forms[random() % forms.size()] + '\n'), x >> 4, z >> 4,
                                x, z, x + 0.25, z + 0.75);
    }
    CHECK(readNotes(contents).positions == chunks);
}

}  // namespace
}  // namespace slime::test
