#include "cli/interruption.hpp"

#include <atomic>
#include <csignal>

#include "core/platform.hpp"

namespace alluvium::cli {
namespace {

std::atomic<int> received_signal = 0;

/// The others come in pairs: from a terminal and its shell, or to a process and its group.
void note_signal(int number) {
  received_signal = number;
  if (number == SIGINT) std::signal(number, SIG_DFL);
}

}  // namespace

Interruption::Interruption() : caught_(platform::stopping_signals()) {
  for (const int number : caught_) std::signal(number, note_signal);
}

Interruption::~Interruption() {
  for (const int number : caught_) std::signal(number, SIG_DFL);
}

int Interruption::signal() { return received_signal; }

}  // namespace alluvium::cli
