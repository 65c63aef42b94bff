#pragma once

#include "desktop/shell.hpp"
#include "studio/disk/file_desk.hpp"

namespace alluvium::desktop {

/// Asks for a file with the system's own dialog or, where there is none, with a line to type in.
class FileChooser {
 public:
  FileChooser(Shell& shell, studio::TaskQueue& tasks);

  void choose(bool saving, const io::Path& suggestion, studio::FileDesk::Chosen chosen);
  /// The overlay for typing.
  void show();

 private:
  /// A dialog may answer on any thread, and even after the app has gone.
  struct Mailbox {
    std::mutex mutex;
    std::function<void(const char* const* files)> deliver;
  };

  Shell& shell_;
  studio::TaskQueue& tasks_;
  std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
  std::shared_ptr<void> closes_mailbox_;
  bool dialog_open_ = false;
  bool saving_ = false;
  studio::FileDesk::Chosen chosen_;
  std::array<char, 4096> typed_{};
};

}  // namespace alluvium::desktop
