#include "sand/pressure.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

namespace alluvium::sand {
namespace {

/// A surface moves by one more cell at each levelling for so many cells of head, up to a cell a
/// tick.
constexpr int head_a_layer = 6;
/// With less, a jet that points up would rise above its own source.
constexpr int least_fountain_head = 12;
/// Eighths of an opening that a flow fills, as in a sharp-edged hole in a real tank.
constexpr int discharge = 5;
/// Any denser, and a fountain would choke on what falls back.
constexpr int fountain_discharge = 3;

bool is_near_solid(const Tick& tick, int strip, int y) {
  return (tick.notes.around(strip, y / chunk_size) & TileNotes::solid) != 0;
}

/// A stream that lands piles up as a thin pillar, which must sink into the pool as fast as it
/// grows.
bool is_in_pillar(const Grid& grid, int x, int y) {
  const auto is_near_flank = [&](int way) {
    int across = 1;
    while (across <= widest_mouth && is_settled(grid, x + (way * across), y)) ++across;
    return gives_way(grid, x + (way * across), y);
  };
  return is_near_flank(-1) && is_near_flank(1);
}

/// What has been painted in mid-air is still, but only until it starts to fall.
bool is_supported(Survey& survey, const Pool& pool) {
  return std::ranges::any_of(pool.pieces, [&](const Piece& piece) {
    return (piece.lanes & ~survey.settled_as(pool.material, piece.strip, piece.y + 1) &
            ~survey.giving(piece.strip, piece.y + 1)) != 0;
  });
}

/// Places of one depth are taken from one side, by a coin, so that a part-filled row is in one
/// piece.
void sort_brinks(const Tick& tick, std::vector<Brink>& brinks, int downward) {
  const int way = tick.row_coin(-1, 1) ? 1 : -1;
  std::ranges::sort(brinks, {}, [&](const Brink& brink) {
    return std::tuple(downward * brink.depth, brink.dy == 0 ? brink.steps : 0, way * brink.x,
                      brink.y, way * brink.dx, brink.dy, brink.steps);
  });
}

}  // namespace

void Pressure::plan(const Tick& tick, Survey& survey, const Pool& pool, Flows& flows) {
  material_ = pool.material;
  traits_ = &tick.rules[material_];
  for (auto* brinks : {&sources_, &sinks_, &faces_, &spouts_}) brinks->clear();
  mouths_.clear();
  find_edges(tick, survey, pool);
  if (sources_.empty() || (sinks_.empty() && mouths_.empty() && faces_.empty()) ||
      !is_supported(survey, pool))
    return;

  const Brink highest = std::ranges::min(sources_, {}, &Brink::depth);
  highest_ = highest.depth;
  std::erase_if(sinks_, [&](const Brink& sink) { return sink.depth <= highest_; });
  open_jets(tick, flows);
  if (sinks_.empty() && spouts_.empty()) return;
  tick.stirred.mark_cell(highest.x, highest.y);

  // A slow liquid moves at the same few ticks as it falls.
  const int period = pace::period(traits_->pace);
  if (tick.number % period != 0) spouts_.clear();
  if (tick.number % (std::int64_t{levelling_period} * period) != 0) sinks_.clear();
  if (sinks_.empty() && spouts_.empty()) return;

  std::int64_t lowest = highest_;
  for (const auto* brinks : {&sinks_, &spouts_}) {
    for (const Brink& brink : *brinks) lowest = std::max(lowest, brink.depth);
  }
  std::erase_if(sources_, [&](const Brink& source) { return source.depth >= lowest; });
  const auto head = static_cast<int>((lowest - highest_) / traits_->density);
  add_layers(tick, std::min(1 + (head / head_a_layer), levelling_period));
  sort_brinks(tick, sources_, 1);
  sort_brinks(tick, sinks_, -1);
  sort_brinks(tick, spouts_, -1);

  throat_.measure(pool);
  next_source_ = 0;
  const std::size_t first_jet = flows.jets.size();
  pair_up(sinks_, levelling_period, flows.shifts);
  pair_up(spouts_, sinks_.empty() ? 1 : levelling_period + 1, flows.jets);
  for (Transfer& jet : std::span(flows.jets).subspan(first_jet)) {
    const int speed = speed_at(jet.to.depth);
    const auto scatter =
        static_cast<int>(tick.dice.fork(Purpose::jet).at(jet.to.place_x(), jet.to.place_y()) % 25);
    jet.speed.vx = (jet.to.dx * speed * vx_scale) + (jet.to.dy < 0 ? scatter - 12 : 0);
    // One that points up starts some way above its nozzle, and gravity takes more from it.
    jet.speed.vy = jet.to.dy < 0 ? 1 - speed : jet.to.dy * speed;
  }
}

void Pressure::find_edges(const Tick& tick, Survey& survey, const Pool& pool) {
  for (const auto& [strip, y, lanes] : pool.pieces) {
    if (!survey.is_exposed(strip, y)) continue;
    const int left = strip * strip_width;
    Lanes covered =
        lanes & survey.settled(strip, y - 1) & ~survey.settled_as(material_, strip, y - 1);
    // Its cover might make such a cell both a mouth and the source that was to feed it.
    if (covered != 0) covered &= ~leaking(survey, strip, y);
    for (const int lane : SetBits(lanes & (survey.giving(strip, y - 1) | covered)))
      add_surface(tick, left + lane, y);
    // Under the ceiling of a closed world there is a surface too, or a full one would never drain.
    for (const int lane : SetBits(y == 0 && !tick.grid.open ? lanes : 0))
      sources_.push_back({0, left + lane, 0, 0, -1});
    for (const int way : {-1, 1}) {
      const Lanes shore = survey.giving(strip, y, way) & ~survey.giving(strip, y + 1, way);
      for (const int lane : SetBits(lanes & shore)) add_shore(tick, left + lane, y, way);
      for (const int lane : SetBits(lanes & in_face(survey, strip, y, way)))
        faces_.push_back({std::int64_t{y} * traits_->density, left + lane, y, way});
    }
    if (!is_near_solid(tick, strip, y)) continue;
    for (const int lane : SetBits(lanes & leaking(survey, strip, y))) {
      if (const auto mouth = mouth_at(tick.grid, left + lane, y)) mouths_.push_back(*mouth);
    }
  }
}

void Pressure::add_surface(const Tick& tick, int x, int y) {
  const Grid& grid = tick.grid;
  Brink brink{std::int64_t{y} * traits_->density, x, y, 0, -1};
  for (; is_settled(grid, x, y - brink.cover - 1); ++brink.cover) {
    const Traits& above = tick.rules[grid.material_at(x, y - brink.cover - 1)];
    if ((above.body & body::rank) >= (traits_->body & body::rank)) return;
    brink.depth -= above.density;
  }
  const int top = y - brink.cover - 1;
  // Under a bubble, or under another liquid on its way through, there is no surface.
  const MaterialId over = grid.material_at(x, top);
  if (!gives_way(grid, x, top) || (over != empty_id && over != grid.material_at(x, top + 1) &&
                                   (top < 1 || grid.body_at(x, top - 1) != 0)))
    return;
  sources_.push_back(brink);
  if (top < 0 || grid.body_at(x, top) != 0) return;
  brink.depth -= traits_->density;
  brink.steps = 1;
  sinks_.push_back(brink);
}

/// Where a pool can spread over something else.
void Pressure::add_shore(const Tick& tick, int x, int y, int way) {
  const Grid& grid = tick.grid;
  Brink brink{std::int64_t{y} * traits_->density, x, y, way, 0, 1};
  for (; brink.steps <= std::min(2 * traits_->spread, max_speed); ++brink.steps) {
    const int at = brink.place_x();
    if (!grid.contains(at, y) || grid.body_at(at, y) != 0 || gives_way(grid, at, y + 1) ||
        grid.material_at(at, y + 1) == material_ ||
        body::yields_to(grid.body_at(at, y + 1), traits_->body))
      break;
    sinks_.push_back(brink);
  }
}

/// Adds the places that open up behind each source and above each rising surface.
void Pressure::add_layers(const Tick& tick, int layers) {
  const Grid& grid = tick.grid;
  for (std::size_t i = 0, count = sources_.size(); i < count; ++i) {
    for (Brink next = sources_[i]; --next.steps > -levelling_period * traits_->top_speed;) {
      if (next.steps <= -layers && !is_in_pillar(grid, next.x, next.place_y())) break;
      next.depth += traits_->density;
      if (grid.material_at(next.x, next.place_y()) != material_ ||
          !is_settled(grid, next.x, next.place_y()))
        break;
      sources_.push_back(next);
    }
  }
  for (std::size_t i = 0, count = sinks_.size(); i < count; ++i) {
    for (Brink next = sinks_[i]; next.dy < 0 && ++next.steps <= layers;) {
      next.depth -= traits_->density;
      const int top = next.place_y() - next.cover;
      if (top < 0 || grid.body_at(next.x, top) != 0) break;
      sinks_.push_back(next);
    }
  }
}

void Pressure::open_jets(const Tick& tick, Flows& flows) {
  const std::int64_t density = traits_->density;
  for (const Mouth& mouth : mouths_) {
    if (mouth.top * density < highest_) continue;
    flows.held.push_back(mouth);
    if (mouth.dx != 0 || mouth.dy != 0)
      add_jet(tick, {mouth.y * density, mouth.x, mouth.y, mouth.dx, mouth.dy});
  }
  // Without these, liquid would stand in a cliff and only trickle from its top.
  for (const Brink& face : faces_) {
    if (face.depth - highest_ >= 2 * density &&
        !body::is_gas(tick.grid.body_at(face.x + face.dx, face.y)))
      add_jet(tick, face);
  }
  const auto is_fountain = [&](const Brink& sink) {
    return sink.dy < 0 && sink.cover == 0 &&
           sink.depth - highest_ >= least_fountain_head * density &&
           is_near_solid(tick, sink.x / strip_width, sink.y) &&
           is_nozzle(tick.grid, sink.x, sink.y);
  };
  const auto nozzles = std::ranges::partition(sinks_, std::not_fn(is_fountain));
  for (const Brink& nozzle : nozzles) {
    tick.stirred.mark_cell(nozzle.x, nozzle.y);
    add_jet(tick, nozzle);
  }
  sinks_.erase(nozzles.begin(), nozzles.end());
  // What heaps up on a nozzle is to pour away, and not be pushed up as a standing column.
  std::erase_if(sinks_, [&](const Brink& sink) {
    return sink.dy < 0 && sink.depth - highest_ >= least_fountain_head * density &&
           sink.y + 1 < tick.grid.height && is_in_pillar(tick.grid, sink.x, sink.y) &&
           is_in_pillar(tick.grid, sink.x, sink.y + 1);
  });
}

/// What leaves in one tick lies along as many cells as its speed.
void Pressure::add_jet(const Tick& tick, Brink mouth) {
  const Dice dice = tick.dice.fork(Purpose::jet);
  const int speed = speed_at(mouth.depth);
  for (mouth.steps = 1; mouth.steps <= speed; ++mouth.steps) {
    if (static_cast<int>(dice.at(mouth.place_x(), mouth.place_y()) >> 61) <
        (mouth.dy < 0 ? fountain_discharge : discharge))
      spouts_.push_back(mouth);
  }
}

/// Torricelli's law, v² = 2gh, to the nearest whole speed. A falling cell gains 3/4 a tick.
int Pressure::speed_at(std::int64_t depth) const {
  const std::int64_t four_squares =
      3 * pace::gravity_quarters(traits_->pace) * (depth - highest_) / (2 * traits_->density);
  int speed = 1;
  while (speed < traits_->top_speed && (4 * speed * (speed + 1)) < four_squares) ++speed;
  return speed;
}

void Pressure::pair_up(std::span<const Brink> sinks, int ticks, std::vector<Transfer>& transfers) {
  const Brink& first = sources_.front();
  const std::uint64_t order = mix((static_cast<std::uint64_t>(first.y) << 32) + first.x);
  for (const Brink& sink : sinks) {
    if (next_source_ == sources_.size() || sources_[next_source_].depth >= sink.depth) return;
    const Brink& source = sources_[next_source_];
    const int allowance = divide_up(speed_at(sink.depth) * ticks * discharge, 8);
    if (!throat_.pass(source.x, source.y, sink.x, sink.y, allowance, traits_->top_speed * ticks))
      continue;
    transfers.push_back({order, material_, source, sink});
    ++next_source_;
  }
}

}  // namespace alluvium::sand
