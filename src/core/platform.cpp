#include "core/platform.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <string>

#ifdef _WIN32
#include <io.h>
#else
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace alluvium::platform {
namespace {

/// The folder that an environment variable names, and a path below it. A relative one is ignored.
std::optional<std::filesystem::path> folder_in(const std::filesystem::path& variable,
                                               const char* below) {
#ifdef _WIN32
  const wchar_t* const value = _wgetenv(variable.c_str());
#else
  const char* const value = std::getenv(variable.c_str());
#endif
  if (value == nullptr || !std::filesystem::path(value).is_absolute()) return std::nullopt;
  return std::filesystem::path(value) / below;
}

}  // namespace

std::optional<std::filesystem::path> settings_folder() {
#ifdef _WIN32
  return folder_in("APPDATA", "Alluvium");
#elif defined(__APPLE__)
  return folder_in("HOME", "Library/Application Support/Alluvium");
#else
  const auto chosen = folder_in("XDG_CONFIG_HOME", "alluvium");
  return chosen ? chosen : folder_in("HOME", ".config/alluvium");
#endif
}

std::optional<int> allowed_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::nullopt;
}

std::optional<std::size_t> available_memory() {
  std::optional<std::size_t> least;
#ifdef __linux__
  const auto consider = [&](std::size_t bytes) { least = std::min(least.value_or(bytes), bytes); };
  std::ifstream table("/proc/meminfo");
  std::size_t number = 0;
  for (std::string word; table >> word;) {
    if (word == "MemAvailable:" && table >> number) consider(number * 1024);
  }
  // A container's limit, in either version of cgroups.
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (std::ifstream(path) >> number) consider(number);
  }
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    consider(limit.rlim_cur - std::min<std::size_t>(limit.rlim_cur, pages * sysconf(_SC_PAGESIZE)));
  }
#endif
  return least;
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
