#include "studio/disk/recorder.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/resample.hpp"
#include "core/text.hpp"

namespace alluvium::studio {
namespace {

/// A GIF's delays are in hundredths of a second, so this is even in all three kinds.
constexpr double recorded_fps = 25;
constexpr std::size_t most_waiting_pictures = 8;

}  // namespace

/// The tasks' thread alone uses it. Without a film, it has failed.
struct Recorder::Take {
  void show_until(std::int64_t frame) {
    for (; frames < frame && !shown.pixels.empty(); ++frames) film->add(shown);
  }

  io::Path path;
  std::unique_ptr<io::Film> film;
  Picture shown;
  std::int64_t frames = 0;
};

Recorder::Recorder(std::function<void()> wake, TaskQueue::Complain tell)
    : tell_(std::move(tell)), tasks_(std::move(wake), [this](const std::string& cause) {
        take_.reset();
        tell_(cause);
      }) {}

Recorder::~Recorder() { stop(std::chrono::steady_clock::now()); }

void Recorder::start(const io::Path& path, int width, int height, bool crisp, Time now) {
  while (std::max(width, height) > (io::extension_of(path) == ".mp4" ? 2560 : 1280)) {
    width = std::max(width / 2, 1);
    height = std::max(height / 2, 1);
  }
  take_ = std::make_shared<Take>(Take{path});
  started_ = now;
  last_frame_ = -1;
  tasks_.run([=, take = take_] {
    // Only now is the film before this one in its place.
    take->path = io::unused_path(take->path);
    take->film = io::Film::open(take->path, {width, height, recorded_fps, crisp});
    return TaskQueue::Sequel();
  });
}

double Recorder::seconds(Time now) const {
  return std::chrono::duration<double>(now - started_).count();
}

std::int64_t Recorder::frame_at(Time now) const {
  return static_cast<std::int64_t>(seconds(now) * recorded_fps);
}

bool Recorder::wants_picture(Time now) const {
  return recording() && frame_at(now) > last_frame_ && tasks_.waiting() < most_waiting_pictures;
}

void Recorder::add(Picture picture, Time now) {
  last_frame_ = frame_at(now);
  tasks_.run([take = take_, frame = last_frame_, picture = std::move(picture)] {
    if (!take->film) return TaskQueue::Sequel();
    try {
      take->show_until(frame);
    } catch (const Error&) {
      take->film.reset();
      throw;
    }
    take->shown = averaged(picture, take->film->def().width, take->film->def().height);
    return TaskQueue::Sequel();
  });
}

void Recorder::stop(Time now) {
  if (!recording()) return;
  tasks_.run([this, take = std::exchange(take_, nullptr),
              end = frame_at(now) + 1]() -> TaskQueue::Sequel {
    if (!take->film || take->shown.pixels.empty()) return {};
    take->show_until(end);
    take->film->finish();
    return
        [this, path = take->path] { tell_(fmt::format("The film is in {}", io::to_text(path))); };
  });
}

}  // namespace alluvium::studio
