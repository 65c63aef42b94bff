// Linked into the sanitized program for the soak. If ALLUVIUM_HEAP_LOG names a file, it gets the
// bytes that are allocated and not yet freed, four times a second. Resident memory would not do:
// it holds the sanitizer's shadow and quarantine.

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <thread>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): GCC has no header.
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();

namespace {

std::jthread start_heap_log() noexcept {
  const char* const path = std::getenv("ALLUVIUM_HEAP_LOG");
  if (path == nullptr) return {};
  return std::jthread([log = std::ofstream(path)](const std::stop_token& stop) mutable {
    while (!stop.stop_requested()) {
      log << __sanitizer_get_current_allocated_bytes() << '\n' << std::flush;
      std::this_thread::sleep_for(std::chrono::milliseconds(250));
    }
  });
}

const std::jthread heap_log = start_heap_log();

}  // namespace
