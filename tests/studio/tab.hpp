#pragma once

#include <gmock/gmock.h>

#include "studio/memory_storage.hpp"
#include "studio/session/session.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {

using namespace std::chrono_literals;

/// 64 by 48 cells, with a trickle of sand, so that it never comes to rest.
inline studio::Opening trickle(const std::string& name) {
  return {name, sand::Scene{.def = {.width = 64, .height = 48, .edges = sand::Edges::open},
                            .emitters = {{id("sand"), {0, 0, 1, 1}, 0.5}}}};
}

inline int count_in(const io::Scene& saved, std::string_view material) {
  return count(sand::build_world(std::get<sand::Scene>(saved), {.threads = 1}), material);
}

/// A session by turns with no GPU, at ten pixels a cell of that world, and with a clock of its own.
struct Tab {
  explicit Tab(Disk& disk, std::optional<studio::Opening> first = {},
               const std::string& own_place = {}, bool draws_fluid = true)
      : storage(disk, own_place),
        session({.drive = studio::Drive::turns,
                 .sand_execution = {.threads = 1},
                 .draws_fluid = draws_fluid},
                storage, preferences) {
    session.set_canvas({0, 0, 640, 480}, 1);
    session.start(std::move(first));
    work();
  }

  /// The storage is left waiting.
  void turn() {
    for (int round = 0; round < 2; ++round) {
      (void)session.turn();
      (void)session.catch_up(now);
      if (session.is_ready()) session.begin_frame(0);
    }
  }
  /// All that is due by now, or only what concerns the places.
  void work(bool only_places = false) {
    for (bool busy = true; busy;) {
      turn();
      busy = storage.serve(true) || (!only_places && storage.serve(false));
    }
  }
  void wait(std::chrono::seconds time = 15s) {
    for (const auto end = now + time; now < end; now += 1s) work();
  }

  void press(const std::string& keys) {
    session.press(keys, false);
    turn();
  }
  void point_at(int x, int y) {
    session.view().editor().move({(10.0 * x) + 5, (10.0 * y) + 5}, {});
  }
  /// One cell of wall.
  void draw(int x, int y, bool lets_go = true) {
    sand().choose_material(sand::wall_id);
    point_at(x, y);
    sand().press(studio::Button::left);
    if (lets_go) sand().release();
    turn();
  }

  [[nodiscard]] studio::SandEditor& sand() { return *session.sand_editor(); }
  [[nodiscard]] io::Scene shown() { return session.view().capture().world; }
  [[nodiscard]] int walls() { return count_in(shown(), "wall"); }
  /// Of the library's worlds, newest first.
  [[nodiscard]] std::vector<std::string> names() {
    session.documents().library().refresh();
    work();
    std::vector<std::string> all;
    for (const studio::Version& world : session.documents().library().worlds())
      all.push_back(world.name);
    return all;
  }

  studio::Session::Time now = studio::Session::Time(1h);
  studio::Preferences preferences{.brush_size = 1};
  MemoryStorage storage;
  studio::Session session;
};

/// A sudden end, and a new start in the same tab.
inline void reload(std::unique_ptr<Tab>& tab, Disk& disk) {
  const std::string place = tab->storage.own_place();
  tab.reset();
  tab = std::make_unique<Tab>(disk, std::nullopt, place);
}

}  // namespace alluvium::test
