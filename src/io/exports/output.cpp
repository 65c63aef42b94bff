#include "io/exports/output.hpp"

#include "core/hash.hpp"
#include "core/text.hpp"
#include "io/exports/sequence_output.hpp"

namespace alluvium::io {
namespace {

class FinalFile final : public Output {
 public:
  FinalFile(std::string_view name, Writer writer, std::string recipe)
      : Output({std::string(name)}, std::move(recipe)), writer_(std::move(writer)) {}

  void open(const Schedule& /*schedule*/) override { const OutputFile trial(to_path(name())); }

  void on_end() override {
    OutputFile file(to_path(name()));
    writer_(0, file);
    file.commit();
  }

 private:
  Writer writer_;
};

class FilmOutput final : public Output {
 public:
  FilmOutput(std::string_view name, const FilmDef& def, Photographer photograph)
      : Output({std::string(name)}),
        path_(whole_run_path(name)),
        def_(def),
        photograph_(std::move(photograph)) {}

  [[nodiscard]] bool wants_frames() const override { return true; }

  void check(const Schedule& schedule) override {
    if (schedule.has_past() && !schedule.replace &&
        std::ranges::count(schedule.trail.films, mark()) > 0 && is_file(path_)) {
      refuse_to_replace(
          name(),
          fmt::format(
              "the run that led to {} made a film of that name, and a film cannot be added to",
              schedule.save.value_or("")));
    }
  }
  void open(const Schedule& /*schedule*/) override { film_ = Film::open(path_, def_); }

  void on_frame(Frame frame) override {
    film_->add(photograph_(frame.ago));
    started_ = true;
  }
  void close(bool failed) override {
    if (started_ && !(failed && is_file(path_))) film_->finish();
  }
  void add_to(Trail& trail) const override {
    if (std::ranges::count(trail.films, mark()) == 0) trail.films.push_back(mark());
  }

 private:
  /// Its bytes are not known until it ends.
  [[nodiscard]] std::uint64_t mark() const {
    Hasher hasher;
    hasher.add_bytes(to_text(path_.filename()));
    return hasher.value();
  }

  Path path_;
  FilmDef def_;
  Photographer photograph_;
  std::unique_ptr<Film> film_;
  bool started_ = false;
};

}  // namespace

std::unique_ptr<Output> file_output(std::string_view name, Output::Writer writer,
                                    std::string recipe) {
  if (is_sequence(name)) return sequence_output(name, std::move(writer), std::move(recipe));
  return std::make_unique<FinalFile>(name, std::move(writer), std::move(recipe));
}

std::unique_ptr<Output> film_output(std::string_view name, const FilmDef& def,
                                    Photographer photograph) {
  return std::make_unique<FilmOutput>(name, def, std::move(photograph));
}

void check_target(const std::string& name, const Course& course) {
  const Path target = resolved(to_path(name));
  for (const std::string& input : course.inputs) {
    if (std::error_code ignored; std::filesystem::equivalent(target, to_path(input), ignored))
      throw Error(
          ErrorCode::usage,
          fmt::format("{}: that is an input of this run; give the output another name", name));
  }
  check_replaceable(to_path(name));
}

void refuse_to_replace(std::string_view name, std::string_view cause) {
  throw Error(ErrorCode::usage,
              fmt::format("{}: {}; give the output another name, or add --replace", name, cause));
}

}  // namespace alluvium::io
