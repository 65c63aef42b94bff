#ifndef _WIN32

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <utility>
#include <vector>

#include "core/platform.hpp"
#include "core/platform_linux.hpp"
#include "core/text.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS has it in no header.

namespace alluvium::platform {
namespace {

/// The folder that an environment variable names, and a path below it. A relative one is ignored.
std::optional<Path> folder_in(const char* variable, const char* below) {
  const char* const value = std::getenv(variable);
  if (value == nullptr || !Path(value).is_absolute()) return std::nullopt;
  return Path(value) / below;
}

std::optional<Path> user_folder([[maybe_unused]] const char* variable,
                                [[maybe_unused]] const char* usual) {
#ifdef __APPLE__
  return folder_in("HOME", "Library/Application Support/Alluvium");
#else
  const auto chosen = folder_in(variable, "alluvium");
  return chosen ? chosen : folder_in("HOME", usual);
#endif
}

[[noreturn]] void fail(int code = errno) { throw std::system_error(code, std::generic_category()); }

/// Makes a call again while signals interrupt it.
template <class Call>
auto checked(const Call& call) {
  while (true) {
    const auto result = call();
    if (result >= 0) return result;
    if (errno != EINTR) fail();
  }
}

/// As under nohup.
bool ignores_hang_up() {
  struct sigaction action{};
  return sigaction(SIGHUP, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

}  // namespace

std::optional<Path> settings_folder() { return user_folder("XDG_CONFIG_HOME", ".config/alluvium"); }

std::optional<Path> state_folder() {
  return user_folder("XDG_STATE_HOME", ".local/state/alluvium");
}

std::optional<Path> program_file() {
  std::error_code error;
  const Path file = std::filesystem::read_symlink("/proc/self/exe", error);
  return error ? std::nullopt : std::optional(file);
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

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

void set_environment(const char* name, const char* value) { setenv(name, value, 1); }

std::vector<int> stopping_signals() {
  if (ignores_hang_up()) return {SIGINT, SIGTERM};
  return {SIGINT, SIGTERM, SIGHUP};
}

void survive_failed_writes() {
  for (const int number : {SIGXFSZ, SIGPIPE}) std::signal(number, SIG_IGN);
}

void terminate_on_hang_up() {
  struct sigaction action{};
  action.sa_handler = [](int) { raise(SIGTERM); };
  action.sa_flags = SA_RESTART;
  if (!ignores_hang_up()) sigaction(SIGHUP, &action, nullptr);
}

std::string shell_word(std::string_view text) {
  const bool plain = !text.empty() && std::ranges::all_of(text, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '+' && c <= ':') || c == '_';
  });
  return plain ? std::string(text) : fmt::format("'{}'", replace_all(text, "'", R"('\'')"));
}

bool is_read_only(const Path& path) {
  // The superuser may write anything, but means the same by the mark.
  struct stat status{};
  return stat(path.c_str(), &status) == 0 &&
         ((status.st_mode & 0222) == 0 || (access(path.c_str(), W_OK) != 0 && errno == EACCES));
}

File::File(const Path& path)
    : descriptor_(checked(
          [&] { return open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666); })) {}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty())
    bytes.remove_prefix(checked([&] { return ::write(descriptor_, bytes.data(), bytes.size()); }));
}

void File::sync() const {
#ifdef __APPLE__
  if (fcntl(descriptor_, F_FULLFSYNC) == 0) return;
#endif
  // Some file systems have no such thing.
  checked([&] { return fsync(descriptor_) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : -1; });
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) fail();
}

bool File::try_lock() const {
  return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

#ifdef __linux__
MemoryFile::MemoryFile()
    : descriptor_(checked([] { return memfd_create("alluvium", MFD_CLOEXEC); })) {}

MemoryFile::MemoryFile(std::span<const std::byte> bytes) : MemoryFile() {
  while (!bytes.empty())
    bytes = bytes.subspan(checked([&] { return write(descriptor_, bytes.data(), bytes.size()); }));
}

MemoryFile::~MemoryFile() { close(descriptor_); }
#endif

void replace_file(const Path& from, const Path& to) {
  if (struct stat old{}; stat(to.c_str(), &old) == 0) chmod(from.c_str(), old.st_mode & 0777);
  checked([&] { return std::rename(from.c_str(), to.c_str()); });
  // The new file is in place by now, so this is no reason to report a failure.
  const int folder = open(to.has_parent_path() ? to.parent_path().c_str() : ".", O_RDONLY);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

Program::Program(std::span<const std::string> arguments) {
  std::vector<char*> pointers;
  for (const std::string& argument : arguments)
    pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);

  // A socket, since writing to a pipe that nobody reads would raise a signal.
  std::array<int, 2> ends{};
  checked([&] { return socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()); });
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  pid_t id = 0;
  const int error = posix_spawnp(&id, pointers[0], &files, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  if (error != 0) {
    close(ends[0]);
    fail(error);
  }
  process_ = id;
  input_ = ends[0];
}

Program::~Program() {
  if (process_ == 0) return;
  kill(static_cast<pid_t>(process_), SIGKILL);
  (void)finish();
}

void Program::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    bytes.remove_prefix(checked(
        [&] { return send(static_cast<int>(input_), bytes.data(), bytes.size(), MSG_NOSIGNAL); }));
  }
}

bool Program::finish() {
  close(static_cast<int>(input_));
  const auto id = static_cast<pid_t>(std::exchange(process_, 0));
  int status = -1;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0;
}

}  // namespace alluvium::platform

#endif
