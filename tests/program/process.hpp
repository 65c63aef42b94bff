#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/scratch.hpp"

namespace alluvium::test {

using Arguments = std::vector<std::string>;

/// Another program, with its output kept. It is stopped when the test ends.
class Process {
 public:
  explicit Process(Arguments arguments) {
    std::vector<char*> pointers;
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 1, scratch_.path("out").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    posix_spawn_file_actions_addopen(&files, 2, scratch_.path("err").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    const int error =
        posix_spawnp(&id_, pointers.front(), &files, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) throw std::runtime_error("cannot start " + arguments.front());
  }

  ~Process() {
    if (!running()) return;
    signal(SIGTERM);
    wait();
  }

  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  bool running() {
    reap(WNOHANG);
    return !status_;
  }

  /// The exit status, or minus the signal that ended it.
  int wait() {
    reap(0);
    return status_.value_or(-1);
  }

  void signal(int number) const { kill(id_, number); }
  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] std::string out() const { return scratch_.read("out"); }
  [[nodiscard]] std::string err() const { return scratch_.read("err"); }

 private:
  void reap(int options) {
    int status = 0;
    if (!status_ && waitpid(id_, &status, options) == id_)
      status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  }

  Scratch scratch_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

struct Result {
  int status = 0;
  std::string out;
  std::string err;
};

inline Result run_to_end(const Arguments& arguments) {
  Process process(arguments);
  const int status = process.wait();
  return {status, process.out(), process.err()};
}

}  // namespace alluvium::test
