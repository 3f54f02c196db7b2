// The SVG drawing of world_map.h.
#include <fmt/format.h>

#include <algorithm>

#include "io/write/world_map.h"

namespace slime {
namespace {

// In pixels. The text is monospaced, so that its width is known.
constexpr size_t kLetterWidth = 8;
constexpr size_t kLineHeight = 18;
constexpr size_t kPadding = 16;
constexpr size_t kUsualMapSide = 640;

std::string escapeXml(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        const bool isMarkup = std::string_view("<>&\"").find(byte) != std::string_view::npos;
        escaped += isMarkup ? fmt::format("&#{};", int{byte}) : std::string(1, byte);
    }
    return escaped;
}

std::string svgText(size_t x, size_t y, std::string_view text, std::string_view attributes = "") {
    return fmt::format("<text x=\"{}\" y=\"{}\"{}>{}</text>\n", x, y, attributes, escapeXml(text));
}

// Block coordinates are the paler ones, here and in the axes' names.
constexpr std::string_view kBlockLabel = R"( fill="#6b7280")";

std::vector<std::string> captionOf(const WorldMap& map) {
    std::vector<std::string> lines = map.caption();
    if (!map.biomes.empty()) lines.push_back("Striped: no slimes in " + map.lostBiomes());
    return lines;
}

class SvgMap {
public:
    explicit SvgMap(const WorldMap& map)
        : map_(map),
          caption_(captionOf(map)),
          cell_(std::clamp<size_t>(kUsualMapSide / std::max(map.width, map.height()), 4, 40)),
          labelWidth_((std::max<size_t>(map.widestZ(), 7) + 1) * kLetterWidth),
          left_(kPadding + 2 * labelWidth_),
          top_(kPadding + (caption_.size() + 3) * kLineHeight) {}

