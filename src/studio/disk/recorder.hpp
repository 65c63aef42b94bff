#pragma once

#include <chrono>

#include "io/pictures/film.hpp"
#include "studio/disk/task_queue.hpp"

namespace alluvium::studio {

/// Makes a film of pictures that come at any pace. It keeps to real time: a picture stays until the
/// next. Encoding is on another thread, and while that is behind, no pictures are wanted.
class Recorder {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// `tell` hears of the finished film, or of a failure.
  Recorder(std::function<void()> wake, TaskQueue::Complain tell);
  /// Finishes the film.
  ~Recorder();
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// The size is that of the pictures; a large one is halved until it suits the kind of film.
  /// If the name is taken, it gets a number.
  void start(const io::Path& path, int width, int height, bool crisp, Time now);
  void stop(Time now);
  [[nodiscard]] bool recording() const { return take_ != nullptr; }
  [[nodiscard]] double seconds(Time now) const;

  [[nodiscard]] bool wants_picture(Time now) const;
  void add(Picture picture, Time now);
  void catch_up() { tasks_.catch_up(); }

 private:
  struct Take;

  [[nodiscard]] std::int64_t frame_at(Time now) const;

  TaskQueue::Complain tell_;
  std::shared_ptr<Take> take_;
  Time started_;
  std::int64_t last_frame_ = 0;
  TaskQueue tasks_;
};

}  // namespace alluvium::studio
