// Position files and patterns as people save and type them.
#include "io/read/pattern_reader.h"
#include "io/read/position_reader.h"
#include "io/text/line_reader.h"
#include "io/write/json.h"
#include "math/slime_rule.h"
#include "support/catch.h"
#include "support/program.h"

namespace slime::test {
namespace {

using namespace std::string_literals;

PositionList read(const std::string& contents, const ReadOptions& options = {}) {
    const ScratchFolder folder;
    PositionList list;
    readPositions(folder.write("f", contents), options, list);
    return list;
}

const std::vector<Position> kTwo = {{51069, 419124}, {-5, -147}};

TEST_CASE("every form of a file gives the same positions") {
    const std::string contents = GENERATE(values<std::string>({
        "51069 419124\n-5 -147\n",
        "51069 419124 -5 -147",
        "```csv\n51069,419124\n-5,-147\n```\n",
        "\n# a, comment\n  51069   419124  # farm, one\n\n-5 -147\n\n",
        "\xEF\xBB\xBF"
        "51069,419124\r\n-5,-147\r\n",
        "51069, 419124\r-5, -147\r",
        "51069;419124;\n;;\n-5;-147;\n",
        "\t51069\t419124\n\t-5\t-147\n",
        "51069 419124,,\n-5 -147,,\n",
        "\"51069\",\"419124\"\n'-5', '-147'\n",
        "(51069, 419124),\n[ -5 -147 ]\n",
        "[(51069, 419124), (-5, -147)]",
        "+51069.0,419124.00\n\xE2\x88\x92"
        "5,\xE2\x80\x93"
        "147\n",
        "５１０６９,\u200E٤١٩١٢٤\n－５,\u3000\u2011147\u202F\n",
        "x;z\n51069,0;419124,0\n-5,0;-147,0\n",
        "Slime farms 2024\n\nChunk Z,note,Chunk X\n419124,\"a, \"\"b\"\"\nc\",51069\n-147,#2 "
        "\xFF,-5\n",
        "sep=;\nX (chunks);Z (chunks)\n51069;419124\nx;z\n-5;-147\n",
        "Chunk X Chunk Z\n51069 419124\n-5 -147\n",
        "x y z\n51069 64 419124\n-5 70 -147\n",
        "\tx\tz\n0\t51069\t419124\n1\t-5\t-147\n",
        "x,z,note\n51069,419124,big, near spawn\n-5,-147,5\" deep\n",
        "x,z\n51069,419124 # one, two\n-5,-147\n",
        "seed,x,z\n10358701894766,51069,419124\n1.03587E+13,-5,-147\n",
        "x,z,seeds,first_seed\n51069,419124,24,10358701894766\n-5,-147,1,2\n",
        "blockX,blockZ,chunkX,chunkZ\n817104,6705984,51069,419124\n-80,-2352,-5,-147\n",
        "(X,Z,SeedCount)\n51069,419124,24\n-5,-147,3\n",
        "# Format: z,x,note\n419124,51069,a\n-147,-5,b\n",
        "#,x,z,note\n1,51069,419124,\n2,-5,-147,ok\n",
        "# z,x\n# from a friend\n#\n419124,51069\n# x,z\n-5,-147\n",
        "# Sorted by: z, x\n51069,419124\n-5,-147\n",
        "name,x,z\n\"#1 farm\",51069,419124\nB,-5,-147\n",
        "x,z,\n51069,419124,a\n-5,-147,\n",
        "[[51069,419124],[-5,-147]]",
        "[\n  [\n    51069,\n    419124\n  ],\n  {\"z\": -147, \"x\": -5}\n]\n",
        "[51069,419124]\n{\"seed\":1,\"x\":-5,\"z\":-147.0,\"tags\":[\"]\",{}]}\n",
        "{\"chunkX\":\"51069\",\"chunkZ\":419124}\n{\n\"X\":-5,\n\"Z\":-147\n}",
    }));
    CAPTURE(contents);
    CHECK(read(contents).positions == kTwo);
}

TEST_CASE("what the reader assumes, it notes") {
    CHECK(read("x,z,n\n51069,419124,1\n").notes.empty());
    const PositionList list = read("51069,419124,10358701894766\n-5,-147,3\n");
    CHECK(list.positions == kTwo);
    REQUIRE(list.notes.size() == 1);
    CHECK_THAT(list.notes[0], says("first two columns"));
    CHECK_THAT(read("Farms\nx,z\n1,2\n").notes.at(0), says("taken for a title"));
    CHECK_THAT(read("# z,x\n1,2\n").notes.at(0), says("x is column 2"));
    CHECK_THAT(read("n,x,z\n#1,3,4\nb,1,2\n").notes.at(0), says("f:2: taken for a comment"));
    CHECK_THAT(read("NaN,NaN\n1,2", {.columns = ColumnChoice{0, 1}}).notes.at(0),
               says("taken for a header"));
}

TEST_CASE("options choose columns and units") {
    const ReadOptions outer{.columns = ColumnChoice{0, 2}};
    CHECK(read("51069 64 419124\n-5 70 -147\n", outer).positions == kTwo);
    CHECK(read("east,up,south\n51069,64,419124\n-5,70,-147\n", outer).positions == kTwo);
    CHECK(read("[[51069,64,419124],[-5,70,-147]]", outer).positions == kTwo);
    CHECK(read("-1 -81\n15 16\n-16 -17", {.units = Units::blocks}).positions ==
          std::vector<Position>{{-1, -6}, {0, 1}, {-1, -2}});
    CHECK(read("15.99 -16.5\n-0.3 -16.0", {.units = Units::blocks}).positions ==
          std::vector<Position>{{0, -2}, {-1, -1}});
    CHECK(read("2147483647 -2147483648").positions ==
          std::vector<Position>{{2147483647, -2147483647 - 1}});
}

TEST_CASE("a row that cannot be read is named, never skipped") {
    const auto [contents, message] = GENERATE(table<std::string, std::string>({
        {"# only a comment\n\n", "f holds no positions"},
        {"x,z\n", "f holds no positions"},
        {"1 2\n3\n", "f:2: an odd count"},
        {"1 64 2\n", "--columns 1,3"},
        {"1,64,2\n300,70,-4000\n", "could be x,y,z"},
        {"[[1,64,2]]", "could be x,y,z"},
        {"x,z\n#N/A,4\n1,2\n", "f:2: \"#N/A\" is a spreadsheet's error"},
        {"1,2\n#######,4\n", "f:2: \"#######\" is a spreadsheet's error"},
        {"x,z,n\n1,2,\"big\n3,4,6\" wide\n", "f:2: a quote is opened and not closed"},
        {"x,z\n1,(2)\n", "f:2: only some values are in parentheses"},
        {"51 069 419 124\n", "thousands separators"},
        {"[\n1,2,\n3,4\n]", "each item must be"},
        {"51069,419l24\nx,z\n1,2\n", "f:1: \"419l24\" is not a number"},
        {"1 2x\n3 4\n", "f:1: \"2x\" is not a number"},
        {"Farms\n1 2\n", "f:1: \"Farms\" is not a number"},
        {"1,2\r\n\r\n3,,4\r\n", "f:3: a value is missing"},
        {"x,z\n1,2\nTotal,3\n", "f:3: \"Total\" is not a number"},
        {"x,z,n\n1\n", "f:2: the row has 1 value"},
        {"x,z\n51,069,419,124\n", "f:2: the row has 4 values"},
        {"51,069,419,124\n-5,-147\n", "thousands separators"},
        {"\"51,069\",2\n", "thousands separator"},
        {"51.000;2\n", "thousands separator"},
        {"1.5 2\n", "\"1.5\" is not a whole number: for blocks, add --blocks"},
        {"1.03587E+13,2\n", "rounded by a spreadsheet"},
        {"2147483648 0\n", "outside the 32-bit range"},
        {"99999999999999999999 0\n", "too large"},
        {"x,z,x\n1,2,3\n", "f:1: x is named twice"},
        {"1,2,\"open\n3,4\n", "f:1: a quote is opened and not closed"},
        {"1 2\n3 \x1B[2J\n", "\\x1b"},
        {"[\n[1,2],\n[3,null]\n]", "f:3: \"null\" is not a number"},
        {"{\"x\":1}\n", "needs the keys"},
        {"[[1,2],\n[3,4]", "f:1: the JSON that starts here is never closed"},
        {"[[1,2] [3,4]]", "bad JSON"},
        {"[[1,2],3]", "each item must be"},
        {"{\"x\":1,\"z\":2}{\"x\":3,\"z\":4}", "f:1:"},
        {"\xFF\xFE"
         "1\0 \0002"s,
         "UTF-16, but is damaged"},
        {"\xFF\xFE\x00\xD8 \0"s, "UTF-16, but is damaged"},
        {"1\0 \0002\0"s, "UTF-16"},
        {"PK\x03\x04", "save it as CSV"},
    }));
    CAPTURE(contents);
    CHECK_THROWS_WITH(read(contents), says(message));
}

TEST_CASE("input past a limit is refused") {
    CHECK_THROWS_WITH(read(std::string(kMaxLineBytes + 1, '1')), says("over 64 MiB"));
    CHECK_THROWS_WITH(read(std::string(10'000, '[')), says("nested more than 64"));
    CHECK_THROWS_WITH(read("1 2\n3 4\n5 6\n", {.maxPositions = 2}),
                      says("f:3: this command takes"));
}

TEST_CASE("a line end may fall on the edge of a read") {
    const size_t padding = GENERATE(range(size_t{65'533}, size_t{65'538}));
    const std::string comment = '#' + std::string(padding - 1, '.');
    CHECK_THROWS_WITH(read(comment + "\r\n1 2\r\nbad\r\n"), says("f:3:"));
}

TEST_CASE("UTF-16 reads as UTF-8 does, wherever a read ends") {
    const bool isBigEndian = GENERATE(false, true);
    const size_t padding = GENERATE(size_t{0}, range(size_t{32'763}, size_t{32'768}));
    const std::u16string units =
        u"\uFEFF#" + std::u16string(padding, u'.') + u"😀\r\n51069,419124\r\n−5,-147\r\n";
    std::string bytes;
    for (const char16_t unit : units)
        bytes += {char(unit >> (isBigEndian ? 8 : 0)), char(unit >> (isBigEndian ? 0 : 8))};
    CHECK(read(bytes).positions == kTwo);
}

TEST_CASE("every way to draw a pattern gives the same one") {
    const std::string contents = GENERATE(values<std::string>({
        "#.#\n.#?\n",
        "  #.#\n  .#X  \n",
        "#.# / .#?",
        "101\n01?\n",
        "101/01X",
        "# . #\n. # ? \n",
        "1,0,1\n0,1,?\n",
        "    -16      -1  # . # \n      0       0  . # ? \n",
    }));
    CAPTURE(contents);
    const ScratchFolder folder;
    CHECK(readPatternFile(folder.write("p", contents)).text == "#.#/.#?");
}

TEST_CASE("a pattern's rows are never trimmed into another shape") {
    const auto [contents, message] = GENERATE(table<std::string, std::string>({
        {"###\n ###\n  ###\n", "p:2: row 2 is indented"},
        {" ##\n##\n", "p:2: row 2 is indented"},
        {"##/ ##/  ##", "p:1: row 3 is indented"},
        {"# #\n###\n", "p:2: row 2 is not spaced"},
        {"###\n# #\n", "p:2: row 2, column 2"},
        {"3x3\n###\n#.#\n###\n", "p:2: a size and rows"},
        {"##\n2x2\n", "p:2: row 2, column 1"},
        {"10\n#.\n", "is not 1 (slime), 0 (not slime)"},
    }));
    CAPTURE(contents);
    const ScratchFolder folder;
    CHECK_THROWS_WITH(readPatternFile(folder.write("p", contents)), says(message));
}

TEST_CASE("a pattern is a size, rows, or a file") {
    const DrawnPattern block = parsePattern("3x2");
    CHECK(block.width == 3);
    CHECK(block.pattern.slime().size() == 6);
    CHECK(parsePattern("###/###").text == "3x2");
    CHECK(parsePattern("10X11").text == "10x11");
    CHECK(parsePattern("64X64").pattern.slime().size() == 4096);

    const ScratchFolder folder;
    const DrawnPattern drawn =
        readPatternFile(folder.write("p", "\xEF\xBB\xBF\r\n.#X \r\n#?.\r\n\r\n"));
    CHECK(drawn.text == ".#?/#?.");
    CHECK(std::ranges::equal(drawn.pattern.cells(),
                             std::vector<Cell>{{1, 0}, {0, 1}, {0, 0}, {2, 1}}));
    CHECK_THROWS_WITH(readPatternFile(folder.write("p", "##\n#\n")), says("p:2: row 2 has 1 cell"));
    CHECK_THROWS_WITH(readPatternFile(folder.write("p", "##\n\n##")), says("p:2: a blank line"));
}

TEST_CASE("a bad pattern is told where it is bad") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"##/###", "row 2 has 3 cells, but row 1 has 2"},
        {"##//##", "row 2 has 0 cells"},
        {"##/#o", "row 2, column 2: \"o\""},
        {"?X/XX", "no # or ."},
        {"", "no # or ."},
        {"0x5", "from 1x1 to 64x64"},
        {"5", "neither a size"},
        {"10", "neither a size"},
        {std::string(65, '#'), "limit of 64x64"},
    }));
    CHECK_THROWS_WITH(parsePattern(text), says(message));
}

TEST_CASE("text stays text in JSON") {
    CHECK(jsonLine({{"b", "\"\\\n\xFF"}, {"a", kSeedMask}, {"c", 0.1234567891}, {"d", NAN}}) ==
          R"({"b":"\"\\\n�","a":281474976710655,"c":0.123457,"d":null})"
          "\n");
}

}  // namespace
}  // namespace slime::test
