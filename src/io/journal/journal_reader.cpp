#include "io/journal/journal_reader.h"

#include <charconv>
#include <fstream>
#include <utility>
#include <vector>

#include "io/text/messages.h"
#include "platform/file.h"

namespace slime {
namespace {

enum class RecordKind : u8 { damaged, row, unit };

// One record at a time, with the checksum of the rows since the last unit.
class RecordReader {
public:
    RecordReader(const std::filesystem::path& path, JournalKeys keys, u64 offset)
        : path_(path), file_(path, std::ios::binary), keys_(keys), offset_(offset) {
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

    Row row() const { return {word_, numbers_}; }
    StoredUnit unitFrom(u64 start) const {
        const auto at = [&](size_t i) { return u64(numbers_[i]); };
        return {u32(at(0)), {at(1), at(2), at(3), at(4)}, rowsChecksum(), start};
    }
    bool endsWholeUnit() const {
        return kind_ == RecordKind::unit && u64(numbers_[5]) == rowsChecksum();
    }

private:
    RecordKind parse() {
        constexpr size_t kChecksumDigits = 16;
        if (line_.size() <= kChecksumDigits || line_[kChecksumDigits] != ' ')
            return RecordKind::damaged;
        const std::string_view record = std::string_view(line_).substr(kChecksumDigits + 1);
        u64 checksum = 0;
        std::from_chars(line_.data(), line_.data() + kChecksumDigits, checksum, 16);
        if (!keys_.fit(record, checksum)) return RecordKind::damaged;

        word_ = record.substr(0, record.find(' '));
        if (!parseNumbers(record.substr(word_.size()))) return RecordKind::damaged;
        if (word_ == "unit") return numbers_.size() == 6 ? RecordKind::unit : RecordKind::damaged;
        rowsChecksum_ = checksumOf(record, rowsChecksum_);
        return RecordKind::row;
    }

    // Each has a space before it. A checksum wraps.
    bool parseNumbers(std::string_view text) {
        numbers_.clear();
        while (!text.empty()) {
            const bool isNegative = text.starts_with(" -");
            text.remove_prefix(isNegative ? 2 : 1);
            u64 magnitude = 0;
            const auto [end, error] =
                std::from_chars(text.data(), text.data() + text.size(), magnitude);
            if (error != std::errc()) return false;
            numbers_.push_back(i64(isNegative ? 0 - magnitude : magnitude));
            text.remove_prefix(size_t(end - text.data()));
        }
        return true;
    }

    const std::filesystem::path& path_;
    std::ifstream file_;
    JournalKeys keys_;
    u64 offset_;
    std::string line_;
    RecordKind kind_ = RecordKind::unit;
    std::string_view word_;
    std::vector<i64> numbers_;
    u64 rowsChecksum_ = kEmptyChecksum;
};

}  // namespace

Damage scanJournal(const std::filesystem::path& path, JournalKeys keys,
                   const std::function<void(const StoredUnit&)>& found) {
    RecordReader records(path, keys, 0);
    Damage damage;
    u64 unitStart = 0;
    for (u64 line = 1; records.next(); ++line) {
        if (records.kind() == RecordKind::row) continue;
        if (records.endsWholeUnit())
            found(records.unitFrom(unitStart));
        else if (damage.records++ == 0)
            damage.firstLine = line;
        unitStart = records.offset();
    }
    return damage;
}

void replayRows(const std::filesystem::path& path, JournalKeys keys, const StoredUnit& unit,
                RowSink& sink) {
    RecordReader records(path, keys, unit.offset);
    while (records.next() && records.kind() == RecordKind::row) sink.add(records.row());
    if (!records.endsWholeUnit() || records.rowsChecksum() != unit.rowsChecksum)
        fail("{} changed while it was being read", path.string());
}

}  // namespace slime
