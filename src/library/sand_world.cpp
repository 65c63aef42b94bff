#include <algorithm>
#include <alluvium/sand.hpp>
#include <cstring>
#include <utility>

#include "library/sand_state.hpp"

namespace alluvium {
namespace {

static_assert(SandWorld::ticks_per_second == sand::ticks_per_second);

/// Far from overflow, however the ticks are added up.
constexpr std::int64_t last_tick = std::int64_t{1} << 62;

sand::Emitter inner(const SandEmitterDef& def, std::int64_t now) {
  sand::Emitter emitter{
      def.material, inner_rect(def.rect), def.rate, {def.velocity.x, def.velocity.y}};
  if (def.duration) {
    require(*def.duration >= 0, "an emitter's duration must not be negative");
    emitter.until = now + std::min(*def.duration, last_tick - now);
  }
  return emitter;
}

SandBody outer(const sand::BodyView& body) {
  return {.bounds = outer_rect(body.bounds),
          .cells = body.cells,
          .x = body.x,
          .y = body.y,
          .angle = body.angle,
          .velocity = {body.velocity.x, body.velocity.y},
          .spin = body.spin,
          .asleep = body.asleep};
}

sand::Execution for_sand(const Execution& execution) {
  return {.threads = execution.threads, .simd = execution.simd, .jobs = execution.jobs};
}

/// Calls `read(y, row)` for each row of the rectangle, with the part of `out` that is to hold it.
template <class Element, class Read>
void read_rows(const sand::World& world, Rect rect, std::span<Element> out, std::size_t stride,
               std::size_t elements_a_cell, const Read& read) {
  const sand::Rect wanted = inner_rect(rect);
  if (wanted.empty()) return;
  check_inside(rect, world);
  const std::size_t length = rect.width * elements_a_cell;
  if (stride == 0) stride = length;
  const std::size_t gaps = rect.height - 1;
  if (stride < length || out.size() < length ||
      (gaps > 0 && (out.size() - length) / gaps < stride)) {
    throw Error(ErrorCode::bad_value,
                fmt::format("a buffer of {} elements with a stride of {} cannot hold {} of {}",
                            out.size(), stride, count_of(rect.height, "row"), length));
  }
  for (int row = 0; row < rect.height; ++row) read(rect.y + row, out.subspan(row * stride, length));
}

}  // namespace

struct SandSnapshot::State {
  sand::Snapshot snapshot;
};

SandSnapshot::SandSnapshot(State state) : state_(std::make_shared<const State>(std::move(state))) {}

SandWorld::SandWorld(const SandDef& def, const Execution& execution)
    : state_(std::make_unique<State>(
          sand::World({.width = def.width,
                       .height = def.height,
                       .seed = def.seed,
                       .edges = def.open_edges ? sand::Edges::open : sand::Edges::wall,
                       .flutter = def.flutter,
                       .levelling = def.levelling,
                       .air = def.air,
                       .collapse = def.collapse},
                      for_sand(execution)))) {}

SandWorld::SandWorld(const Scene& scene, const Execution& execution)
    : state_(std::make_unique<State>(
          sand::build_world(SceneAccess::as<sand::Scene>(scene), for_sand(execution)))) {
  state_->about = scene.about();
  state_->speed = scene.speed();
}

SandWorld::~SandWorld() = default;
SandWorld::SandWorld(SandWorld&&) noexcept = default;
SandWorld& SandWorld::operator=(SandWorld&&) noexcept = default;

void SandWorld::add_materials(std::string_view toml, std::string_view name) {
  sand::WorldDef def = state_->world.def();
  def.materials = def.materials->with_pack(toml, std::string(name));
  state_->world.reshape(def);
  state_->follow_layout();
}

MaterialId SandWorld::material(std::string_view name) const {
  return state_->world.materials().id(name);
}

std::vector<MaterialInfo> SandWorld::materials() const {
  std::vector<MaterialInfo> all;
  for (const sand::Material& one : state_->world.materials().all()) {
    all.push_back({one.name,
                   one.about,
                   sand::kind_names()[static_cast<std::size_t>(one.kind)],
                   {one.colour.r, one.colour.g, one.colour.b}});
  }
  return all;
}

void SandWorld::paint(const Area& area, const Brush& brush) {
  sand::World& world = state_->world;
  // With a layer for each material, two partial coats in one tick mix.
  sand::Paint paint{.material = brush.material,
                    .fill = brush.fill,
                    .velocity = {brush.velocity.x, brush.velocity.y},
                    .layer = brush.material,
                    .facing = static_cast<sand::Facing>(brush.facing),
                    .loose = brush.loose};
  if (brush.only_empty) paint.spares.set().reset(sand::empty_id);
  world.paint({}, paint);  // A bad brush is refused also where it would miss the world.
  for (const sand::Rect rect : cover(area, world)) world.paint(rect, paint);
}

bool SandWorld::click(int x, int y) { return state_->world.click(x, y); }

bool SandWorld::is_charged(int x, int y) const { return state_->world.cell(x, y).charged; }

void SandWorld::add_heat(const Area& area, int degrees) {
  sand::World& world = state_->world;
  world.add_heat({}, degrees);  // As in `paint`.
  for (const sand::Rect rect : cover(area, world)) world.add_heat(rect, degrees);
}

void SandWorld::stir(const Area& area, CellVelocity velocity) {
  sand::World& world = state_->world;
  world.stir({}, {velocity.x, velocity.y});  // As in `paint`.
  for (const sand::Rect rect : cover(area, world)) world.stir(rect, {velocity.x, velocity.y});
}

EmitterId SandWorld::add_emitter(const SandEmitterDef& def) {
  return EmitterId{state_->world.add_emitter(inner(def, ticks()))};
}

void SandWorld::set_emitter(EmitterId id, const SandEmitterDef& def) {
  sand::Emitter emitter = inner(def, ticks());
  emitter.id = static_cast<sand::Handle>(id);
  state_->world.replace_emitter(emitter);
}

void SandWorld::remove_emitter(EmitterId id) {
  state_->world.remove_emitter(static_cast<sand::Handle>(id));
}

std::vector<EmitterId> SandWorld::emitters() const {
  return handles_of<EmitterId>(state_->world.emitters());
}

SandEmitterDef SandWorld::emitter(EmitterId id) const {
  const std::span all = state_->world.emitters();
  const sand::Emitter& found = *find_by_handle(all, static_cast<sand::Handle>(id), "emitter");
  SandEmitterDef def{
      found.material, outer_rect(found.rect), found.rate, {found.velocity.x, found.velocity.y}};
  if (found.until != sand::Emitter().until) def.duration = std::max(found.until, ticks()) - ticks();
  return def;
}

void SandWorld::remove_emitters(Rect rect) { state_->world.remove_emitters(inner_rect(rect)); }

void SandWorld::loosen(const Area& area) {
  for (const sand::Rect rect : cover(area, state_->world)) state_->world.loosen(rect);
}

void SandWorld::make_bodies() { state_->world.make_bodies(); }

void SandWorld::add_pin(const SandPin& pin) {
  check_coordinates({pin.x, pin.y});
  state_->world.add_pin({pin.x, pin.y, pin.spin});
}

void SandWorld::remove_pins(Rect rect) { state_->world.remove_pins(inner_rect(rect)); }

bool SandWorld::grab(int x, int y) {
  check_coordinates({x, y});
  return state_->world.grab(x, y);
}

void SandWorld::drag(int x, int y) {
  check_coordinates({x, y});
  state_->world.drag(x, y);
}

void SandWorld::release() { state_->world.release(); }

bool SandWorld::launch(int x, int y, CellVelocity velocity, double spin) {
  check_coordinates({x, y});
  return state_->world.launch(x, y, {velocity.x, velocity.y}, spin);
}

void SandWorld::step(std::int64_t ticks) { step(ticks, {}); }

void SandWorld::step(std::int64_t ticks, const StepMonitor& monitor) {
  if (const std::int64_t most = last_tick - this->ticks(); ticks < 0 || ticks > most)
    throw Error(ErrorCode::bad_value,
                fmt::format("ticks must be from 0 to {}, not {}", most, ticks));
  for (std::int64_t done = 0; done < ticks;) {
    const std::int64_t more = monitor && !at_rest() ? 1 : ticks - done;
    state_->world.advance(more);
    done += more;
    if (monitor && !monitor(static_cast<double>(done) / static_cast<double>(ticks))) return;
  }
}

Cell SandWorld::cell(int x, int y) const {
  const sand::Cell cell = state_->world.cell(x, y);
  return {cell.material, {cell.velocity.x, cell.velocity.y}, state_->world.heat(x, y)};
}

double SandWorld::pressure(int x, int y) const { return state_->world.pressure(x, y); }

CellVelocity SandWorld::flow(int x, int y) const {
  const sand::Velocity velocity = state_->world.flow(x, y);
  return {velocity.x, velocity.y};
}

std::vector<SandBody> SandWorld::bodies() const {
  std::vector<SandBody> all;
  for (const sand::BodyView& body : state_->world.bodies()) all.push_back(outer(body));
  return all;
}

std::optional<SandBody> SandWorld::body_at(int x, int y) const {
  const auto body = state_->world.body_at(x, y);
  return body ? std::optional(outer(*body)) : std::nullopt;
}

std::vector<SandPin> SandWorld::pins() const {
  std::vector<SandPin> all;
  for (const sand::Pin& pin : state_->world.pins()) all.push_back({pin.x, pin.y, pin.spin});
  return all;
}

void SandWorld::read_materials(Rect rect, std::span<MaterialId> out, std::size_t stride) const {
  std::vector<sand::Look> looks;
  read_rows(state_->world, rect, out, stride, 1, [&](int y, std::span<MaterialId> row) {
    looks.resize(row.size());
    // Through this lens a look's material is always the cell's own.
    state_->world.read_looks(rect.x, y, looks, sand::Lens::heat);
    std::ranges::transform(looks, row.begin(), &sand::Look::material);
  });
}

void SandWorld::read_heat(Rect rect, std::span<float> out, std::size_t stride) const {
  read_rows(state_->world, rect, out, stride, 1, [&](int y, std::span<float> row) {
    for (int x = rect.x; float& heat : row) heat = static_cast<float>(state_->world.heat(x++, y));
  });
}

void SandWorld::read_pressure(Rect rect, std::span<float> out, std::size_t stride) const {
  const sand::Gauge gauge = state_->world.gauge();
  read_rows(state_->world, rect, out, stride, 1, [&](int y, std::span<float> row) {
    for (int x = rect.x; float& value : row) value = static_cast<float>(gauge(x++, y));
  });
}

void SandWorld::read_flow(Rect rect, std::span<float> out, std::size_t stride) const {
  read_rows(state_->world, rect, out, stride, 2, [&](int y, std::span<float> row) {
    float* pair = row.data();
    for (int x = rect.x; x < rect.x + rect.width; ++x, pair += 2) {
      const sand::Velocity velocity = state_->world.flow(x, y);
      pair[0] = static_cast<float>(velocity.x);
      pair[1] = static_cast<float>(velocity.y);
    }
  });
}

void SandWorld::read_pixels(Rect rect, std::span<std::uint8_t> out, std::size_t stride) const {
  static_assert(sizeof(Colour) == 4);
  std::vector<sand::Look> looks;
  read_rows(state_->world, rect, out, stride, 4, [&](int y, std::span<std::uint8_t> row) {
    looks.resize(row.size() / 4);
    state_->world.read_looks(rect.x, y, looks);
    for (std::uint8_t* pixel = row.data(); const sand::Look look : looks) {
      const Colour colour =
          look.material == sand::empty_id ? Colour{0, 0, 0, 0} : state_->palette.colour(look);
      std::memcpy(pixel, &colour, 4);
      pixel += 4;
    }
  });
}

std::vector<Rect> SandWorld::take_changes() {
  const std::vector<sand::Rect> changes = state_->world.take_changes();
  if (std::exchange(state_->all_changed, false)) return {bounds()};
  std::vector<Rect> rects;
  rects.reserve(changes.size());
  for (const sand::Rect rect : changes) rects.push_back(outer_rect(rect));
  return rects;
}

SandSnapshot SandWorld::snapshot() { return SandSnapshot({state_->world.snapshot()}); }

void SandWorld::restore(const SandSnapshot& snapshot) {
  state_->world.restore(snapshot.state_->snapshot);
  state_->follow_layout();
  (void)take_events();
}

Scene SandWorld::capture() {
  return SceneAccess::wrap(sand::save(state_->world, state_->about, state_->speed), "the world");
}

int SandWorld::width() const { return state_->world.width(); }
int SandWorld::height() const { return state_->world.height(); }
Rect SandWorld::bounds() const { return {0, 0, width(), height()}; }
std::int64_t SandWorld::ticks() const { return state_->world.ticks(); }
std::vector<std::int64_t> SandWorld::counts() const { return state_->world.counts(); }
bool SandWorld::at_rest() const { return state_->world.at_rest(); }
std::uint64_t SandWorld::hash() const { return state_->world.hash(); }
std::string_view SandWorld::simd() const { return state_->world.simd(); }

}  // namespace alluvium
