#include "studio/documents/version.hpp"

#include <map>

namespace alluvium::studio {
namespace {

constexpr std::size_t most_looked_at = 12;
constexpr std::size_t most_steps_of_a_world = 8;
constexpr std::int64_t an_hour = 3'600'000;

/// Leaves gaps that grow with age. `steps` is newest first.
void thin(std::vector<const Version*> steps, std::int64_t now, std::vector<std::string>& spare) {
  while (steps.size() > most_steps_of_a_world) {
    const auto worth = [&](std::size_t i) {
      return static_cast<double>(steps[i - 1]->time - steps[i + 1]->time) /
             static_cast<double>(std::max<std::int64_t>(now - steps[i]->time, 0) + 10'000);
    };
    std::size_t least = 1;
    for (std::size_t i = 2; i + 1 < steps.size(); ++i) least = worth(i) < worth(least) ? i : least;
    spare.push_back(steps[least]->key);
    steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(least));
  }
}

}  // namespace

Version Version::of(const Storage::Record& record) {
  Version version{record.key, record.key};
  const io::Json note = io::Json::parse(record.note, nullptr, false);
  try {
    version.name = note.value("name", version.name);
    version.time = note.value("time", version.time);
    version.world = note.value("world", version.world);
    version.writer = note.value("writer", version.writer);
    version.work = note.value("work", version.work);
    version.lasting = note.value("lasting", version.lasting);
    version.made = note.value("made", version.made);
  } catch (const io::Json::exception&) {  // NOLINT(bugprone-empty-catch): the save is what counts.
  }
  return version;
}

Storage::Record Version::record() const {
  const io::Json note{{"world", world},     {"name", name},     {"time", time}, {"made", made},
                      {"lasting", lasting}, {"writer", writer}, {"work", work}};
  return {key, note.dump(-1, ' ', false, io::Json::error_handler_t::replace)};
}

std::vector<std::string> spare_versions(std::span<const Version> all, std::string_view session,
                                        const std::set<std::string>& in_use, std::int64_t now) {
  // The first version with some work has it as it was made; later ones have only run on.
  std::map<std::pair<std::string, std::int64_t>, const Version*> first_with;
  for (const Version& version : all) first_with[{version.writer, version.work}] = &version;

  std::vector<std::string> spare;
  std::set<std::string> have_later;
  std::set<std::string> have_later_made;
  std::map<std::string, std::vector<const Version*>> steps;
  std::size_t looked_at = 0;
  for (const Version& version : all) {
    const bool replaced = !version.lasting &&
                          (version.made ? have_later_made : have_later).contains(version.writer) &&
                          (version.writer.starts_with(session) || now - version.time > an_hour);
    have_later.insert(version.writer);
    if (version.made) have_later_made.insert(version.writer);
    if (in_use.contains(version.key)) continue;
    if (!version.made) {
      if (replaced || ++looked_at > most_looked_at) spare.push_back(version.key);
    } else if (replaced && first_with.at({version.writer, version.work}) != &version) {
      spare.push_back(version.key);
    } else if (replaced) {
      steps[version.world].push_back(&version);
    }
  }
  for (const auto& [world, versions] : steps) thin(versions, now, spare);
  return spare;
}

}  // namespace alluvium::studio
