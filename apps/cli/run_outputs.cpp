#include "cli/run_outputs.hpp"

#include <atomic>
#include <csignal>
#include <iomanip>
#include <iostream>

#include "io/save_file.hpp"

namespace alluvium::cli {
namespace {

constexpr std::array stopping_signals{SIGINT, SIGTERM};
std::atomic<int> received_signal = 0;

void note_signal(int number) {
  received_signal = number;
  std::signal(number, SIG_DFL);
}

}  // namespace

Interruption::Interruption() {
  for (const int number : stopping_signals) std::signal(number, note_signal);
}

Interruption::~Interruption() {
  for (const int number : stopping_signals) std::signal(number, SIG_DFL);
}

int Interruption::signal() { return received_signal; }

void refuse_to_overwrite(const RunOptions& options, const std::string& input, bool is_save,
                         std::vector<std::string> others) {
  others.push_back(input);
  for (const auto* names : {&options.outputs, &options.surfaces}) {
    for (const std::string& name : *names) {
      const io::Path path = io::to_path(name);
      const auto is_same = [&](const std::string& other) {
        std::error_code ignored;
        return std::filesystem::equivalent(path, io::to_path(other), ignored);
      };
      if (!(is_save && io::is_save_name(path)) && std::ranges::any_of(others, is_same))
        throw Error(ErrorCode::usage,
                    concat(name, ": that is an input of this run; give the output another name"));
    }
  }
}

void leave_save(const io::Scene& saved, const std::string& input, const RunOptions& options,
                const std::string& rest_of_run) {
  const auto asked = std::ranges::find_if(options.outputs, [](const std::string& name) {
    return io::is_save_name(io::to_path(name)) && !io::is_sequence(name);
  });
  io::Path path;
  if (asked != options.outputs.end()) {
    path = io::to_path(*asked);
  } else {
    if (!options.outputs.empty())
      path = io::to_path(io::frame_name(options.outputs.front(), 0)).parent_path();
    const std::string stem = io::to_text(io::to_path(input).stem());
    path = io::unused_path(
        path / io::to_path(stem.substr(0, stem.find("-interrupted")) + "-interrupted.alv"));
    io::write_save(saved, path);
  }
  std::cerr << "alluvium: interrupted; to go on: alluvium run " << std::quoted(io::to_text(path))
            << ' ' << rest_of_run << '\n';
}

}  // namespace alluvium::cli
