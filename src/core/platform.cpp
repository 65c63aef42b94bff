#include "core/platform.hpp"

#include <cstdlib>
#include <memory>

#ifdef _WIN32
#include <io.h>
#else
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace alluvium::platform {

std::optional<int> allowed_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::nullopt;
}

void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t large_page = std::size_t{2} << 20;
  if (std::align(large_page, large_page, memory, bytes) != nullptr) {
    madvise(memory, bytes - (bytes % large_page), MADV_HUGEPAGE);
  }
#endif
}

bool standard_error_is_terminal() {
#ifdef _WIN32
  return _isatty(2) != 0;
#else
  return isatty(STDERR_FILENO) != 0;
#endif
}

void set_environment(const char* name, const char* value) {
#ifdef _WIN32
  _putenv_s(name, value);
#else
  setenv(name, value, 1);
#endif
}

}  // namespace alluvium::platform
