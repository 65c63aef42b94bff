#include "studio/disk/folder_storage.hpp"

#include <random>

#include "core/checks.hpp"
#include "core/hash.hpp"
#include "io/disk/save_codecs.hpp"
#include "io/pictures/picture_file.hpp"
#include "studio/documents/library.hpp"

namespace alluvium::studio {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_text = std::size_t{64} << 20;

bool is_locked(const io::Path& lock) {
  std::error_code ignored;
  return fs::exists(lock, ignored) && !platform::File(lock).try_lock();
}

/// For a save that has none.
std::string note_for(const io::Path& save, const std::string& name) {
  std::error_code ignored;
  const auto age = fs::file_time_type::clock::now() - fs::last_write_time(save, ignored);
  const Version version{
      .world = io::to_text(save.stem()),
      .name = name,
      .time = wall_time() - std::chrono::floor<std::chrono::milliseconds>(age).count()};
  return version.record().note;
}

}  // namespace

FolderStorage::FolderStorage(std::optional<io::Path> state_folder, std::function<void()> wake)
    : state_folder_(std::move(state_folder)),
      own_key_(
          hash_text(mix(std::random_device()() + (static_cast<std::uint64_t>(wall_time()) << 32)))),
      tasks_(std::move(wake), [](const std::string&) {}) {}

io::Path FolderStorage::path_of(const std::string& key, const char* extension) const {
  if (!state_folder_)
    throw Error(ErrorCode::write_failed, "There is no home folder to keep it in.");
  return *state_folder_ / "worlds" / io::to_path(key + extension).filename();
}

std::vector<io::Path> FolderStorage::files_of(const char* extension) const {
  std::vector<io::Path> files;
  std::error_code ignored;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(path_of("any", "").parent_path(), ignored)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  return files;
}

void FolderStorage::run(std::function<void(Reply&)> work, Done done) {
  tasks_.run([work = std::move(work), done = std::move(done)]() -> TaskQueue::Sequel {
    const auto reply = std::make_shared<Reply>();
    try {
      work(*reply);
    } catch (const std::exception& error) {
      reply->error = error.what();
    }
    if (!done) return {};
    return [done, reply] { done(std::move(*reply)); };
  });
}

void FolderStorage::list(Done done) {
  run(
      [this](Reply& reply) {
        for (const io::Path& save : files_of(".alv")) {
          const std::string key = io::to_text(save.stem());
          try {
            reply.records.push_back({key, io::read_file(path_of(key, ".json"), longest_text)});
          } catch (const Error&) {
            if (io::is_file(save)) reply.records.push_back({key, note_for(save, key)});
          }
        }
      },
      std::move(done));
}

void FolderStorage::read(const std::string& key, Done done) {
  run(
      [this, key](Reply& reply) {
        const io::Path path = path_of(key, ".alv");
        reply.missing = !io::is_file(path);
        reply.world = io::decode_save(io::read_file(path, io::max_save_bytes), io::to_text(path));
      },
      std::move(done));
}

void FolderStorage::read_thumbnail(const std::string& key,
                                   const std::function<void(Picture)>& done) {
  tasks_.run([this, key, done]() -> TaskQueue::Sequel {
    const std::string bytes = io::read_file(path_of(key, ".alv"), io::max_save_bytes);
    return [done, picture = io::decode_picture(io::split_save(bytes, key).thumbnail, key)] {
      done(picture);
    };
  });
}

/// The note goes first, since a record is listed once its save is there.
void FolderStorage::write(const Record& record, const std::optional<io::Scene>& world, Done done) {
  run(
      [this, record, world](Reply&) {
        const io::Path note = path_of(record.key, ".json");
        io::write_file(note, record.note);
        try {
          if (world) io::write_save(*world, path_of(record.key, ".alv"));
        } catch (...) {
          std::error_code ignored;
          fs::remove(note, ignored);
          throw;
        }
      },
      std::move(done));
}

void FolderStorage::remove(const std::string& key, Done done) {
  run(
      [this, key](Reply&) {
        fs::remove(path_of(key, ".alv"));
        fs::remove(path_of(key, ".json"));
      },
      std::move(done));
}

/// 0.1.0 left work in "autosaves/OWNER<slot>-NAME.alv", with a lock for each owner that was
/// running.
void FolderStorage::adopt_autosaves() const {
  constexpr std::size_t owner_digits = 16;
  const io::Path folder = path_of("any", "").parent_path().parent_path() / "autosaves";
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string key = io::to_text(entry.path().stem());
    if (!io::is_save_name(entry.path()) || key.size() < owner_digits + 3 ||
        is_locked(folder / (key.substr(0, owner_digits) + ".lock")))
      continue;
    io::write_file(path_of(key, ".json"), note_for(entry.path(), key.substr(owner_digits + 2)));
    fs::rename(entry.path(), path_of(key, ".alv"));
  }
}

void FolderStorage::read_places(Done done) {
  run(
      [this](Reply& reply) {
        std::optional<fs::file_time_type> newest;
        for (const io::Path& path : files_of(".place")) {
          const std::string key = io::to_text(path.stem());
          const std::string text = io::read_file(path, longest_text);
          if (key != own_key_ && !is_locked(path_of(key, ".lock")))
            reply.records.push_back({key, text});
          if (const fs::file_time_type written = fs::last_write_time(path); written > newest) {
            newest = written;
            reply.last_place = text;
          }
        }
        adopt_autosaves();
      },
      std::move(done));
}

void FolderStorage::write_place(const std::string& text, Done done) {
  run(
      [this, text](Reply&) {
        io::OutputFile file(path_of(own_key_, ".place"));
        if (!lock_) {
          lock_ = std::make_unique<platform::File>(path_of(own_key_, ".lock"));
          (void)lock_->try_lock();
        }
        file.write(text);
        file.commit();
      },
      std::move(done));
}

void FolderStorage::remove_place(const std::string& key) {
  run(
      [this, key](Reply&) {
        fs::remove(path_of(key, ".place"));
        fs::remove(path_of(key, ".lock"));
      },
      {});
}

}  // namespace alluvium::studio
