// The PNG drawing of world_map.h.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/write/canvas.h"
#include "io/write/world_map.h"

namespace slime {
namespace {

constexpr Colour kNight{18, 22, 29};
constexpr Colour kStone{45, 52, 63};
constexpr Colour kSlimeGreen{108, 214, 92};
constexpr Colour kPaper{236, 240, 245};
constexpr Colour kPencil{143, 154, 171};
constexpr Colour kGold{255, 205, 66};
constexpr Colour kViolet{150, 96, 220};

// In pixels.
constexpr i64 kBorder = 32;
constexpr i64 kUsualPictureSide = 760;
constexpr i64 kTitleScale = 4;
constexpr i64 kTextScale = 2;
constexpr i64 kTextWidth = Canvas::kLetterWidth * kTextScale;
constexpr i64 kTextHeight = Canvas::kLetterHeight * kTextScale;
constexpr i64 kTextLine = 26;

class PngMap {
public:
    explicit PngMap(const WorldMap& map)
        : map_(map),
          title_(map.title()),
          cell_(std::clamp<i64>(kUsualPictureSide / std::max(map.width, map.height()), 2, 48)),
          left_(kBorder + (i64(map.widestZ()) + 1) * kTextWidth),
          top_(kBorder + 48 + (std::ssize(map.subject) + 1) * kTextLine + 12) {}

    std::string draw() const {
        const std::string footer =
            "North is up, coordinates are blocks, green is slime" + remarkOn(map_.rule);
        const std::string legend =
            map_.biomes.empty() ? "" : "Striped: no slimes in " + map_.lostBiomes();
        i64 right = std::max({kBorder + std::ssize(legend) * kTextWidth, left_ + map_.width * cell_,
                              kBorder + std::ssize(footer) * kTextWidth,
                              kBorder + std::ssize(title_) * Canvas::kLetterWidth * kTitleScale});
        for (const std::string& line : map_.subject)
            right = std::max(right, kBorder + std::ssize(line) * kTextWidth);
        const i64 bottom = top_ + map_.height() * cell_ + kTextLine;
        Canvas canvas(right + kBorder,
                      bottom + (legend.empty() ? 0 : kTextLine) + kTextHeight + kBorder, kNight);
        canvas.write(kBorder, kBorder, title_, kTitleScale, kPaper);
        for (i64 i = 0; i < std::ssize(map_.subject); ++i)
            canvas.write(kBorder, kBorder + 48 + i * kTextLine, map_.subject[size_t(i)], kTextScale,
                         i == 0 ? kSlimeGreen : kGold);
        for (i64 y = 0; y < map_.height() * cell_; ++y)
            for (i64 x = 0; x < map_.width * cell_; ++x)
                canvas.fill(left_ + x, top_ + y, 1, 1, colourAt(x, y));
        if (!map_.range) drawOutlines(canvas);
        drawLabels(canvas, right + kBorder);
        canvas.write(kBorder, bottom, footer, kTextScale, kPencil);
        canvas.write(kBorder, bottom + kTextLine, legend, kTextScale, kViolet);
        return canvas.png();
    }

private:
    // Of a pixel of the map itself.
    Colour colourAt(i64 x, i64 y) const {
        const auto column = u32(x / cell_);
        const auto row = u32(y / cell_);
        Colour colour = map_.rows[row][column] == '#' ? kSlimeGreen : kStone;
        const auto sampleAt = [&](i64 pixel) { return size_t(pixel * map_.biomeSamples / cell_); };
        if (map_.biomeAt(sampleAt(x), sampleAt(y)) != world::Biome::other)
            colour = mixed(colour, kViolet, (x + y) % 8 < 3 ? 0.85 : 0.35);
        if (cell_ >= 6 && (x % cell_ == 0 || y % cell_ == 0)) colour = mixed(colour, kNight, 0.55);
        const Colour dimmed = mixed(colour, kNight, 0.55);
        if (!map_.range)
            return map_.marked.empty() || map_.isMarked(column, row) ? colour
                                                                     : mixed(colour, kNight, 0.3);

        const double scale = double(cell_) / kBlocksPerChunk;
        const auto [standX, standZ] = map_.blocksFromCorner(map_.range->stand);
        const double distance =
            std::hypot(double(x) + 0.5 - standX * scale, double(y) + 0.5 - standZ * scale);
        const double outer = map_.range->outerRadius * scale;
        const double inner = map_.range->innerRadius * scale;
        if (distance > outer || distance < inner) colour = dimmed;
        colour = mixed(colour, kGold, 1.8 - std::abs(distance - outer));
        if (inner > 0) colour = mixed(colour, kGold, 1.2 - std::abs(distance - inner));
        return mixed(mixed(colour, kNight, 9 - distance), kGold, 6.5 - distance);
    }

    void drawOutlines(Canvas& canvas) const {
        const i64 line = std::clamp<i64>(cell_ / 10, 1, 4);
        for (const auto [column, row, isAcross] : map_.outline())
            canvas.fill(left_ + column * cell_ - line / 2, top_ + row * cell_ - line / 2,
                        line + (isAcross ? cell_ : 0), line + (isAcross ? 0 : cell_), kGold);
    }

    void drawLabels(Canvas& canvas, i64 width) const {
        const auto across = u32(divideRoundingUp((map_.widestX() + 3) * kTextWidth, u64(cell_)));
        for (u32 column = 0; column < map_.width; column += across) {
            const std::string label = std::to_string(map_.chunkX(column) * kBlocksPerChunk);
            const i64 x = left_ + column * cell_;
            if (x + (std::ssize(label) + 1) * kTextWidth > width) break;
            canvas.fill(x, top_ - kTextLine + 2, 1, kTextLine - 2, kPencil);
            canvas.write(x + 6, top_ - kTextLine + 2, label, kTextScale, kPencil);
        }
        const auto down = u32(divideRoundingUp(3 * kTextLine, u64(cell_)));
        for (u32 row = 0; row < map_.height(); row += down) {
            const std::string label = std::to_string(map_.chunkZ(row) * kBlocksPerChunk);
            const i64 y = top_ + row * cell_;
            canvas.fill(left_ - 8, y, 8, 1, kPencil);
            canvas.write(left_ - (std::ssize(label) + 1) * kTextWidth, y - kTextHeight / 2, label,
                         kTextScale, kPencil);
        }
    }

    const WorldMap& map_;
    std::string title_;
    i64 cell_;
    i64 left_;
    i64 top_;
};

}  // namespace

std::string pngDrawing(const WorldMap& map) { return PngMap(map).draw(); }

}  // namespace slime
