#pragma once

namespace arcstep::cli {

enum ExitStatus : int {
  exit_ran = 0,
  exit_move_failed = 1,  ///< The scene ran and its result was written.
  exit_refused = 2,      ///< Bad input, or output that could not be written.
};

/// The whole command, with the arguments of `main`.
[[nodiscard]] int run_command(int argc, const char* const* argv);

}  // namespace arcstep::cli
