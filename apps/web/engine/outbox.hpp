#pragma once

#include <map>

#include "io/scenes/scene_file.hpp"
#include "io/summaries/summary.hpp"

namespace alluvium::web {

using io::Json;

/// What the engine wants of the browser. It is collected at each catching up.
class Outbox {
 public:
  void add(Json want) { wants_.push_back(std::move(want)); }
  [[nodiscard]] Json take() { return std::exchange(wants_, Json::array()); }

  /// Until the worker comes for its bytes, with the number that this returns.
  [[nodiscard]] int hold(io::Scene world) {
    return worlds_.emplace(++last_number_, std::move(world)).first->first;
  }
  [[nodiscard]] io::Scene take_world(int number) {
    io::Scene world = std::move(worlds_.at(number));
    worlds_.erase(number);
    return world;
  }

 private:
  Json wants_ = Json::array();
  std::map<int, io::Scene> worlds_;
  int last_number_ = 0;
};

}  // namespace alluvium::web
