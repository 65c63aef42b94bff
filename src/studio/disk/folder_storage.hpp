#pragma once

#include "io/files/files.hpp"
#include "studio/disk/task_queue.hpp"
#include "studio/documents/storage.hpp"

namespace alluvium::studio {

/// A storage in the folder "worlds" of the state folder. A record is KEY.alv, with its note in
/// KEY.json. A place is KEY.place, and its window holds a lock on KEY.lock for as long as it runs.
class FolderStorage final : public Storage {
 public:
  /// With no folder, every call fails. `wake` asks for `catch_up`.
  FolderStorage(std::optional<io::Path> state_folder, std::function<void()> wake);

  /// Gives the answers that have come.
  void catch_up() { tasks_.catch_up(); }
  /// `done` is not called if there is none.
  void read_thumbnail(const std::string& key, const std::function<void(Picture)>& done);

  void list(Done done) override;
  void read(const std::string& key, Done done) override;
  void write(const Record& record, const std::optional<io::Scene>& world, Done done) override;
  void remove(const std::string& key, Done done) override;
  void read_places(Done done) override;
  void write_place(const std::string& text, Done done) override;
  void remove_place(const std::string& key) override;

 private:
  /// On the queue's thread. What it throws becomes the reply's error.
  void run(std::function<void(Reply&)> work, Done done);
  [[nodiscard]] io::Path path_of(const std::string& key, const char* extension) const;
  [[nodiscard]] std::vector<io::Path> files_of(const char* extension) const;
  void adopt_autosaves() const;

  std::optional<io::Path> state_folder_;
  std::string own_key_;
  std::unique_ptr<platform::File> lock_;
  TaskQueue tasks_;  ///< Last, so that its work ends first.
};

}  // namespace alluvium::studio
