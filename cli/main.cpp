#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <system_error>

#include <CLI/CLI.hpp>
#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "cli/arguments/completion.h"
#include "cli/commands/commands.h"
#include "cli/output/log.h"
#include "cli/runs/signals.h"
#include "engine/base/detailed_error.h"
#include "engine/base/instruction_set.h"
#include "engine/base/names.h"
#include "version.h"

namespace spar {
namespace {

constexpr int kFailed = 1;
constexpr int kBadInput = 2;

void declare(CLI::App& app, const Command& command) {
  CLI::App& sub = *app.add_subcommand(std::string(command.name), std::string(command.summary));
  sub.footer(fmt::format("Example:\n  {}", command.example));
  sub.allow_extras();
  for (const Option& option : command.options) {
    const std::string name(option.name);
    const std::string help(option.help);
    if (option.is_flag() && option.value.empty()) {
      sub.add_flag(name, help)->disable_flag_override();
      continue;
    }
    CLI::Option& added = *sub.add_option(name, CLI::callback_t(), help);
    added.type_name(std::string(option.value))->required(option.required);
    if (option.repeats) added.take_all();
    if (option.value.ends_with("...")) added.expected(1, -1)->allow_extra_args();
  }
}

// CLI11 would report a misspelt flag as a missing or surplus argument.
void refuse_unknown_flags(const CLI::App& parsed, const Command& command) {
  for (const std::string& extra : parsed.remaining()) {
    if (extra.starts_with('-') && extra != "--") {
      std::vector<std::string_view> flags;
      for (const Option& option : command.options) {
        if (option.is_flag()) flags.push_back(option.name);
      }
      throw InputError(unknown_name("flag", extra, flags));
    }
  }
}

// CLI11 refuses these too, but with obscure messages.
void refuse_surplus_values(std::span<char*> words, const CLI::App& parsed, const Command& command) {
  for (const Option& option : command.options) {
    if (!option.is_flag() || option.repeats) continue;
    const std::string name(option.name);
    const auto gives_value = [&](std::string_view word) { return word.starts_with(name + "="); };
    if (option.value.empty() && std::ranges::any_of(words, gives_value))
      throw InputError(name + " takes no value");
    if (!option.value.empty() && parsed.get_option(name)->count() > 1)
      throw InputError(name + " is given twice");
  }
}

Arguments arguments_of(const CLI::App& parsed, const Command& command, std::span<char*> passed_on) {
  refuse_unknown_flags(parsed, command);
  for (const std::string& extra : parsed.remaining()) {
    if (extra == "--") continue;
    throw InputError(
        fmt::format("unexpected argument {}; see spar {} --help", quote(extra), command.name));
  }
  Arguments::Values values;
  if (!passed_on.empty()) values["--"] = {passed_on.begin() + 1, passed_on.end()};
  for (const Option& option : command.options) {
    const auto& given = parsed.get_option(std::string(option.name))->results();
    if (!given.empty()) values[option.name] = given;
  }
  return Arguments(std::move(values));
}

void dispatch(std::span<char*> words) {
  const std::vector<Command> commands = all_commands();
  if (words.size() > 1 && words[1] == std::string_view("complete")) {
    fmt::print("{}", completions(commands, {words.begin() + 2, words.end()}));
    return;
  }
  CLI::App app("spar tunes and tests game engines by self-play.", "spar");
  app.set_version_flag("--version", kVersion);
  app.require_subcommand(1);
  for (const Command& command : commands) declare(app, command);
  if (words.size() < 2) {
    fmt::print(stderr, "{}", app.help());
    throw InputError("name a command");
  }

  const std::string_view first = words[1];
  if (first == "version" || first == "-V" || first == "-v")
    throw InputError(fmt::format("unknown command {}; did you mean '--version'?", quote(first)));
  if (first == "help") {
    const CLI::App* about = &app;
    if (words.size() > 2) {
      about =
          app.get_subcommand(static_cast<int>(find_name("command", words[2], names_of(commands))));
    }
    fmt::print("{}", about->help(about == &app ? "" : "spar"));
    return;
  }
  const bool about_spar = first == "--help" || first == "-h" || first == "--version";
  const Command& command =
      commands[about_spar ? 0 : find_name("command", first, names_of(commands))];
  const CLI::App& parsed = *app.get_subcommand(std::string(command.name));
  const auto own_end =
      command.passes_on ? std::ranges::find(words, std::string_view("--")) : words.end();
  try {
    app.parse(static_cast<int>(own_end - words.begin()), words.data());
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return;
  } catch (const CLI::ParseError& error) {
    refuse_unknown_flags(parsed, command);
    refuse_surplus_values(words, parsed, command);
    throw InputError(fmt::format("{}; see spar {} --help", error.what(), command.name));
  }
  command.run(arguments_of(parsed, command, {own_end, words.end()}));
}

// gRPC's own log is noise, and its own resolver misses the names that only NSS knows, as on many
// clusters.
void set_grpc_defaults() {
  // NOLINTBEGIN(concurrency-mt-unsafe): no thread has started.
  setenv("GRPC_VERBOSITY", "NONE", 0);
  setenv("GRPC_DNS_RESOLVER", "native", 0);
  // NOLINTEND(concurrency-mt-unsafe)
}

int run(std::span<char*> words) {
  try {
    start_log();
    set_grpc_defaults();
    // Asked first, so that a bad $SPAR_INSTRUCTION_SET is refused here and not in a game's thread.
    const std::string_view set = instruction_set();
    spdlog::debug("the built-in engine uses the {} instruction set", set);
    dispatch(words);
    if (std::fflush(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    return 0;
  } catch (const Interrupted&) {
    return Interrupted::die();
  } catch (const InputError& error) {
    spdlog::error("{}", error.what());
    return kBadInput;
  } catch (const DetailedError& error) {
    spdlog::error("{}", error.what());
    for (const std::string& line : error.evidence()) spdlog::info("  {}", line);
    return kFailed;
  } catch (const std::exception& error) {
    spdlog::error("{}", printable(error.what()));
    return kFailed;
  }
}

}  // namespace
}  // namespace spar

int main(int argc, char** argv) { return spar::run({argv, static_cast<std::size_t>(argc)}); }
