#include "io/exports/output_plan.hpp"

#include "core/checks.hpp"
#include "core/text.hpp"
#include "io/disk/save_codecs.hpp"
#include "io/exports/sequence_output.hpp"
#include "io/saves/save_file.hpp"

namespace alluvium::io {
namespace {

Path place_of(const std::string& name) { return resolved(to_path(name)); }

/// Whether writing to `name`, which may be a pattern, would take the file's place or its folder's.
bool takes_place_of(const std::string& name, const Path& file, std::int64_t last_frame) {
  if (is_sequence(name)) {
    const auto frame = frame_of(name, file);
    return frame && *frame <= std::max(last_frame, last_padded_frame);
  }
  const Path own = place_of(name);
  const Path other = resolved(file);
  return std::ranges::mismatch(own, other).in1 == own.end();
}

}  // namespace

void OutputPlan::add(std::unique_ptr<Output> output) {
  const auto is_same = [&](const std::unique_ptr<Output>& other) {
    return other->recipe() == output->recipe() &&
           extension_of(to_path(other->names().front())) ==
               extension_of(to_path(output->names().front())) &&
           std::ranges::equal(other->names(), output->names(), {}, place_of, place_of);
  };
  if (std::ranges::none_of(outputs_, is_same)) outputs_.push_back(std::move(output));
}

void OutputPlan::open() {
  if (!outputs_.empty()) read_save();
  settle_frames();
  check_names();
  for (const auto& output : outputs_) output->check(schedule_);
  for (const auto& output : outputs_) output->open(schedule_);
  for (const auto& output : outputs_) output->on_start();
}

void OutputPlan::read_save() {
  // A pipe has been read already.
  std::error_code ignored;
  if (!schedule_.save || !std::filesystem::is_regular_file(to_path(*schedule_.save), ignored))
    return;
  const std::string& name = *schedule_.save;
  const std::string bytes = read_file(to_path(name), max_save_bytes);
  const std::string_view thumbnail = split_save(bytes, name).thumbnail;
  schedule_.saved_world = fingerprint(bytes);
  try {
    schedule_.trail = trail_in(thumbnail);
    check_range("the time of its first frame", schedule_.trail.origin, 0, schedule_.start);
  } catch (const Error& error) {
    refuse_save(name, error.what());
  }
}

void OutputPlan::settle_frames() {
  FrameClock& clock = schedule_.clock;
  clock.origin = schedule_.start;
  std::optional<double> carried;
  for (const auto& output : outputs_) {
    if (const auto origin = output->find_origin(schedule_); !carried) carried = origin;
  }
  if (carried) {
    clock.origin = *carried;
    schedule_.first_frame = clock.last_by(schedule_.start) + 1;
  }
  schedule_.last_frame = clock.last_by(schedule_.end);
  next_frame_ = schedule_.first_frame;
}

void OutputPlan::check_names() const {
  std::vector<std::string> names;
  for (const auto& output : outputs_)
    names.insert(names.end(), output->names().begin(), output->names().end());
  for (const std::string& name : names) {
    const std::string first = frame_name(name, schedule_.first_frame);
    for (const std::string& other : names) {
      if (&other == &name || !takes_place_of(other, to_path(first), schedule_.last_frame)) continue;
      throw Error(
          ErrorCode::usage,
          fmt::format(
              "{}: two outputs of this run, {} and {}, need that place; give one another name",
              first, other, name));
    }
    // A save may move on: the world that it held is in the one that takes its place.
    if (!is_sequence(name) && schedule_.save && is_save_name(to_path(name))) {
      check_replaceable(to_path(name));
    } else if (!is_sequence(name)) {
      check_target(name, schedule_);
    }
  }
}

bool OutputPlan::wants_steps() const { return std::ranges::any_of(outputs_, &Output::wants_steps); }

void OutputPlan::record_step() {
  for (const auto& output : outputs_) output->on_step();
}

void OutputPlan::record_frame(double ago) {
  const Frame frame{next_frame_++, ago};
  // Saves go last, since their trail is of the rest.
  for (const bool saves : {false, true}) {
    for (const auto& output : outputs_) {
      if (is_save_name(to_path(output->names().front())) == saves) output->on_frame(frame);
    }
  }
}

Trail OutputPlan::trail() const {
  Trail trail{clock().origin, clock().fps, next_frame_ - 1, {}, schedule_.trail.films};
  for (const auto& output : outputs_) output->add_to(trail);
  return trail;
}

}  // namespace alluvium::io
