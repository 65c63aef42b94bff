// Scenes, saves, and what both kinds of world do.

#include <cmath>

#include "bindings/c/calls.hpp"

using namespace alluvium;
using namespace alluvium::bindings;
using namespace alluvium::bindings::c;

namespace {

std::filesystem::path path_of(const char* given) {
  const std::string_view name = text(given, "path");
  return std::u8string(name.begin(), name.end());
}

template <class Make>
alv_status create(alv_handle* made, const Make& make) {
  return guarded([&] { give(made, [&] { return add(make()); }); });
}

void step(FluidWorld& world, double seconds, const StepMonitor& monitor) {
  world.step(seconds, monitor);
}

void step(SandWorld& world, double ticks, const StepMonitor& monitor) {
  if (!(std::abs(ticks) < 0x1p63) || ticks != std::floor(ticks))
    throw Error(ErrorCode::bad_value, "sand takes a whole number of ticks");
  world.step(static_cast<std::int64_t>(ticks), monitor);
}

}  // namespace

const char* alv_version() { return ALLUVIUM_VERSION; }

alv_status alv_release(alv_handle handle) {
  return handle == 0 ? ALV_OK : guarded([&] { c::remove(handle); });
}

alv_status alv_scene_parse(const char* toml, alv_handle* scene) {
  return create(scene, [&] { return Scene::parse(text(toml, "toml")); });
}

alv_status alv_scene_built_in(const char* name, alv_handle* scene) {
  return create(scene, [&] { return Scene::built_in(text(name, "name")); });
}

alv_status alv_scene_read(const char* path, alv_handle* scene) {
  return create(scene, [&] { return Scene::read(path_of(path)); });
}

alv_status alv_scene_load(const uint8_t* save, size_t size, alv_handle* scene) {
  return create(scene, [&] { return Scene::load(items(save, size, "save")); });
}

alv_status alv_kind(alv_handle handle, int32_t* kind) {
  return with_entry(handle, [&](Entry& entry) {
    const auto* const scene = std::get_if<Scene>(&entry.value);
    const bool is_sand =
        scene != nullptr
            ? scene->kind() == Scene::Kind::sand
            : entry.as_world([]<class World>(World&) { return std::is_same_v<World, SandWorld>; });
    at(kind, "kind") = is_sand ? ALV_SAND : ALV_FLUID;
  });
}

alv_status alv_save(alv_handle handle, const uint8_t** bytes, size_t* size) {
  return with_entry(handle, [&](Entry& entry) {
    at(size, "size");
    give(bytes, [&] {
      const std::vector<uint8_t>& save = entry.keep(entry.as_scene().save(), 1);
      *size = save.size();
      return save.data();
    });
  });
}

alv_status alv_write(alv_handle handle, const char* path) {
  return with_entry(handle, [&](Entry& entry) { entry.as_scene().write(path_of(path)); });
}

alv_status alv_world_create(alv_handle scene, const alv_execution* execution, alv_handle* world) {
  return create(world, [&] { return world_of(find(scene)->as<Scene>(), execution_of(execution)); });
}

alv_status alv_step(alv_handle world, double amount) {
  return alv_step_monitored(world, amount, nullptr, nullptr);
}

alv_status alv_step_monitored(alv_handle world, double amount, bool (*monitor)(void*, double),
                              void* context) {
  return with_entry(world, [&](Entry& entry) {
    StepMonitor own;
    if (monitor != nullptr) own = [=](double done) { return monitor(context, done); };
    entry.as_world([&](auto& kind) { step(kind, amount, own); });
  });
}

alv_status alv_hash(alv_handle world, uint64_t* hash) {
  return with_entry(world, [&](Entry& entry) {
    give(hash, [&] { return entry.as_world([](auto& kind) { return kind.hash(); }); });
  });
}

alv_status alv_snapshot(alv_handle world, alv_handle* snapshot) {
  return with_entry(world, [&](Entry& entry) {
    give(snapshot, [&] { return entry.as_world([](auto& kind) { return add(kind.snapshot()); }); });
  });
}

alv_status alv_restore(alv_handle world, alv_handle snapshot) {
  return with_entry(world, [&](Entry& entry) {
    entry.as_world(
        [&](auto& kind) { kind.restore(find(snapshot)->as<decltype(kind.snapshot())>()); });
  });
}

alv_status alv_emitters(alv_handle world, const uint32_t** emitters, size_t* count) {
  return lend(
      world, emitters, count,
      [](Entry& entry) { return entry.as_world([](auto& kind) { return kind.emitters(); }); },
      [](EmitterId id) { return static_cast<uint32_t>(id); });
}

alv_status alv_remove_emitter(alv_handle world, uint32_t emitter) {
  return with_entry(world, [&](Entry& entry) {
    entry.as_world([&](auto& kind) { kind.remove_emitter(EmitterId{emitter}); });
  });
}
