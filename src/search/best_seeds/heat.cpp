#include "search/best_seeds/heat.h"

#include <array>
#include <complex>
#include <numbers>
#include <utility>

#include "math/angle.h"

namespace slime {
namespace {

// Being slime is mostly a sum of a few waves over the generator's first state. Each goes round
// `harmonic` times with the angle, and `alias` times with the 18 bits that end in the parity.
struct Wave {
    u32 harmonic;
    i32 alias;

    u64 frequency() const { return u64{kAnglePerHalfDraw / 4} * harmonic + (u64(alias) << 30); }

    // Angles count twice, since they differ over a root's middles and the parities do not.
    float power() const {
        const auto sinc = [](double x) {
            return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
        };
        const double amplitude = sinc(harmonic / 5.0) * sinc((harmonic / 5.0 + alias) / 2);
        return float(amplitude * amplitude * (harmonic == 0 ? 1 : 2));
    }
};

constexpr std::array<Wave, 8> kWaves = {
    {{0, 1}, {0, 3}, {1, 0}, {1, -1}, {1, 1}, {2, 0}, {2, -1}, {2, 1}}};

// The covariance over all seeds of two chunks whose inputs differ by a given amount. Adding that
// amount moves each wave by a phase that depends only on the carries, so it is taken a byte at a
// time, with one sum for each value of the carry.
class Covariances {
public:
    explicit Covariances(SlimeRule rule) : tables_(kBytes * 256) {
        for (u32 wave = 0; wave < kWaves.size(); ++wave) {
            powers_.real[wave] = kWaves[wave].power();
            for (u32 i = 0; i < tables_.size(); ++i) fill(rule, wave, i / 256, i % 256);
        }
    }

    float at(u64 difference) const {
        std::array<Phases, 2> sums = {powers_, Phases{}};
        for (u32 byte = 0; byte < kBytes; ++byte) {
            const Transfer& transfer = tables_[byte * 256 + u8(difference >> 8 * byte)];
            std::array<Phases, 2> next{};
            for (u32 i = 0; i < 4; ++i) next[i % 2].addProduct(sums[i / 2], transfer[i / 2][i % 2]);
            sums = next;
        }
        float total = 0;
        for (u32 wave = 0; wave < kWaves.size(); ++wave)
            total += sums[0].real[wave] + sums[1].real[wave];
        return total;
    }

private:
    static constexpr u32 kBytes = 6;

    struct Phases {
        std::array<float, kWaves.size()> real;
        std::array<float, kWaves.size()> imaginary;

        void addProduct(const Phases& a, const Phases& b) {
            NO_UNROLL
            for (u32 i = 0; i < kWaves.size(); ++i) {
                real[i] += a.real[i] * b.real[i] - a.imaginary[i] * b.imaginary[i];
                imaginary[i] += a.real[i] * b.imaginary[i] + a.imaginary[i] * b.real[i];
            }
        }
    };

    // By the carry that comes in, and the one that goes out.
    using Transfer = std::array<std::array<Phases, 2>, 2>;

    void fill(SlimeRule rule, u32 wave, u32 byte, u32 value) {
        using Complex = std::complex<double>;
        std::array<std::array<Complex, 2>, 2> sums = {{{1, 0}, {0, 1}}};
        for (u32 bit = 8 * byte; bit < 8 * byte + 8; ++bit) {
            const u64 phase = kWaves[wave].frequency() * kMultiplier << bit & kSeedMask;
            const double sign = (rule.scramble >> bit & 1) != 0 ? -1 : 1;
            // The input's bit rises, or falls and carries. Each is as likely.
            const Complex rises =
                std::polar(0.5, sign * 2 * std::numbers::pi * double(phase) / 0x1p48);
            for (auto& [plain, carried] : sums) {
                Complex& flips = (value >> bit % 8 & 1) != 0 ? plain : carried;
                const Complex flipped = std::exchange(flips, 0);
                plain += flipped * rises;
                carried += flipped * std::conj(rises);
            }
        }
        for (u32 i = 0; i < 4; ++i) {
            Phases& phases = tables_[byte * 256 + value][i / 2][i % 2];
            phases.real[wave] = float(sums[i / 2][i % 2].real());
            phases.imaginary[wave] = float(sums[i / 2][i % 2].imag());
        }
    }

    Phases powers_{};
    std::vector<Transfer> tables_;
};

}  // namespace

std::vector<i32> byFallingHeat(Along along, i32 first, u32 count, SlimeRule rule, ThreadPool& pool,
                               const Stop& stop) {
    constexpr i64 kReach = 7;
    const Covariances covariances(rule);
    const auto termAt = [&](i64 i) {
        return (along == Along::x ? termX : termZ)(addWrapping(first, i32(i)));
    };
    std::vector<std::pair<float, i32>> colds(count);
    constexpr u32 kGrain = 1 << 12;
    pool.forEach(count, kGrain, [&](u64 begin, u64 end, u32 /*thread*/) {
        if (begin != 0 && stop) return;
        // Each pair warms the lines that hold both of its chunks.
        std::vector<double> rises(end - begin + 1);
        const auto riseAt = [&](i64 i) -> double& {
            return rises[std::clamp(i, i64(begin), i64(end)) - i64(begin)];
        };
        for (i64 low = i64(begin) - kReach; low < i64(end) + kReach; ++low) {
            for (i64 high = low + 1; high <= low + 2 * kReach; ++high) {
                const double covariance = covariances.at(termAt(high) - termAt(low));
                riseAt(high - kReach) += covariance;
                riseAt(low + kReach + 1) -= covariance;
            }
        }
        double heat = 0;
        for (u64 i = begin; i < end; ++i)
            colds[i] = {-(heat += rises[i - begin]), addWrapping(first, i32(i))};
    });
    if (stop) colds.resize(std::min(count, kGrain));
    std::ranges::sort(colds);
    std::vector<i32> coordinates(colds.size());
    std::ranges::transform(colds, coordinates.begin(), &std::pair<float, i32>::second);
    return coordinates;
}

}  // namespace slime
