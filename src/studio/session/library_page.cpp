#include "studio/session/library_page.hpp"

#include "core/text.hpp"

namespace alluvium::studio {
namespace {

constexpr std::size_t longest_name = 200;

std::string time_ago(const Version& version) {
  const std::int64_t minutes = (wall_time() - version.time) / 60'000;
  if (minutes < 1) return "a moment ago";
  if (minutes < 120) return count_of(minutes, "minute") + " ago";
  return (minutes < 48 * 60 ? count_of(minutes / 60, "hour")
                            : count_of(minutes / (24 * 60), "day")) +
         " ago";
}

}  // namespace

void LibraryBrowser::reset() {
  world_.clear();
  documents_.flush();
  documents_.recover_others();
  documents_.library().refresh();
}

void LibraryBrowser::rename(std::string name) {
  name.erase(0, name.find_first_not_of(' '));
  name.erase(name.find_last_not_of(' ') + 1);
  if (!name.empty() && name.size() <= longest_name) documents_.rename(world_, name);
}

LibraryPage::Card LibraryBrowser::card_of(const Version& version, std::string title,
                                          std::string note) {
  Action open{.name = title, .perform = [this, version] { host_.open(version); }};
  return {version.key, std::move(title), std::move(note), std::move(open)};
}

Action LibraryBrowser::delete_action(const Version& newest, std::size_t versions) {
  const auto remove = [this, world = newest.world] {
    documents_.remove(world);
    world_.clear();
  };
  const Question question{
      "Delete this world?",
      fmt::format("“{}” will be gone for good, with its {}.", newest.name,
                  count_of(static_cast<long long>(versions), "version")),
      {{.name = "Delete", .keys = {"D"}, .perform = remove}, {.name = "Cancel", .keys = {"Esc"}}}};
  return {.name = "Delete…", .perform = [this, question] { host_.ask(question); }};
}

LibraryPage LibraryBrowser::page() {
  const Library& library = documents_.library();
  LibraryPage page;
  if (const std::vector<Version> versions = library.versions_of(world_); !versions.empty()) {
    page.note = "Changing an earlier version makes a new world of it.";
    page.name = versions.front().name;
    page.actions = {{.name = "All worlds", .perform = [this] { world_.clear(); }},
                    delete_action(versions.front(), versions.size())};
    for (const Version& version : versions) {
      const std::size_t number = versions.size() - page.cards.size();
      page.cards.push_back(
          card_of(version, page.cards.empty() ? "Newest" : fmt::format("Version {}", number),
                  time_ago(version)));
    }
    return page;
  }
  for (const Version& newest : library.worlds()) {
    page.cards.push_back(card_of(newest, newest.name, time_ago(newest)));
    page.cards.back().more = {.name = "More…",
                              .help = "Earlier versions; rename; delete.",
                              .perform = [this, world = newest.world] { world_ = world; }};
  }
  page.note = page.cards.empty() ? "Nothing yet. Each world that you change is kept here by itself."
                                 : "Each world that you change is kept here by itself.";
  return page;
}

}  // namespace alluvium::studio
