#include "io/exports/sequence_output.hpp"

#include <utility>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "io/disk/save_codecs.hpp"
#include "io/exports/particle_files.hpp"
#include "io/saves/save_file.hpp"

namespace alluvium::io {
namespace {

struct MemorySink final : Sink {
  void write(std::string_view more) override { bytes += more; }

  std::string bytes;
};

/// Of frames that do not lead up to the save.
std::string likely_cause(const Schedule& schedule) {
  const double fps = schedule.trail.fps;
  if (fps > 0 && fps != schedule.clock.fps)
    return fmt::format(", whose run had --fps {}", decimal(fps));
  if (schedule.former_speed)
    return fmt::format(", whose run had --speed {}", decimal(*schedule.former_speed));
  return ", or were made with other options";
}

class Sequence final : public Output {
 public:
  Sequence(std::vector<std::string> names, Writer writer, std::string recipe)
      : Output(std::move(names), std::move(recipe)),
        writer_(std::move(writer)),
        frames_(frames_on_disk(name())) {}

  [[nodiscard]] bool wants_frames() const override { return true; }

  std::optional<double> find_origin(const Schedule& schedule) override {
    if (frames_.empty() || !schedule.save) return std::nullopt;
    const Trail& trail = schedule.trail;
    const bool same_clock = trail.fps == schedule.clock.fps && !schedule.former_speed;
    if (const auto print = same_clock ? print_of(trail.frame) : std::nullopt;
        print &&
        (print == schedule.saved_world || std::ranges::count(trail.sequences, mark(*print)) > 0))
      return origin_ = trail.origin;

    // The save may be from a run that did not write these frames, and still be seen in one.
    const std::uint64_t present = fingerprint(render(0));
    const auto shows_save = [&](std::int64_t frame) {
      const auto print = print_of(frame);
      return print == present || print == schedule.saved_world;
    };
    starts_at_save_ = shows_save(0);
    FrameClock from_the_scene = schedule.clock;
    from_the_scene.origin = 0;
    if (!starts_at_save_ && shows_save(from_the_scene.last_by(schedule.start))) origin_ = 0;
    return origin_;
  }

  void check(const Schedule& schedule) override {
    const bool carried = origin_ == schedule.clock.origin && schedule.first_frame > 0;
    stale_ = {carried ? frames_.lower_bound(schedule.first_frame) : frames_.begin(), frames_.end()};
    if (carried) newest_ = schedule.first_frame - 1;
    repeats_ = carried && !schedule.altered;
    for (const std::int64_t frame : stale_) check_target(frame_name(name(), frame), schedule);
    if (stale_.empty() || schedule.replace) return;

    if (!carried && schedule.has_past() && (!starts_at_save_ || schedule.first_frame > 0)) {
      refuse_to_replace(name(), fmt::format("the frames that are there do not lead up to {}{}",
                                            schedule.save.value_or(""), likely_cause(schedule)));
    }
    if (!repeats_ && *stale_.rbegin() > schedule.last_frame) {
      refuse_to_replace(
          name(), fmt::format("this run ends at frame {}, and another has left frames up to {}",
                              schedule.last_frame, *stale_.rbegin()));
    }
  }

  void open(const Schedule& schedule) override {
    clock_ = schedule.clock;
    replace_ = schedule.replace;
    for (const std::string& each : names())
      const OutputFile trial(to_path(frame_name(each, schedule.first_frame)));
  }

  void on_start() override {
    if (replace_) remove_stale();
  }

  void on_frame(Frame frame) override {
    bool same_history = repeats_;
    OutputFile file(path_of(frame.number));
    if (stale_.contains(frame.number)) {
      const std::string bytes = render(frame.ago);
      same_history = print_of(frame.number) == fingerprint(bytes);
      file.write(bytes);
    } else {
      writer_(frame.ago, file);
    }
    file.commit();
    frames_.insert(frame.number);
    stale_.erase(frame.number);
    newest_ = frame.number;
    if (!same_history) remove_stale();
  }

  void close(bool /*failed*/) override {
    if (names().size() == 1 || !newest_) return;
    const Path index = to_path(names().back());
    std::vector<TimedFile> listed;
    for (const std::int64_t frame : frames_) {
      const std::u8string file =
          path_of(frame).lexically_proximate(index.parent_path()).generic_u8string();
      listed.push_back({clock_.time_of(frame), {file.begin(), file.end()}});
    }
    OutputFile file(index);
    write_pvd(listed, file);
    file.commit();
  }

  void add_to(Trail& trail) const override {
    if (const auto print = newest_ == trail.frame ? print_of(trail.frame) : std::nullopt)
      trail.sequences.push_back(mark(*print));
  }

 private:
  [[nodiscard]] Path path_of(std::int64_t frame) const {
    return to_path(frame_name(name(), frame));
  }

  [[nodiscard]] std::string render(double ago) const {
    MemorySink sink;
    writer_(ago, sink);
    return std::move(sink.bytes);
  }

  /// None for a frame that is missing or cannot be read: it is then nobody's.
  [[nodiscard]] std::optional<std::uint64_t> print_of(std::int64_t frame) const {
    try {
      return frames_.contains(frame)
                 ? std::optional(fingerprint(read_file(resolved(path_of(frame)), max_save_bytes)))
                 : std::nullopt;
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  [[nodiscard]] std::uint64_t mark(std::uint64_t print) const {
    Hasher hasher;
    hasher.add(print);
    hasher.add_bytes(recipe());
    return hasher.value();
  }

  void remove_stale() {
    for (const std::int64_t frame : std::exchange(stale_, {})) {
      const Path path = path_of(frame);
      std::error_code error;
      // A frame that is a link goes itself, and what it leads to stays.
      std::filesystem::remove(resolved(Path(".") / path.parent_path()) / path.filename(), error);
      if (error) throw cannot_write(path, error.message());
      frames_.erase(frame);
    }
  }

  Writer writer_;
  std::set<std::int64_t> frames_;  ///< On the disk.
  std::set<std::int64_t> stale_;   ///< Those of an earlier run that do not lead up to this one.
  std::optional<double> origin_;   ///< If the save belongs here.
  bool starts_at_save_ = false;
  bool repeats_ = false;  ///< This run should give the stale frames again.
  bool replace_ = false;
  FrameClock clock_;
  std::optional<std::int64_t> newest_;
};

}  // namespace

std::unique_ptr<Output> sequence_output(std::string_view pattern, Output::Writer writer,
                                        std::string recipe, const std::string& index) {
  std::vector<std::string> names{std::string(pattern)};
  if (!index.empty()) names.push_back(index);
  return std::make_unique<Sequence>(std::move(names), std::move(writer), std::move(recipe));
}

std::uint64_t fingerprint(std::string_view bytes) {
  Hasher hasher;
  hasher.add_bytes(is_save(bytes) ? split_save(bytes, "a frame").packed : bytes);
  return hasher.value();
}

}  // namespace alluvium::io
