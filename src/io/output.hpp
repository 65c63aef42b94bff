#pragma once

#include <functional>
#include <memory>

#include "io/film.hpp"
#include "io/output_parts.hpp"

namespace alluvium::io {

/// One `-o` of a run. It is told of each moment that it might record, and picks its own. Making one
/// throws at once if its place cannot be written, so that no long run is wasted.
template <class World>
class Output {
 public:
  /// `ago` is the seconds by which the frame lies before the world, within its last step.
  struct Frame {
    std::int64_t number = 0;
    double ago = 0;
  };

  Output() = default;
  virtual ~Output() = default;
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  [[nodiscard]] virtual bool wants_steps() const { return false; }
  [[nodiscard]] virtual bool wants_frames() const { return false; }

  virtual void on_start(World& /*world*/) {}
  virtual void on_step(World& /*world*/) {}
  virtual void on_frame(World& /*world*/, Frame /*frame*/) {}
  /// Not called if the run has failed.
  virtual void on_end(World& /*world*/) {}
  /// Keeps what has been recorded, however the run ended.
  virtual void close() {}
};

template <class World>
using Outputs = std::vector<std::unique_ptr<Output<World>>>;

/// A file of the world as the run ends or, if the name holds "{frame}", one for each frame.
template <class World>
class FileOutput : public Output<World> {
 public:
  using Writer = std::function<void(World&, double ago, OutputFile&)>;

  FileOutput(std::string_view name, Writer writer) : name_(name), writer_(std::move(writer)) {
    const OutputFile trial(path_of(0));
  }

  [[nodiscard]] bool wants_frames() const override { return is_sequence(name_); }
  void on_frame(World& world, Output<World>::Frame frame) override {
    if (wants_frames()) write(world, frame);
  }
  void on_end(World& world) override {
    if (!wants_frames()) write(world, {});
  }

 protected:
  [[nodiscard]] Path path_of(std::int64_t frame) const { return to_path(frame_name(name_, frame)); }

 private:
  void write(World& world, Output<World>::Frame frame) {
    OutputFile file(path_of(frame.number));
    writer_(world, frame.ago, file);
    file.commit();
  }

  std::string name_;
  Writer writer_;
};

template <class World>
class FilmOutput final : public Output<World> {
 public:
  using Photographer = std::function<Picture(World&, double ago)>;

  FilmOutput(std::string_view name, const FilmDef& def, Photographer photograph)
      : film_(Film::open(whole_run_path(name), def)), photograph_(std::move(photograph)) {}

  [[nodiscard]] bool wants_frames() const override { return true; }
  void on_frame(World& world, Output<World>::Frame frame) override {
    film_->add(photograph_(world, frame.ago));
    started_ = true;
  }
  void close() override {
    if (started_) film_->finish();
  }

 private:
  std::unique_ptr<Film> film_;
  Photographer photograph_;
  bool started_ = false;
};

}  // namespace alluvium::io
