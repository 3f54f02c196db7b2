#include "run/driver.h"

#include <condition_variable>
#include <mutex>
#include <stdexcept>

#include "run/pieces.h"
#include "run/progress.h"
#include "search/parallel_for.h"
#include "search/stopwatch.h"

namespace slime {
namespace {

class Driver {
public:
    Driver(const Query& query, ResultWriter& writer, const std::atomic<bool>& stop)
        : query_(query),
          stop_(stop),
          collector_(query, writer),
          cutter_(query),
          progress_({.label = "solve", .total = double(query.where.size()), .units = "positions"}) {
    }

    void work(Backend& backend, PieceSizer sizer) {
        try {
            while (const std::optional<Ticket> ticket = nextTicket(sizer.positions())) {
                if (!solve(backend, sizer, ticket->number, ticket->piece)) break;
                const std::scoped_lock lock(mutex_);
                ++turn_;
                turnChanged_.notify_all();
            }
        } catch (...) {
            abandon();
            throw;
        }
    }

    Totals finish() { return collector_.finish(); }

private:
    struct Ticket {
        u64 number;
        Piece piece;
    };

    std::optional<Ticket> nextTicket(double positions) {
        const std::scoped_lock lock(mutex_);
        std::optional<Piece> piece = cutter_.next(positions);
        if (!piece || abandoned_) return std::nullopt;
        return Ticket{issued_++, std::move(*piece)};
    }

    // False if the run is over. A piece that passes the budget is cut up and solved again.
    // NOLINTNEXTLINE(misc-no-recursion): each level at least halves the piece.
    bool solve(Backend& backend, PieceSizer& sizer, u64 ticket, const Piece& piece) {
        if (stop_) return abandon();
        const Stopwatch watch;
        BatchResult result = backend.run(piece.batch(query_), query_.recipe);
        if (!result.overBudget) {
            sizer.onSolved(piece.positions(), watch.ms() / 1000);
            return handIn(ticket, piece, std::move(result));
        }
        if (piece.slice.end - piece.slice.begin == 1) {
            throw std::logic_error("the budget is too small for a single middle");
        }
        sizer.onOverBudget(piece.positions());
        PieceCutter parts(query_, piece);
        while (const auto part = parts.next(std::min(sizer.positions(), piece.positions() / 2))) {
            if (!solve(backend, sizer, ticket, *part)) return false;
        }
        return true;
    }

    // Waiting for one's turn keeps the memory at one piece for each device.
    bool handIn(u64 ticket, const Piece& piece, BatchResult result) {
        {
            std::unique_lock lock(mutex_);
            turnChanged_.wait(lock, [&] { return turn_ == ticket || abandoned_; });
            if (abandoned_) return false;
        }
        progress_.done += piece.positions();
        return collector_.take(piece, std::move(result)) || abandon();
    }

    bool abandon() {
        const std::scoped_lock lock(mutex_);
        abandoned_ = true;
        turnChanged_.notify_all();
        return false;
    }

    const Query& query_;
    const std::atomic<bool>& stop_;
    Collector collector_;
    PieceCutter cutter_;
    Progress progress_;

    std::mutex mutex_;
    std::condition_variable turnChanged_;
    u64 issued_ = 0;
    u64 turn_ = 0;
    bool abandoned_ = false;
};

}  // namespace

Totals drive(std::span<const std::unique_ptr<Backend>> backends, const Query& query,
             const Estimate& estimate, ResultWriter& writer, const std::atomic<bool>& stop) {
    Driver driver(query, writer, stop);
    parallelFor(u32(backends.size()), backends.size(), 1,
                [&](u64 index, u64 /*end*/, u32 /*worker*/) {
                    Backend& backend = *backends[index];
                    driver.work(backend, PieceSizer(query, estimate, backend.info()));
                });
    return driver.finish();
}

}  // namespace slime
