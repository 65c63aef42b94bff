#pragma once

#include <functional>
#include <memory>

#include "io/exports/course.hpp"
#include "io/exports/output_parts.hpp"
#include "io/pictures/film.hpp"

namespace alluvium::io {

/// `ago` is the seconds by which the frame lies before the world, within its last step.
struct Frame {
  std::int64_t number = 0;
  double ago = 0;
};

/// One `-o` of a run. It is told of each moment that it might record, and picks its own. Nothing on
/// the disk changes before `open`, and nothing that was there is lost before `on_start`.
class Output {
 public:
  /// Writes the world as it was so many seconds ago.
  using Writer = std::function<void(double ago, Sink&)>;

  virtual ~Output() = default;
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  /// All that it writes, as the user spelled it: files, or patterns with "{frame}".
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// All that decides its bytes, besides the world and its name's extension.
  [[nodiscard]] const std::string& recipe() const { return recipe_; }
  [[nodiscard]] virtual bool wants_steps() const { return false; }
  [[nodiscard]] virtual bool wants_frames() const { return false; }

  /// If the save belongs to frames that are on the disk: the time of their frame 0.
  [[nodiscard]] virtual std::optional<double> find_origin(const Schedule& /*schedule*/) {
    return std::nullopt;
  }
  /// Throws if writing would lose or mix what is on the disk.
  virtual void check(const Schedule& /*schedule*/) {}
  /// Throws if its place cannot be written, so that no long run is wasted.
  virtual void open(const Schedule& schedule) = 0;

  virtual void on_start() {}
  virtual void on_step() {}
  virtual void on_frame(Frame /*frame*/) {}
  /// Not called if the run has failed.
  virtual void on_end() {}
  /// Keeps what has been recorded, however the run ended; but a failed run replaces no whole file.
  virtual void close(bool /*failed*/) {}
  /// For a save that is being made.
  virtual void add_to(Trail& /*trail*/) const {}

 protected:
  explicit Output(std::vector<std::string> names, std::string recipe = {})
      : names_(std::move(names)), recipe_(std::move(recipe)) {}

  [[nodiscard]] const std::string& name() const { return names_.front(); }

 private:
  std::vector<std::string> names_;
  std::string recipe_;
};

/// A file of the world as the run ends or, if the name holds "{frame}", one for each frame.
[[nodiscard]] std::unique_ptr<Output> file_output(std::string_view name, Output::Writer writer,
                                                  std::string recipe = {});

using Photographer = std::function<Picture(double ago)>;

[[nodiscard]] std::unique_ptr<Output> film_output(std::string_view name, const FilmDef& def,
                                                  Photographer photograph);

/// Throws if the file is one that the run reads, or cannot be replaced.
void check_target(const std::string& name, const Course& course);

/// For what is on the disk under an output's name, and would be lost or mixed.
[[noreturn]] void refuse_to_replace(std::string_view name, std::string_view cause);

}  // namespace alluvium::io
