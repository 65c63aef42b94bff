#include "studio/autosaves.hpp"

#include <algorithm>
#include <random>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "io/disk/save_codecs.hpp"
#include "io/saves/save_file.hpp"

namespace alluvium::studio {
namespace {

namespace fs = std::filesystem;

/// An autosave is called "<owner><slot>-<name>.alv".
constexpr std::size_t owner_digits = 16;

}  // namespace

std::string file_stem_for(const std::string& name) {
  std::string stem = io::to_text(io::to_path(name).stem());
  std::ranges::replace_if(
      stem, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; }, '-');
  return stem.empty() || stem.size() > 120 ? "world" : stem;
}

Autosaves::Autosaves(io::Path folder)
    : folder_(std::move(folder)), owner_(hash_text(mix(std::random_device()()))) {}

Autosaves::~Autosaves() {
  if (!lock_) return;
  lock_.reset();
  std::error_code ignored;
  fs::remove(lock_path(owner_), ignored);
}

io::Path Autosaves::lock_path(const std::string& owner) const {
  return folder_ / (owner + ".lock");
}

void Autosaves::keep(std::size_t slot, const std::string& name, const io::Scene& saved) {
  const io::Path path =
      folder_ / io::to_path(fmt::format("{}{}-{}.alv", owner_, slot, file_stem_for(name)));
  io::OutputFile file(path);
  if (!lock_) {
    lock_ = std::make_unique<platform::File>(lock_path(owner_));
    (void)lock_->try_lock();
  }
  file.write(io::encode_save(saved));
  file.commit();
  slots_.resize(std::max(slots_.size(), slot + 1));
  if (slots_[slot] != path) drop(slot);
  slots_[slot] = path;
}

void Autosaves::drop(std::size_t slot) {
  std::error_code ignored;
  if (slot < slots_.size()) fs::remove(std::exchange(slots_[slot], {}), ignored);
}

std::vector<Autosaves::Orphan> Autosaves::orphans() const {
  std::vector<Orphan> found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    const std::string stem = io::to_text(entry.path().stem());
    if (!io::is_save_name(entry.path()) || stem.size() < owner_digits + 3) continue;
    const io::Path lock = lock_path(stem.substr(0, owner_digits));
    if (fs::exists(lock, ignored) && !platform::File(lock).try_lock()) continue;
    const auto age = fs::file_time_type::clock::now() - entry.last_write_time(ignored);
    found.push_back({entry.path(), stem.substr(owner_digits + 2),
                     std::chrono::floor<std::chrono::seconds>(age)});
  }
  std::ranges::sort(found, {}, &Orphan::age);
  return found;
}

void Autosaves::remove(const Orphan& orphan) const {
  std::error_code ignored;
  fs::remove(orphan.path, ignored);
  fs::remove(lock_path(io::to_text(orphan.path.stem()).substr(0, owner_digits)), ignored);
}

}  // namespace alluvium::studio
