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

// The lines that start from `begin` up to `end`.
template <class Row>
struct alignas(64) Piece {
    size_t begin;
    size_t end;
    std::vector<Row> rows = {};

    // Leaves `begin` at the first line that it has not taken.
    template <class ReadRow>
    void read(std::string_view text, u64 mostRows, ReadRow readRow) {
        rows.reserve((end - begin) / 12);
        while (begin < end && rows.size() < mostRows && begin + kLookahead <= text.size()) {
            DigitCursor cursor(&text[begin]);
            if (!readRow(cursor, rows)) break;
            begin = size_t(cursor.at() - text.data());
        }
    }
};

template <class Row>
std::vector<Piece<Row>> piecesOf(std::string_view text) {
    constexpr size_t kPieceBytes = size_t{1} << 16;
    std::vector<Piece<Row>> pieces;
    for (size_t begin = 0; begin < text.size(); begin = pieces.back().end)
        pieces.push_back(
            {begin, std::min(text.find('\n', begin + kPieceBytes), text.size() - 1) + 1});
    return pieces;
}

}  // namespace

std::optional<char> plainDelimiterOf(std::string_view line) {
    const size_t gap = line.find_first_not_of("-0123456789");
    if (!asPlainInteger(line.substr(0, gap))) return std::nullopt;
    if (gap == std::string_view::npos) return kNoDelimiter;
    const bool isPair = line.find_first_of(" ,;\t") == gap && asPlainInteger(line.substr(gap + 1));
    return isPair ? std::optional(line[gap]) : std::nullopt;
}

template <class Row, class ReadRow>
u64 PlainReader::read(u64 most, std::vector<Row>& list, ReadRow readRow) {
    constexpr size_t kMostBytes = size_t{4} << 20;
    const std::string_view text = file_.ahead(bytesAhead_);
    const size_t before = list.size();
    std::vector<Piece<Row>> pieces = piecesOf<Row>(text);
    pool_.forEach(pieces.size(), 1, [&](u64 i, u64 /*end*/, u32 /*thread*/) {
        pieces[i].read(text, most - before, readRow);
    });
    size_t bytes = 0;
    for (const Piece<Row>& piece : pieces) {
        if (list.size() + piece.rows.size() > most) break;
        list.insert(list.end(), piece.rows.begin(), piece.rows.end());
        bytes = piece.begin;
        if (piece.begin != piece.end) break;
    }
    const u64 rows = list.size() - before;
    file_.skip(bytes, rows);

    const bool tookAll = bytes + kLookahead > bytesAhead_;
    bytesAhead_ = tookAll ? std::min(2 * bytesAhead_, kMostBytes) : kFirstBytes;
    if (bytesAhead_ == kMostBytes) {
        rowsExpected_ =
            std::min(file_.bytesLeft() / 1024 * rows / (bytes / 1024), most - list.size());
        // Or the list would be copied again and again, each time into fresh pages.
        if (list.capacity() < list.size() + rowsExpected_)
            list.reserve((list.size() + rowsExpected_) / 8 * 9);
    }
    return rows;
}

u64 PlainReader::readPositions(char delimiter, Units units, u64 most,
                               std::vector<Position>& positions) {
    return read(most, positions, [=](DigitCursor& cursor, std::vector<Position>& rows) {
        i64 x = 0;
        i64 z = 0;
        if (!cursor.read(kMostCoordinateDigits, x) || !cursor.skip(delimiter) ||
            !cursor.read(kMostCoordinateDigits, z) || !cursor.skipLineEnd())
            return false;
        rows.push_back({i32(chunkAlong(x, units)), i32(chunkAlong(z, units))});
        return true;
    });
}

u64 PlainReader::readSeeds(u64 most, std::vector<i64>& seeds) {
    return read(most, seeds, [](DigitCursor& cursor, std::vector<i64>& rows) {
        i64 seed = 0;
        if (!cursor.read(kMostSeedDigits, seed) || !cursor.skipLineEnd()) return false;
        rows.push_back(seed);
        return true;
    });
}

}  // namespace slime
