#pragma once

#include "engine/page.hpp"

// What the page's worker can ask. apps/web/src/worker/requests.ts declares the same.

namespace alluvium::web {

struct Exchange {
  Json request;
  std::string_view payload;
  std::string bytes;  ///< That go back with the answer.

  template <class T>
  [[nodiscard]] T get(const char* key) const {
    return request.at(key).get<T>();
  }
  [[nodiscard]] std::string text(const char* key) const { return get<std::string>(key); }
  [[nodiscard]] double number(const char* key) const { return get<double>(key); }

  /// Its pixels become the bytes, and its size is returned.
  Json give(const Picture& picture) {
    bytes.assign(reinterpret_cast<const char*>(picture.pixels.data()),
                 std::span(picture.pixels).size_bytes());
    return {picture.width, picture.height};
  }
};

using Handler = Json (*)(Page&, Exchange&);
using Handlers = std::map<std::string, Handler>;

/// The pointer, the keys and the controls.
[[nodiscard]] Handlers control_requests();
/// Opening, running and saving worlds.
[[nodiscard]] Handlers world_requests();

}  // namespace alluvium::web
