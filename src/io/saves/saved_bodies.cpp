#include "io/saves/saved_bodies.hpp"

#include "sand/cells/shapes.hpp"

namespace alluvium::io {
namespace {

/// Cells of a figure, from left to right.
struct CellRun {
  int x = 0;
  int y = 0;
  int count = 0;
};

void transfer_runs(auto& stream, auto& runs) {
  stream.list(runs, sand::max_body_cells,
              [](auto& part, auto& run) { part.numbers(run.x, run.y, run.count); });
}

std::vector<CellRun> runs_of(const sand::Figure& figure) {
  std::vector<CellRun> runs;
  for (const sand::Point cell : figure.cells) {
    if (!figure.has(cell - sand::sides[0])) runs.push_back({cell.x, cell.y});
    ++runs.back().count;
  }
  return runs;
}

/// `room` is the number of cells that bodies may yet have.
std::shared_ptr<const sand::Figure> figure_of(std::span<const CellRun> runs, std::int64_t& room) {
  std::vector<sand::Point> cells;
  sand::Bounder bounder;
  for (const auto& [x, y, count] : runs) {
    for (const int value : {x, y})
      check_range("a body's cell", value, -sand::max_coordinate, sand::max_coordinate);
    check_range("a body's width", count, 1, sand::max_body_side);
    require(cells.empty() || cells.back() < sand::Point{x, y}, "a body's cells are out of order");
    for (int i = 0; i < count; ++i) cells.push_back({x + i, y});
    bounder.add(sand::Rect{x, y, count, 1});
    room -= count;
    require(room >= 0 && fits_a_body(cells.size(), bounder.rect()), "a body is too large");
  }
  return std::make_shared<const sand::Figure>(std::move(cells));
}

}  // namespace

void write_roster(ByteWriter& stream, const sand::Roster& roster) {
  stream.list(roster.bodies, sand::max_bodies, [](ByteWriter& part, const sand::Body& body) {
    const std::vector<CellRun> runs =
        body.exists() ? runs_of(*body.figure) : std::vector<CellRun>();
    transfer_runs(part, runs);
    if (body.exists()) sand::transfer_body(part, body);
  });
  sand::transfer_joints(stream, roster.joints);
}

sand::Roster read_roster(ByteReader& stream, const sand::WorldDef& def) {
  sand::Roster roster;
  // A world that has just been made smaller still has the cells that its bodies have lost.
  std::int64_t room = (std::int64_t{def.width} * def.height) + (128 * sand::max_body_cells);
  stream.list(roster.bodies, sand::max_bodies, [&](ByteReader& part, sand::Body& body) {
    std::vector<CellRun> runs;
    transfer_runs(part, runs);
    if (runs.empty()) return;
    body.figure = figure_of(runs, room);
    sand::transfer_body(part, body);
  });
  sand::transfer_joints(stream, roster.joints);
  check(roster);
  return roster;
}

}  // namespace alluvium::io
