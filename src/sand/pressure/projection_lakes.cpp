// The part of `Projection` in which the pools meet the lakes that they are part of.

#include <cmath>

#include "sand/pressure/projection.hpp"

namespace alluvium::sand {
namespace {

/// The speed that a unit of pressure gives water at a lake's bank. It is half of that between two
/// nodes, so that a bank takes up much of a wave that reaches it.
constexpr float bank_give = 0.5F;

float give_of(const Lake& lake) {
  return bank_give * density_scale / static_cast<float>(lake.density);
}

}  // namespace

void Projection::list_rims(std::span<Lake> lakes) {
  rims_.clear();
  for (Lake& lake : lakes) {
    for (const auto& [strip, y, lanes] : lake.banks) {
      const Group& bank = zone_.groups[zone_.group_at(strip * strip_width, y)];
      const int row = y % node_size;
      // `wet` are the cells of that group's row that touch the bank, `across` lanes from it.
      const auto meet = [&](int number, int its_row, Lanes wet, int across) {
        const Group& group = zone_.groups[number];
        wet &= group.main[its_row] & lanes_of(group.moving);
        for (const int node : SetBits(nodes_of(wet))) {
          const Lanes cells = wet & lanes_of(Nodes{1} << node);
          rims_.push_back(
              {&lake, {strip, y, std::rotr(cells, across)}, (number * group_nodes) + node});
        }
      };
      meet(bank.left, row, lanes << 63, -1);
      meet(bank.right, row, lanes >> 63, 1);
      if (row == 0) meet(bank.up, node_size - 1, lanes, 0);
      if (row == node_size - 1) meet(bank.down, 0, lanes, 0);
    }
  }
}

float Projection::speed_at(const Rim& rim) const {
  return give_of(*rim.lake) * (rim.lake->pressure_at(zone_.group_of(rim.spot).row) -
                               field_.pressure[zone_.home_of(rim.spot)]);
}

void Projection::pose_rims() {
  for (const Rim& rim : rims_) {
    const int unknown = unknown_of({.spot = rim.spot, .wet = true});
    const auto width = static_cast<float>(count_of(rim.bank.lanes));
    poisson_.view().wanted[unknown] += width * speed_at(rim);
    poisson_.view().diagonal[unknown] += width * give_of(*rim.lake);
    pools_.all[zone_.pool[rim.spot]].is_open = true;
  }
}

void Projection::correct_rims() {
  for (const Rim& rim : rims_) {
    std::vector<Lake::Feed>& feeds = rim.lake->feeds;
    const int pool = zone_.pool[rim.spot];
    const auto found = std::ranges::find(feeds, pool, &Lake::Feed::pool);
    Lake::Feed& feed =
        found != feeds.end() ? *found : feeds.emplace_back(Lake::Feed{pool, rim.spot});
    const float speed = speed_at(rim);
    const int width = count_of(rim.bank.lanes);
    feed.width += width;
    feed.cells += static_cast<float>(width) * std::clamp<float>(speed, -max_speed, max_speed);
    if (std::abs(speed) > swell_speed) rim.lake->drawn.push_back(rim.bank);
  }
}

}  // namespace alluvium::sand
