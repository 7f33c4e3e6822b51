#include <cstdio>
#include <system_error>

#include "cli/commands.hpp"
#include "confine/warden.hpp"
#include "util/interrupt.hpp"
#include "util/log.hpp"

using namespace mutascape;

int main(int argc, char** argv) {
  const Strings arguments(argv + 1, argv + argc);
  be_warden_if_asked(arguments);
  try {
    catch_signals();
    const ExitCode code = run_command_line(arguments);
    if (std::fflush(stdout) != 0 && errno != EPIPE) {
      throw_errno("cannot write the output");
    }
    return code;
  } catch (const Interrupted&) {
    return exit_signal_base + caught_signal();
  } catch (const UserError& error) {
    if (*error.what() != '\0') {
      log::error(error.what());
    }
    return error.code();
  } catch (const std::system_error& error) {  // a file or a resource that the machine denies us
    log::error(error.what());
    return exit_usage;
  } catch (const std::exception& error) {
    log::error(std::string("internal error; please report it: ") + error.what());
    return exit_bug;
  }
}
