#pragma once

#include <chrono>
#include <cstdint>
#include <future>
#include <ostream>
#include <string>
#include <thread>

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

/// For work whose length is not known. While it lives, it adds a line after each interval.
class Heartbeat {
 public:
  Heartbeat(std::ostream& out, std::string doing, std::chrono::milliseconds interval);
  ~Heartbeat();
  Heartbeat(const Heartbeat&) = delete;
  Heartbeat& operator=(const Heartbeat&) = delete;

 private:
  std::promise<void> done_;
  std::thread thread_;
};

}  // namespace alluvium::cli
