#include "run/driver.h"

#include <condition_variable>
#include <mutex>

#include "core/thread_pool.h"
#include "run/progress.h"
#include "tasks/solve/batch_solver.h"

namespace slime {
namespace {

class Driver {
public:
    Driver(const SolveQuery& query, RowSink& writer)
        : query_(query),
          collector_(query, writer),
          cutter_(query),
          progress_({.label = "solve", .total = double(query.where.size()), .units = "positions"}) {
    }

    void work(PieceSolver solver) {
        try {
            while (const std::optional<Ticket> ticket = nextTicket(solver.positionsWanted())) {
                const auto take = [&](SolvedPiece solved) {
                    return handIn(ticket->number, solved.piece, std::move(solved.result));
                };
                if (!solver.solve(query_, ticket->piece, take)) return abandon();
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

    // Waiting for one's turn keeps the memory at one piece for each device.
    bool handIn(u64 ticket, const Piece& piece, BatchResult result) {
        {
            std::unique_lock lock(mutex_);
            turnChanged_.wait(lock, [&] { return turn_ == ticket || abandoned_; });
            if (abandoned_) return false;
        }
        progress_.done += piece.positions();
        return collector_.take(piece, std::move(result));
    }

    void abandon() {
        const std::scoped_lock lock(mutex_);
        abandoned_ = true;
        turnChanged_.notify_all();
    }

    const SolveQuery& query_;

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

Totals drive(std::span<const std::unique_ptr<Backend>> backends, const SolveQuery& query,
             const Estimate& estimate, RowSink& writer, const std::atomic<bool>& stop) {
    Driver driver(query, writer);
    parallelFor(u32(backends.size()), backends.size(), 1,
                [&](u64 index, u64 /*end*/, u32 /*worker*/) {
                    driver.work(PieceSolver(*backends[index], query, estimate, stop));
                });
    return driver.finish();
}

}  // namespace slime
