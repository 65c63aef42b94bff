#include "core/platform.hpp"

#include <cstdlib>

#ifdef _WIN32
#include <io.h>
#else
#include <sched.h>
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
