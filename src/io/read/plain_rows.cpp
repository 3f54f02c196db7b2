#include "io/read/plain_rows.h"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace slime {
namespace {

constexpr u32 kMostCoordinateDigits = 9;
constexpr u32 kMostSeedDigits = 19;
// A row of either kind is decided within so many bytes, so the loads need no bounds of their own.
constexpr size_t kLookahead = 40;

// Reads eight digits at a time, since a loop over them mispredicts the end of each number.
class DigitCursor {
public:
    explicit DigitCursor(const char* start) : at_(start) {}
    const char* at() const { return at_; }

    bool skip(char byte) {
        const bool isThere = *at_ == byte;
        at_ += isThere ? 1 : 0;
        return isThere;
    }

    bool skipLineEnd() { return skip('\r'), skip('\n'); }

    bool read(u32 mostDigits, i64& number) {
        static constexpr std::array<u64, 9> kPowers = {
            1, 10, 100, 1000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};
        const u64 sign = skip('-') ? ~u64{0} : 0;
        u64 magnitude = 0;
        u32 digits = 0;
        for (u32 more = 8; more == 8 && digits <= mostDigits; digits += more, at_ += more) {
            const u64 values = nextValues();
            more = leadingDigits(values);
            if (more != 0)
                magnitude = magnitude * kPowers[more] + numberOf(values << (64 - 8 * more));
        }
        number = i64((magnitude ^ sign) - sign);
        return digits != 0 && digits <= mostDigits && std::in_range<i64>(magnitude);
    }

private:
    static constexpr u64 kEachByte = 0x0101'0101'0101'0101;

    // A digit becomes 0 to 9, and every other byte more.
    u64 nextValues() const {
        static_assert(std::endian::native == std::endian::little);
        u64 bytes = 0;
        std::memcpy(&bytes, at_, sizeof bytes);
        return bytes ^ ('0' * kEachByte);
    }

    // A carry spoils only the bytes after one that is no digit.
    static u32 leadingDigits(u64 values) {
        return u32(std::countr_zero(((values + 0x76 * kEachByte) | values) & 0x80 * kEachByte)) / 8;
    }

    // Joins neighbours: digits into pairs, those into fours, and those into the number.
    static u64 numberOf(u64 digits) {
        const u64 pairs = (10 * digits + (digits >> 8)) & 0x00FF'00FF'00FF'00FF;
        const u64 fours = (100 * pairs + (pairs >> 16)) & 0x0000'FFFF'0000'FFFF;
        return (10'000 * fours + (fours >> 32)) & 0xFFFF'FFFF;
    }

    const char* at_;
};

template <class ReadRow>
PlainRun readRun(std::string_view text, u64 mostRows, ReadRow readRow) {
    PlainRun run;
    for (; run.rows < mostRows && run.bytes + kLookahead <= text.size(); ++run.rows) {
        DigitCursor cursor(&text[run.bytes]);
        if (!readRow(cursor)) break;
        run.bytes = size_t(cursor.at() - text.data());
    }
    return run;
}

}  // namespace

std::optional<char> plainDelimiterOf(std::string_view line) {
    const size_t gap = line.find_first_not_of("-0123456789");
    if (!asPlainInteger(line.substr(0, gap))) return std::nullopt;
    if (gap == std::string_view::npos) return kNoDelimiter;
    const bool isPair = line.find_first_of(" ,;\t") == gap && asPlainInteger(line.substr(gap + 1));
    return isPair ? std::optional(line[gap]) : std::nullopt;
}

PlainRun readPlainPositions(std::string_view text, char delimiter, Units units, u64 mostRows,
                            std::vector<Position>& positions) {
    return readRun(text, mostRows, [&](DigitCursor& cursor) {
        i64 x = 0;
        i64 z = 0;
        if (!cursor.read(kMostCoordinateDigits, x) || !cursor.skip(delimiter) ||
            !cursor.read(kMostCoordinateDigits, z) || !cursor.skipLineEnd())
            return false;
        positions.push_back({i32(chunkAlong(x, units)), i32(chunkAlong(z, units))});
        return true;
    });
}

PlainRun readPlainSeeds(std::string_view text, u64 mostRows, std::vector<i64>& seeds) {
    return readRun(text, mostRows, [&](DigitCursor& cursor) {
        i64 seed = 0;
        if (!cursor.read(kMostSeedDigits, seed) || !cursor.skipLineEnd()) return false;
        seeds.push_back(seed);
        return true;
    });
}

}  // namespace slime
