// The linker sends the library's calls of the system through the wrappers here.

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>
#include <thread>

#include "io/disk/save_codecs.hpp"
#include "io/saves/save_file.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"
#include "support/worlds.hpp"

namespace {

struct Sabotage {
  int countdown = 0;  ///< The call that brings it to zero fails.
  int error = 0;      ///< Or, with none, the process dies there.
  std::vector<std::string> calls;
};
Sabotage* sabotage = nullptr;

template <class Call>
auto intercept(const char* name, const Call& call) -> decltype(call()) {
  if (sabotage == nullptr) return call();
  sabotage->calls.emplace_back(name);
  if (--sabotage->countdown != 0) return call();
  if (sabotage->error == 0) raise(SIGKILL);
  errno = sabotage->error;
  return -1;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
int __real_open(const char* path, int flags, int mode);
ssize_t __real_write(int file, const void* bytes, size_t count);
int __real_fsync(int file);
int __real_close(int file);
int __real_chmod(const char* path, mode_t mode);
int __real_rename(const char* from, const char* to);

int __wrap_open(const char* path, int flags, int mode) {
  return intercept("open", [&] { return __real_open(path, flags, mode); });
}
/// Short writes, as a system may make them.
ssize_t __wrap_write(int file, const void* bytes, size_t count) {
  return intercept("write", [&] {
    return __real_write(file, bytes, sabotage ? std::min<size_t>(count, 4000) : count);
  });
}
int __wrap_fsync(int file) {
  return intercept("fsync", [&] { return __real_fsync(file); });
}
int __wrap_close(int file) {
  return intercept("close", [&] { return __real_close(file); });
}
int __wrap_chmod(const char* path, mode_t mode) {
  return intercept("chmod", [&] { return __real_chmod(path, mode); });
}
int __wrap_rename(const char* from, const char* to) {
  return intercept("rename", [&] { return __real_rename(from, to); });
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace alluvium::test {
namespace {

io::Scene saved_world(std::uint64_t seed) {
  World world = make_world({.width = 200, .height = 100, .seed = seed});
  paint(world, "sand", whole(world), 0.5);
  return sand::save(world);
}

class Saving : public testing::Test {
 protected:
  /// Says whether it reported success.
  bool save_with(Sabotage& plan) {
    scratch.write("world.alv", old_bytes);
    sabotage = &plan;
    const bool failed =
        fails_with([&] { io::write_save(world, path); }, ErrorCode::write_failed, {"world.alv"});
    sabotage = nullptr;
    return !failed;
  }

  std::vector<std::string> usual_calls() {
    Sabotage none;
    EXPECT_TRUE(save_with(none));
    return none.calls;
  }

  /// Returns the child, which ends when the work does.
  static pid_t in_child(const std::function<void()>& work) {
    const pid_t child = fork();
    if (child != 0) return child;
    work();
    _exit(0);
  }

  void expect_killed_with_a_whole_file(pid_t child) {
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status));
    const std::string bytes = scratch.read("world.alv");
    EXPECT_TRUE(bytes == old_bytes || bytes == new_bytes);
    seen.insert(bytes);
  }

  Scratch scratch;
  io::Scene world = saved_world(2);
  std::string old_bytes = io::encode_save(saved_world(1));
  std::string new_bytes = io::encode_save(world);
  std::string path = scratch.write("world.alv", old_bytes);
  std::set<std::string> seen;
};

TEST_F(Saving, SyncsTheFileThenRenamesItThenSyncsTheFolder) {
  std::vector<std::string> calls = usual_calls();
  calls.erase(std::ranges::unique(calls).begin(), calls.end());
  EXPECT_EQ(calls, (std::vector<std::string>{"open", "write", "fsync", "close", "chmod", "rename",
                                             "open", "fsync", "close"}));
}

TEST_F(Saving, WhicheverCallFailsTheFileIsOldOrNewAsWasReported) {
  const std::vector<std::string> calls = usual_calls();
  int failures = 0;
  for (int call = 1; call <= std::ssize(calls); ++call) {
    for (const int error : {ENOSPC, EIO, EINTR}) {
      SCOPED_TRACE(calls[call - 1]);
      Sabotage plan{call, error};
      const bool saved = save_with(plan);
      EXPECT_TRUE(scratch.read("world.alv") == (saved ? new_bytes : old_bytes));
      EXPECT_EQ(scratch.entries(), 1);
      EXPECT_TRUE(saved || error != EINTR);
      failures += saved ? 0 : 1;
    }
  }
  // All but the permissions, and the three on the folder.
  EXPECT_EQ(failures, 2 * (std::ssize(calls) - 4));
}

TEST_F(Saving, KilledAtAnyCallItLeavesTheOldFileOrTheNew) {
  const auto calls = std::ssize(usual_calls());
  for (int call = 1; call <= calls; ++call) {
    expect_killed_with_a_whole_file(in_child([&] {
      Sabotage plan{call};
      save_with(plan);
    }));
  }
  EXPECT_EQ(seen.size(), 2U);
}

TEST_F(Saving, KilledAtRandomMomentsItLeavesTheOldFileOrTheNew) {
  Picker pick(1);
  for (int round = 0; round < 100 || (seen.size() < 2 && round < 5000); ++round) {
    const pid_t child = in_child([&] {
      for (int turn = 0;; ++turn) io::write_file(path, turn % 2 == 0 ? new_bytes : old_bytes);
    });
    std::this_thread::sleep_for(std::chrono::microseconds(pick.between(0, 15000)));
    kill(child, SIGKILL);
    expect_killed_with_a_whole_file(child);
  }
  EXPECT_EQ(seen.size(), 2U);
}

}  // namespace
}  // namespace alluvium::test
