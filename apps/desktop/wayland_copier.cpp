#include "desktop/wayland_copier.hpp"

#include "core/error.hpp"

#ifdef __linux__

#include <wayland-client.h>

#include <string_view>
#include <system_error>

#include "core/platform_linux.hpp"

namespace alluvium::desktop {
namespace {

platform::MemoryFile share(const Picture& picture) {
  try {
    return platform::MemoryFile(std::as_bytes(std::span(picture.pixels)));
  } catch (const std::system_error&) {
    throw Error(ErrorCode::no_window, "cannot share a picture with the Wayland compositor");
  }
}

class WaylandCopier {
 public:
  explicit WaylandCopier(const gpu::NativeWindow& window)
      : display_(static_cast<wl_display*>(window.display)),
        surface_(static_cast<wl_surface*>(window.handle)) {
    static constexpr wl_registry_listener listener{
        [](void* self, wl_registry* registry, std::uint32_t name, const char* interface,
           std::uint32_t /*version*/) {
          if (std::string_view(interface) != wl_shm_interface.name) return;
          static_cast<WaylandCopier*>(self)->shm_.reset(
              static_cast<wl_shm*>(wl_registry_bind(registry, name, &wl_shm_interface, 1)));
        },
        [](void*, wl_registry*, std::uint32_t) {}};
    wl_registry* const registry = wl_display_get_registry(display_);
    wl_registry_add_listener(registry, &listener, this);
    wl_display_roundtrip(display_);
    wl_registry_destroy(registry);
    if (!shm_) throw Error(ErrorCode::no_window, "the Wayland compositor offers no shared memory");
  }

  /// Each picture has memory of its own, so there is no waiting for the compositor to let go of it.
  void show(Picture picture) {
    for (Colour& pixel : picture.pixels) std::swap(pixel.r, pixel.b);
    const int stride = 4 * picture.width;
    const platform::MemoryFile file = share(picture);
    wl_shm_pool* const pool =
        wl_shm_create_pool(shm_.get(), file.descriptor(), stride * picture.height);
    wl_buffer* const buffer = wl_shm_pool_create_buffer(pool, 0, picture.width, picture.height,
                                                        stride, WL_SHM_FORMAT_XRGB8888);
    wl_shm_pool_destroy(pool);

    wl_surface_attach(surface_, buffer, 0, 0);
    wl_surface_damage(surface_, 0, 0, INT32_MAX, INT32_MAX);
    wl_surface_commit(surface_);
    shown_.reset(buffer);
    wl_display_flush(display_);
  }

 private:
  wl_display* display_;
  wl_surface* surface_;
  std::unique_ptr<wl_shm, void (*)(wl_shm*)> shm_{nullptr, wl_shm_destroy};
  std::unique_ptr<wl_buffer, void (*)(wl_buffer*)> shown_{nullptr, wl_buffer_destroy};
};

}  // namespace

std::function<void(Picture)> make_wayland_copier(const gpu::NativeWindow& window) {
  return [copier = std::make_shared<WaylandCopier>(window)](Picture picture) {
    copier->show(std::move(picture));
  };
}

}  // namespace alluvium::desktop

#else

std::function<void(alluvium::Picture)> alluvium::desktop::make_wayland_copier(
    const gpu::NativeWindow& /*window*/) {
  throw Error(ErrorCode::no_window, "this build has no Wayland support");
}

#endif
