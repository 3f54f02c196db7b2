// Runs the tests on the back end that TEST_BACKEND names. They are skipped only if there is no GPU
// at all, and not even then if TEST_REQUIRE_GPU is set.
#define CATCH_CONFIG_RUNNER
#include <cstdlib>
#include <iostream>

#include "support/catch.h"
#include "support/devices.h"

int main(int argc, char** argv) {
    constexpr int kSkipped = 77;
    try {
        slime::test::makeDevice();
    } catch (const slime::gpu::NoGpu& absence) {
        std::cout << "No GPU: " << absence.what() << '\n';
        return std::getenv("TEST_REQUIRE_GPU") == nullptr ? kSkipped : 1;
    } catch (const std::exception& error) {
        std::cout << "The device failed to start: " << error.what() << '\n';
        return 1;
    }
    // A filter that matches nothing, and a test that asserts nothing, are failures.
#ifdef WITH_CATCH2_V3
    constexpr auto kNoMatch = Catch::WarnAbout::UnmatchedTestSpec;
#else
    constexpr auto kNoMatch = Catch::WarnAbout::NoTests;
#endif
    Catch::Session session;
    session.configData().warnings =
        Catch::WarnAbout::What(Catch::WarnAbout::NoAssertions | kNoMatch);
    session.configData().filenamesAsTags = true;
    return session.run(argc, argv) == 0 ? 0 : 1;
}
