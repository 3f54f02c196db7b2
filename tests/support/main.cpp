// Runs the tests on the back end that TEST_BACKEND names, or reports them as skipped.
#define CATCH_CONFIG_RUNNER
#include <iostream>

#include "support/catch.h"
#include "support/devices.h"

int main(int argc, char** argv) {
    constexpr int kSkipped = 77;
    try {
        slime::test::makeBackend();
    } catch (const std::exception& error) {
        std::cout << "Skipped: " << error.what() << '\n';
        return kSkipped;
    }
    return Catch::Session().run(argc, argv) == 0 ? 0 : 1;
}
