#include "sand/mechanics/strata.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace alluvium::sand {
namespace {

void swap_liquids(const Tick& tick, Point first, Point second) {
  tick.swap_cells(first.x, first.y, second.x, second.y);
  for (const auto [x, y] : {first, second}) {
    tick.note_edit(x, y);
    if ((tick.grid.site(x, y).matter() & matter::lively) != 0)
      tick.notes.at(x / strip_width, y / chunk_size) |= TileNotes::lively;
  }
}

}  // namespace

/// A place belongs to the nearest liquid that has not been moved. It lists those that have another.
std::vector<Strata::Claim> Strata::find_claims() {
  const auto meets_another = [&](Point place) {
    return std::ranges::any_of(sides, [&](Point step) {
      return is_liquid(place + step) && material_at(place + step) != material_at(place);
    });
  };
  std::erase_if(moved_, [&](const Moved& moved) { return !is_liquid(moved.place); });
  if (std::ranges::none_of(moved_, meets_another, &Moved::place)) return {};
  for (const Moved& moved : moved_) unsorted_.add(moved.place);
  std::vector<Claim> claims;
  for (const auto& [place, pool] : moved_) {
    MaterialId wanted = empty_id;
    for (const Point step : sides) {
      if (is_liquid(place + step) && !unsorted_.has(place + step) && wanted != material_at(place))
        wanted = material_at(place + step);
    }
    if (wanted != empty_id) claims.push_back({place, wanted});
  }
  const auto take = [&](Point place) {
    const bool is_new = unsorted_.has(place);
    if (is_new) unsorted_.remove(place.x >> 6, place.y, bit(place.x & 63));
    return is_new;
  };
  std::erase_if(claims, [&](const Claim& claim) { return !take(claim.place); });
  for (std::size_t i = 0; i < claims.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    const auto [place, wanted] = claims[i];
    for (const Point step : sides) {
      if (take(place + step)) claims.push_back({place + step, wanted});
    }
  }
  unsorted_.clear();
  std::erase_if(claims, [&](const Claim& claim) {
    const auto [x, y] = claim.place;
    return material_at(claim.place) == claim.wanted || !has_bit(pooled_in(x >> 6, y), x & 63);
  });
  return claims;
}

/// Where that liquid lies under a lighter one: the cells over it, from the lowest, or else its own,
/// from the highest.
std::vector<Point> Strata::list_edge(MaterialId material, bool is_over, Point near) const {
  std::vector<Point> edge;
  for (const auto& [strip, y, lanes] : flood_.region()) {
    Lanes top = lanes & room_.in(strip, y) & room_.in(strip, y - 1);
    if (top != 0) top &= kernels_.find_material(grid_.block(strip, y), material);
    if (top != 0) top &= ~kernels_.find_material(grid_.block(strip, y - 1), material);
    for (const int lane : SetBits(top))
      edge.push_back({(strip * strip_width) + lane, is_over ? y - 1 : y});
  }
  std::ranges::sort(edge, {}, [&](Point place) {
    const int apart = place.x - near.x;
    return std::tuple(is_over ? -place.y : place.y, std::abs(apart),
                      (apart < 0) == (near.y % 2 == 0));
  });
  return edge;
}

/// Leaves the claims that are only of lighter liquids.
void Strata::sort_liquid(const Tick& tick, MaterialId material, std::vector<Claim>& claims) {
  std::vector<Point> over;
  std::vector<Point> wanting;
  for (const auto& [place, wanted] : claims) {
    if (wanted == material) wanting.push_back(place);
    if (material_at(place) == material) over.push_back(place);
  }
  for (; !over.empty() && !wanting.empty(); over.pop_back(), wanting.pop_back())
    swap_liquids(tick, over.back(), wanting.back());
  const bool rises = !over.empty();
  std::vector<Point>& rest = rises ? over : wanting;
  std::vector<Claim> left;
  while (!rest.empty()) {
    const std::vector<Point> edge = list_edge(material, rises, rest.back());
    if (edge.empty()) break;
    for (const Point place : std::span(edge).first(std::min(edge.size(), rest.size()))) {
      if (!rises) {
        unsorted_.add(place);
        Point above = place;
        while (unsorted_.has(above)) --above.y;
        left.push_back({place, material_at(above)});
      }
      swap_liquids(tick, place, rest.back());
      rest.pop_back();
    }
  }
  unsorted_.clear();
  claims.insert(claims.end(), left.begin(), left.end());
  std::erase_if(claims, [&](const Claim& claim) {
    const MaterialId found = material_at(claim.place);
    return found == claim.wanted || found == material || claim.wanted == material;
  });
}

/// The heaviest liquid goes first, since it can trade only with those that come after it.
void Strata::sort_pool(const Tick& tick, std::vector<Claim> claims) {
  const auto weight = [&](MaterialId material) {
    return std::pair(tick.rules[material].density, material);
  };
  while (!claims.empty()) {
    MaterialId heaviest = claims.front().wanted;
    for (const auto& [place, wanted] : claims)
      heaviest = std::ranges::max({heaviest, wanted, material_at(place)}, {}, weight);
    for (const auto& [strip, y, lanes] : flood_.region()) {
      sort_by_material(kernels_, grid_.block(strip, y), {lanes},
                       [&, at = std::pair(strip, y)](MaterialId material, const Rows& cells) {
                         if (weight(material) <= weight(heaviest))
                           room_.add(at.first, at.second, cells[0]);
                       });
    }
    for (const auto& [place, wanted] : claims)
      room_.remove(place.x >> 6, place.y, bit(place.x & 63));
    sort_liquid(tick, heaviest, claims);
    room_.clear();
  }
}

/// With the splashes that the field counts as part of it, though they have parted from it.
void Strata::find_pool(Point seed) {
  const auto own = std::ranges::find(moved_, seed, &Moved::place);
  flood_.forget();
  for (const auto& [place, pool] : moved_) {
    if (place == seed || (pool != 0 && pool == own->pool))
      flood_.go_on(
          {place.x >> 6, place.y, bit(place.x & 63)},
          [&](int strip, int y) { return pooled_in(strip, y); }, [](Stretch) { return false; });
  }
}

void Strata::sort(const Tick& tick) {
  for (std::vector<Claim> claims = find_claims(); !claims.empty();) {
    find_pool(claims.back().place);
    const auto inside = std::ranges::stable_partition(claims, [&](const Claim& claim) {
      return !has_bit(flood_.member(claim.place.x >> 6, claim.place.y), claim.place.x & 63);
    });
    sort_pool(tick, {inside.begin(), inside.end()});
    claims.erase(inside.begin(), inside.end());
  }
  moved_.clear();
}

}  // namespace alluvium::sand
