// Lists of seeds, of matches and of observed chunks, as people and other tools write them.
#include "io/read/observation_reader.h"
#include "support/catch.h"
#include "support/program.h"

namespace slime::test {
namespace {

PositionList readRows(const std::string& contents, Wanted wanted,
                      std::optional<ColumnChoice> columns = {}) {
    const ScratchFolder folder;
    PositionList list;
    readPositions(folder.write("f", contents),
                  {.columns = columns, .wanted = wanted, .keepsLines = true}, list);
    return list;
}

ObservationFile readSeen(const std::string& contents, const ReadOptions& options = {}) {
    const ScratchFolder folder;
    return readObservations(folder.write("f", contents), options);
}

constexpr i64 kLeastSeed = std::numeric_limits<i64>::min();
const std::vector<i64> kSeedPair = {10358701894766, kLeastSeed};
const std::vector<Position> kChunkPair = {{1200, -14}, {0, 5}};

TEST_CASE("every form of a list of matches gives the same seeds and positions") {
    const std::string contents = GENERATE(values<std::string>({
        "seed,x,z\n10358701894766,1200,-14\n-9223372036854775808,0,5\n",
        "1200,-14,10358701894766\n0,5,-9223372036854775808\n",
        "1200 -14 10358701894766\n0 5 -9223372036854775808\n",
        "# Format: baseZ,seed,baseX\n-14,10358701894766,1200\n# Format: "
        "baseX,baseZ,seed\n0,5,-9223372036854775808\n",
        "Farms\r\nChunk X;World Seed;Chunk "
        "Z\r\n1200;+10358701894766.0;-14\r\n0;\"=\"\"-9223372036854775808\"\"\";5\r\n",
        "x,z,seeds,first_seed\n1200,-14,24,10358701894766\n0,5,1,\xE2\x88\x92"
        "9223372036854775808\n",
        "{\"seed\":10358701894766,\"x\":1200,\"z\":-14}\n{\"x\":0,\"z\":5,\"seed\":\"-"
        "9223372036854775808\"}\n",
        "seed,x,z\n=\"10358701894766\",1200,-14\n=\"-9223372036854775808\",0,5\n",
        "seed,x,z,chunks,block_x,block_z,blocks\n10358701894766,1200,-14,50,19200,-220,9000\n"
        "-9223372036854775808,0,5,48,3,85,8000\n",
        "[[1200,-14,10358701894766],[0,5,-9223372036854775808]]",
    }));
    CAPTURE(contents);
    const PositionList matches = readRows(contents, Wanted::matches);
    CHECK(matches.positions == kChunkPair);
    CHECK(matches.seeds == kSeedPair);
    CHECK(readRows(contents, Wanted::seeds).seeds == kSeedPair);
}

TEST_CASE("every form of a list of seeds gives the same seeds") {
    const std::string contents = GENERATE(values<std::string>({
        "# Format: seed\n10358701894766\n\n-9223372036854775808 # the least\n",
        "10358701894766 -9223372036854775808",
        "10358701894766, -9223372036854775808",
        "１０３５８７０１８９４７６６\u200B\n\u3000－9223372036854775808\n",
        "[10358701894766,-9223372036854775808]",
        "[\n  10358701894766,\n  -9223372036854775808\n]\n",
        "My seeds\nToday, by me\n\nWorld Seed\n10358701894766,,\nseeds\n'-9223372036854775808\n",
        "note,Seed\nbig farm,10358701894766\n,-9223372036854775808\n",
        "10358701894766,1200,-14\n-9223372036854775808,0,5\n",
        "10358701894766 near a village\n-9223372036854775808,flat\n",
    }));
    CAPTURE(contents);
    const PositionList list = readRows(contents, Wanted::seeds);
    CHECK(list.seeds == kSeedPair);
    CHECK(list.lines.size() == 2);
}

TEST_CASE("text in a file is a seed, and its number is noted") {
    const PositionList list =
        readRows("gargamel\n0\n hello world \n\"a\"\"b, c\"\n", Wanted::seeds);
    CHECK(list.seeds == std::vector<i64>{-1623774494, 0, 1794106052, -1483577042});
    CHECK_THAT(list.notes.at(0), says("f:1: the text \"gargamel\" is seed -1623774494"));
    CHECK(readRows("seed\nhello world\n", Wanted::seeds).seeds == std::vector<i64>{1794106052});
    CHECK(readRows(R"({"seed":"\u00e9t\u00e9","x":1,"z":2})", Wanted::matches).seeds ==
          std::vector<i64>{227742});
}

TEST_CASE("rows keep their lines, and a list may be empty") {
    CHECK(readRows("# a\n1 2 3 4\n\n5 6\n", Wanted::positions).lines == std::vector<u64>{2, 2, 4});
    CHECK(readRows("\n[\n[1,2,3],\n\n{\"x\":1,\n\"z\":2,\"seed\":3}]", Wanted::matches).lines ==
          std::vector<u64>{3, 5});
    CHECK(readRows("seed,x,z\n", Wanted::matches).seeds.empty());
    CHECK(readRows("[]\n", Wanted::seeds).seeds.empty());
    CHECK(readRows("id,value\n1,2\n", Wanted::seeds, ColumnChoice{.seed = 1}).seeds ==
          std::vector<i64>{2});
    CHECK_THAT(readRows("8847884417922760000\n", Wanted::seeds).notes.at(0), says("rounded"));
    CHECK_THAT(readRows("8847884417922760000\n8847884417922761938\n", Wanted::seeds).notes.at(0),
               says("rounded"));
}

TEST_CASE("a seed that cannot be trusted is named") {
    const auto [contents, wanted, message] = GENERATE(table<std::string, Wanted, std::string>({
        {"seed,x,z\n1.03587E+13,1,2\n", Wanted::matches,
         "f:2: \"1.03587E+13\" may have been rounded"},
        {"5\n1,03587E+13\n", Wanted::seeds, "rounded"},
        {"1.03587E+13\n", Wanted::seeds, "rounded"},
        {"1.03587E+13,1,2\n", Wanted::seeds, "rounded"},
        {"8847884417922760000\n-3658893222261820000\n", Wanted::seeds, "to 15 digits"},
        {"17793324646394075936\n", Wanted::seeds, "write -653419427315475680"},
        {"27793324646394075936\n", Wanted::seeds, "too large"},
        {"12\u202F345\n", Wanted::seeds, "thousands separator"},
        {"12\u00A034\n", Wanted::seeds, "missing or damaged"},
        {"10,358,701,894,766\n", Wanted::seeds, "thousands separators"},
        {"1,2,10,358,701\n", Wanted::matches, "thousands separators"},
        {"seed\n\"10,358,701\"\n", Wanted::seeds, "thousands separator"},
        {"seed,x,z\n,1,2\n", Wanted::matches, "f:2: a value is missing"},
        {R"({"seed":null,"x":1,"z":2})", Wanted::matches, "missing or damaged"},
        {"seed\nN/A\n", Wanted::seeds, "missing or damaged"},
        {"seed\n1234-\n", Wanted::seeds, "missing or damaged"},
        {"seed\n1035870l894766\n", Wanted::seeds, "missing or damaged"},
        {"seed\n(1234)\n", Wanted::seeds, "in parentheses"},
        {"10358701894766,1,2\n", Wanted::matches, "--columns 2,3,1"},
        {"1 2\n", Wanted::matches, "--seed S"},
        {"x,z\n1,2\n", Wanted::matches, "--seed S"},
        {"seed\n1\n", Wanted::matches, "--at X,Z"},
        {"x,z\n1,2\n", Wanted::seeds, "no seed"},
        {"seed,Seed\n1,2\n", Wanted::seeds, "named twice"},
        {"1 2 3\n", Wanted::seeds, "which values are seeds"},
        {"[1,2,3]\n[4,5,6]\n", Wanted::seeds, "--columns 3"},
        {"# nothing\n", Wanted::seeds, "holds no seeds"},
    }));
    CAPTURE(contents);
    CHECK_THROWS_WITH(readRows(contents, wanted), says(message));
}

TEST_CASE("every form of observations gives the same chunks") {
    const std::string contents = GENERATE(values<std::string>({
        "1200 -14\n0 5\n",
        "# z,x\n-14,1200\n5,0\n",
        "Slime chunks\ncx,cz\n1200,-14\n0,5\n",
        "{\"x\":1200,\"z\":-14}\n{\"x\":0,\"z\":5}\n",
        "slime chunks\n\n# seen\ncx+1,200 cz-14 # one\ncx0 cz5",
        "\xEF\xBB\xBFSLIME CHUNKS,,\r\n  CX 1200, CZ -14\r\n\"cx+0cz+5\",,\r\n",
        "cx+1200 cz-14\ncx+0 cz+5\n",
        "cx=1200 cz=-14\ncx: 0, cz: 5\n",
        R"({"seedInfo":"0.1","biomes":{"7":[[1,2]]},"slimeChunks":[[1200,-14],{"x":0,"z":5}]})",
        "\n{\r\n \"negative\": {\"slimeChunks\": [ ]},\r\n \"options\": null,\r\n \"slimeChunks\": "
        "[\r\n[1200, -14],\r\n[0, 5]]\r\n}\r\n\r\n",
    }));
    CAPTURE(contents);
    const Observations seen = readSeen(contents).seen;
    CHECK(seen.slime.chunks == kChunkPair);
    CHECK(seen.slime.errors == 0);
    CHECK(seen.notSlime.chunks.empty());
}

TEST_CASE("observations carry their margins") {
    const ObservationFile file = readSeen(
        R"({"options":{"errorMarginSlimeChunks":2 ,"notFromJavaNextLong":true,)"
        R"("errorMarginSlimeChunksNegative":3},"negative":{"slimeChunks":[[1200,-14],[0,5]]}})");
    CHECK(file.seen.slime.errors == 2);
    CHECK(file.seen.notSlime.errors == 3);
    CHECK(file.seen.notSlime.chunks == kChunkPair);
    CHECK(file.seedWasTyped);
    CHECK(readSeen("slime chunks\nRequire 1\ncx1 cz1\ncx2 cz2\ncx3 cz3\n").seen.slime.errors == 2);

    const std::string longComment = '#' + std::string(200'000, '.') + '\n';
    CHECK(readSeen(longComment + "1200 -14\n" + longComment + "0 5").seen.slime.chunks ==
          kChunkPair);
}

TEST_CASE("observations that cannot be read are named") {
    const auto [contents, message] = GENERATE(table<std::string, std::string>({
        {"slime chunks\ncx1 cz2\ncx3\n", "f:3: \"cx3\" is no entry"},
        {"slime chunks\ncx1 cz2 cx3 cz4\n", "f:2:"},
        {"slime chunks\nrequire 2\ncx1 cz2\n", "f:2: with 1 entry"},
        {"require 1\nrequire 1\ncx1 cz2\n", "f:2: a second"},
        {"{\n\"slimeChunks\":[\n[1,2],\n[3,4.5]]}", "f:4: \"4.5\" is not a whole number"},
        {R"({"slimeChunks":[[1,64,2]]})", "could be x,y,z"},
        {"Mine\n{\"slimeChunks\":[]}", "nothing above it"},
        {R"({"slimeChunks":7})", "must be an array"},
        {R"({"slimeChunks":[] "a":1})", "bad SeedInfo JSON"},
        {"{\"slimeChunks\":[]}\n1 2\n", "f:2: more follows"},
        {"{\"seedInfo\":1,\n\"options\":{\"errorMarginSlimeChunks\":-1}}",
         "f:2: errorMarginSlimeChunks must"},
    }));
    CAPTURE(contents);
    CHECK_THROWS_WITH(readSeen(contents), says(message));
}

TEST_CASE("a list of chunks keeps within the limit") {
    CHECK_THROWS_WITH(readSeen("cx1 cz2\ncx3 cz4", {.maxPositions = 1}), says("at most 1"));
}

}  // namespace
}  // namespace slime::test
