#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"

namespace alluvium {

/// Counts `last` up.
[[nodiscard]] inline std::uint32_t next_handle(std::uint32_t& last) {
  if (last == std::numeric_limits<std::uint32_t>::max())
    throw Error(ErrorCode::too_large, "this world has given out all of its handles");
  return ++last;
}

/// The item whose `id` that is. Throws if there is none.
[[nodiscard]] auto find_by_handle(auto& items, std::uint32_t id, std::string_view what) {
  const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.id == id; });
  if (found == items.end())
    throw Error(ErrorCode::stale_handle,
                fmt::format("this world has no {} {}; it may have been removed", what, id));
  return found;
}

template <class Id>
[[nodiscard]] std::vector<Id> handles_of(const auto& items) {
  std::vector<Id> ids(items.size());
  std::ranges::transform(items, ids.begin(), [](const auto& item) { return Id{item.id}; });
  return ids;
}

}  // namespace alluvium
