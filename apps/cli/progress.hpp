#pragma once

#include <chrono>
#include <cstdint>
#include <ostream>
#include <string>

namespace alluvium::cli {

/// A bar with the time left. It stays silent for a short run. On a terminal it redraws one line;
/// elsewhere it adds a line now and then, so that a log stays readable.
class Progress {
 public:
  using Time = std::chrono::steady_clock::time_point;

  Progress(std::ostream& out, bool terminal, Time start);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void update(std::int64_t done, std::int64_t total, Time now);
  void update_seconds(double done, double total, Time now);

 private:
  void show(double share, const std::string& position, Time now);

  std::ostream& out_;
  bool terminal_;
  Time start_;
  Time next_;
  bool shown_ = false;
};

}  // namespace alluvium::cli
