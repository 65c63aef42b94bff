// Guards against what other people's libraries do to the process.

#include "core/platform.hpp"

#if defined(_WIN32) || defined(__EMSCRIPTEN__)

namespace alluvium::platform {

bool survive_abort(const std::function<void()>& call) {
  call();
  return true;
}

void quieten_wayland() {}

}  // namespace alluvium::platform

#else

#include <algorithm>
#include <array>
#include <csetjmp>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <utility>

namespace alluvium::platform {
namespace {

thread_local sigjmp_buf* way_out = nullptr;
struct sigaction earlier_abort_action;

/// POSIX lets the handler of `abort()` jump away. Any other abort takes its usual course.
void on_abort(int /*number*/) {
  if (way_out != nullptr) siglongjmp(*way_out, 1);
  sigaction(SIGABRT, &earlier_abort_action, nullptr);
  std::raise(SIGABRT);
}

}  // namespace

bool survive_abort(const std::function<void()>& call) {
  static std::once_flag installed;
  std::call_once(installed, [] {
    struct sigaction action{};
    action.sa_handler = on_abort;
    action.sa_flags = SA_NODEFER;  // So that the jump has no mask of signals to restore.
    sigaction(SIGABRT, &action, &earlier_abort_action);
  });
  sigjmp_buf here;
  const struct Restorer {
    sigjmp_buf* outer;
    ~Restorer() { way_out = outer; }
  } restorer{std::exchange(way_out, &here)};
  if (sigsetjmp(here, 0) != 0) return false;
  call();
  return true;
}

void quieten_wayland() {
  // It finds the socket through one of these. With an absolute path to none, it fails in silence.
  if (std::ranges::none_of(std::array{"XDG_RUNTIME_DIR", "WAYLAND_DISPLAY"}, [](const char* name) {
        const char* const value = std::getenv(name);
        return value != nullptr && *value == '/';
      }))
    set_environment("WAYLAND_DISPLAY", "/dev/null");
}

}  // namespace alluvium::platform

#endif
