#include "cli/progress.hpp"

#include <string>

#include "core/text.hpp"

namespace alluvium::cli {

using namespace std::chrono_literals;

Progress::Progress(std::ostream& out, bool terminal, Time start)
    : out_(out), terminal_(terminal), start_(start), next_(start + 1s) {}

Progress::~Progress() {
  if (shown_ && terminal_) out_ << "\r\x1b[K" << std::flush;
}

void Progress::update(std::int64_t done, std::int64_t total, Time now) {
  if (now >= next_ && done > 0)
    show(static_cast<double>(done) / static_cast<double>(total),
         fmt::format("tick {} of {}", done, total), now);
}

void Progress::update_seconds(double done, double total, Time now) {
  if (now >= next_ && done > 0)
    show(std::min(done / total, 1.0), fmt::format("{:.3g} of {:g} s", done, total), now);
}

void Progress::show(double share, const std::string& position, Time now) {
  next_ = now + (terminal_ ? 100ms : 5000ms);
  shown_ = true;

  constexpr int width = 24;
  const auto filled = static_cast<int>(share * width);
  const auto left = static_cast<std::int64_t>(std::chrono::duration<double>(now - start_).count() *
                                              (1 - share) / share);
  const std::string line = fmt::format(
      "[{}{}] {}%  {}  {}:{:02} left", std::string(filled, '#'), std::string(width - filled, '.'),
      static_cast<int>(share * 100), position, left / 60, left % 60);
  out_ << (terminal_ ? fmt::format("\r{}\x1b[K", line) : line + '\n') << std::flush;
}

Heartbeat::Heartbeat(std::ostream& out, std::string doing, std::chrono::milliseconds interval)
    : thread_([&out, doing = std::move(doing), interval, done = done_.get_future()] {
        for (auto spent = interval; done.wait_for(interval) == std::future_status::timeout;
             spent += interval)
          out << fmt::format("still {} after {} s\n", doing, spent / 1s) << std::flush;
      }) {}

Heartbeat::~Heartbeat() {
  done_.set_value();
  thread_.join();
}

}  // namespace alluvium::cli
