#include "io/journal/journal_reader.h"

#include <charconv>
#include <fstream>
#include <utility>
#include <vector>

#include "io/journal/checksum.h"
#include "io/write/output.h"

namespace slime {
namespace {

enum class RecordKind : u8 { damaged, seeds, count, unit };

// One record at a time, with the checksum of the rows since the last unit.
class RecordReader {
public:
    RecordReader(const std::filesystem::path& path, u64 key, u64 offset)
        : path_(path), file_(path, std::ios::binary), key_(key), offset_(offset) {
        if (!file_.seekg(std::streamoff(offset))) failOn("read", path.string());
    }

    bool next() {
        if (kind_ == RecordKind::unit || kind_ == RecordKind::damaged)
            rowsChecksum_ = kEmptyChecksum;
        std::getline(file_, line_);
        if (file_.bad()) failOn("read", path_.string());
        if (file_.eof()) return false;
        offset_ += line_.size() + 1;
        // A copy may have been given other line ends.
        line_.resize(line_.find_last_not_of("\r ") + 1);
        kind_ = parse();
        return true;
    }

    RecordKind kind() const { return kind_; }
    // Of the next record.
    u64 offset() const { return offset_; }
    u64 rowsChecksum() const { return rowsChecksum_ ^ kEmptyChecksum; }

    std::span<const u64> numbers() const { return numbers_; }
    Position position() const { return {i32(numbers_[0]), i32(numbers_[1])}; }
    UnitTally tally() const {
        return {u32(numbers_[0]), numbers_[1], numbers_[2], numbers_[3], numbers_[4]};
    }
    bool endsWholeUnit() const {
        return kind_ == RecordKind::unit && numbers_[5] == rowsChecksum();
    }

private:
    RecordKind parse() {
        constexpr size_t kChecksumDigits = 16;
        if (line_.size() <= kChecksumDigits || line_[kChecksumDigits] != ' ')
            return RecordKind::damaged;
        const std::string_view record = std::string_view(line_).substr(kChecksumDigits + 1);
        u64 checksum = 0;
        std::from_chars(line_.data(), line_.data() + kChecksumDigits, checksum, 16);
        if (checksum != checksumOf(record, key_)) return RecordKind::damaged;

        const std::string_view word = record.substr(0, record.find(' '));
        if (!parseNumbers(record.substr(word.size()))) return RecordKind::damaged;
        if (word == "unit" && numbers_.size() == 6) return RecordKind::unit;
        rowsChecksum_ = checksumOf(record, rowsChecksum_);
        if (word == "count" && numbers_.size() == 4) return RecordKind::count;
        return word == "seeds" && numbers_.size() > 2 ? RecordKind::seeds : RecordKind::damaged;
    }

    // Each has a space before it. Negative ones wrap.
    bool parseNumbers(std::string_view text) {
        numbers_.clear();
        while (!text.empty()) {
            const bool isNegative = text.starts_with(" -");
            text.remove_prefix(isNegative ? 2 : 1);
            u64 magnitude = 0;
            const auto [end, error] =
                std::from_chars(text.data(), text.data() + text.size(), magnitude);
            if (error != std::errc()) return false;
            numbers_.push_back(isNegative ? 0 - magnitude : magnitude);
            text.remove_prefix(size_t(end - text.data()));
        }
        return true;
    }

    const std::filesystem::path& path_;
    std::ifstream file_;
    u64 key_;
    u64 offset_;
    std::string line_;
    RecordKind kind_ = RecordKind::unit;
    std::vector<u64> numbers_;
    u64 rowsChecksum_ = kEmptyChecksum;
};

}  // namespace

Damage scanJournal(const std::filesystem::path& path, u64 key,
                   const std::function<void(const StoredUnit&)>& found) {
    RecordReader records(path, key, 0);
    Damage damage;
    u64 unitStart = 0;
    for (u64 line = 1; records.next(); ++line) {
        if (records.kind() == RecordKind::seeds || records.kind() == RecordKind::count) continue;
        if (records.endsWholeUnit()) {
            found({records.tally(), records.rowsChecksum(), unitStart});
        } else if (damage.records++ == 0) {
            damage.firstLine = line;
        }
        unitStart = records.offset();
    }
    return damage;
}

void replayRows(const std::filesystem::path& path, u64 key, const StoredUnit& unit, RowSink& sink) {
    RecordReader records(path, key, unit.offset);
    Position at{};
    std::vector<u64> seeds;
    while (records.next() && records.kind() != RecordKind::damaged) {
        const bool continuesSeeds = records.kind() == RecordKind::seeds && records.position() == at;
        if (!seeds.empty() && !continuesSeeds) sink.addSeeds(at, std::exchange(seeds, {}));
        if (records.kind() == RecordKind::unit) break;
        at = records.position();
        const std::span<const u64> values = records.numbers().subspan(2);
        if (records.kind() == RecordKind::count) {
            sink.addCount(at, values[0], values[1]);
        } else {
            seeds.insert(seeds.end(), values.begin(), values.end());
        }
    }
    if (!records.endsWholeUnit() || records.rowsChecksum() != unit.rowsChecksum) {
        throw std::runtime_error(path.string() + " changed while it was being read");
    }
}

}  // namespace slime