    std::string draw() const {
        size_t width = left_ + map_.width * cell_ + map_.widestX() * kLetterWidth;
        for (const std::string& line : caption_)
            width = std::max(width, kPadding + line.size() * kLetterWidth);
        const size_t bottom = top_ + map_.height() * cell_ + 2 * kLineHeight;
        std::string svg = fmt::format(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 "
            "{0} {1}\" "
            "font-family=\"monospace\" font-size=\"13\" fill=\"#1f2937\">\n<title>{2}</title>\n"
            "<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
            width + kPadding, bottom + kPadding, escapeXml(caption_[0]));
        for (size_t i = 0; i < caption_.size(); ++i) {
            svg += svgText(kPadding, kPadding + 12 + i * kLineHeight, caption_[i],
                           i == 0 ? R"( font-weight="bold")" : "");
        }
        return svg + chunks() + columnLabels() + rowLabels() +
               fmt::format("<a href=\"{}\">{}</a>\n</svg>\n", escapeXml(map_.link()),
                           svgText(kPadding, bottom, "Open in Chunkbase", R"( fill="#1d4ed8")"));
    }

private:
    // One unit is a chunk in here.
    std::string chunks() const {
        std::string slime;
        std::string grid;
        for (u32 row = 0; row < map_.height(); ++row) {
            for (u32 column = 0; column < map_.width; ++column)
                if (map_.rows[row][column] == '#')
                    slime += fmt::format("M{} {}h1v1h-1z", column, row);
            grid += fmt::format("M0 {}h{}", row, map_.width);
        }
        for (u32 column = 0; column < map_.width; ++column)
            grid += fmt::format("M{} 0v{}", column, map_.height());
        return fmt::format(
            "<g transform=\"translate({} {}) scale({})\">\n<rect width=\"{}\" height=\"{}\" "
            "fill=\"#e5e7eb\"/>\n"
            "<path id=\"slime\" fill=\"#2f9e44\" d=\"{}\"/>\n"
            "<path stroke=\"#fff\" stroke-width=\"0.05\" d=\"{}\"/>\n{}</g>\n",
            left_, top_, cell_, map_.width, map_.height(), slime, grid, lostBiomes() + marks());
    }

    // A rectangle for each run of samples.
    std::string lostBiomes() const {
        if (map_.biomes.empty()) return "";
        const size_t side = map_.biomeSamples;
        std::string runs;
        for (size_t row = 0; row < map_.height() * side; ++row) {
            for (size_t first = 0, end = 0; first < map_.width * side; first = ++end) {
                while (end < map_.width * side && map_.biomeAt(end, row) != world::Biome::other)
                    ++end;
                if (end != first) runs += fmt::format("M{0} {1}H{2}v1H{0}z", first, row, end);
            }
        }
        return fmt::format(
            "<pattern id=\"stripes\" patternUnits=\"userSpaceOnUse\" width=\"2\" height=\"2\" "
            "patternTransform=\"rotate(45) scale({:.4f})\"><path fill=\"#6d28d9\" opacity=\"0.25\" "
            "d=\"M0 0h2v2h-2z\"/><path fill=\"#6d28d9\" opacity=\"0.6\" d=\"M0 "
            "0h1v2h-1z\"/></pattern>\n"
            "<path id=\"lost\" fill=\"url(#stripes)\" transform=\"scale({})\" d=\"{}\"/>\n",
            3.0 * double(side) / double(cell_), 1 / double(side), runs);
    }

    std::string marks() const {
        constexpr std::string_view kPen = R"(fill="none" stroke="#b45309" stroke-width="0.12")";
        if (map_.range) {
            const auto [x, z] = map_.blocksFromCorner(map_.range->stand);
            std::string circles;
            for (const double radius : {map_.range->outerRadius, map_.range->innerRadius, 1.0})
                circles +=
                    fmt::format("<circle {} cx=\"{}\" cy=\"{}\" r=\"{:.3f}\"/>\n", kPen,
                                x / kBlocksPerChunk, z / kBlocksPerChunk, radius / kBlocksPerChunk);
            return circles;
        }
        std::string edges;
        for (const auto [column, row, isAcross] : map_.outline())
            edges += fmt::format("M{} {}{}1", column, row, isAcross ? 'h' : 'v');
        return edges.empty()
                   ? ""
                   : fmt::format("<path {} stroke-linecap=\"square\" d=\"{}\"/>\n", kPen, edges);
    }

    std::string columnLabels() const {
        const size_t chunkLine = top_ - 8;
        std::string svg =
            svgText(kPadding + labelWidth_, chunkLine - kLineHeight, "block x", kBlockLabel) +
            svgText(kPadding + labelWidth_, chunkLine, "chunk x");
        const auto step = u32(divideRoundingUp((map_.widestX() + 1) * kLetterWidth, cell_));
        for (u32 column = 0; column < map_.width; column += step) {
            const size_t x = left_ + column * cell_;
            const i64 chunk = map_.chunkX(column);
            svg += fmt::format("<path stroke=\"#9ca3af\" d=\"M{} {}v-{}\"/>\n", x, top_,
                               2 * kLineHeight);
            svg += svgText(x + 3, chunkLine - kLineHeight, std::to_string(chunk * kBlocksPerChunk),
                           kBlockLabel);
            svg += svgText(x + 3, chunkLine, std::to_string(chunk));
        }
        return svg;
    }

    std::string rowLabels() const {
        const auto both = [&](size_t y, std::string_view block, std::string_view chunk) {
            return svgText(left_ - labelWidth_ - kLetterWidth, y, block, kBlockLabel) +
                   svgText(left_ - kLetterWidth, y, chunk);
        };
        std::string svg = both(top_ + map_.height() * cell_ + kLineHeight, "block z", "chunk z");
        const auto step = u32(divideRoundingUp(kLineHeight, cell_));
        for (u32 row = 0; row < map_.height(); row += step) {
            const i64 chunk = map_.chunkZ(row);
            svg += both(top_ + row * cell_ + cell_ / 2 + 4, std::to_string(chunk * kBlocksPerChunk),
                        std::to_string(chunk));
        }
        return "<g text-anchor=\"end\">\n" + svg + "</g>\n";
    }

    const WorldMap& map_;
    std::vector<std::string> caption_;
    size_t cell_;
    size_t labelWidth_;
    size_t left_;
    size_t top_;
};

}  // namespace

std::string svgDrawing(const WorldMap& map) { return SvgMap(map).draw(); }

}  // namespace slime
