#pragma once

#include "project/build.hpp"

namespace mutascape {

/// A folder that a confined tool may write to, and that stays for this thread's next run.
const fs::path& lasting_folder();

/// Confines a command of the build tool's, or of javac's, which works on the request's copy. It may
/// write to `folder` too, and see what the `unedited` build was seen to need. With `notes` it is
/// that build: it may see all, and its Footprint goes into that file.
Command confine_tool(Command command, const BuildRequest& request, const Build& unedited,
                     const fs::path& folder, const fs::path& notes = {});

}  // namespace mutascape
