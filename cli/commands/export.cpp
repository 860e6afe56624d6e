#include <unistd.h>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/output/shuffler.h"
#include "cli/patch/patch.h"
#include "cli/runs/run_source.h"
#include "coordinator/config/sections.h"
#include "coordinator/views/figures.h"
#include "engine/base/input_file.h"
#include "engine/base/names.h"
#include "engine/base/words.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

// A patch is made here, where the source is, and so is no format of a coordinator's.
Choices export_formats() {
  Choices formats = choices_of<kExportFormats>();
  formats.emplace_back("patch");
  return formats;
}

std::vector<SourceFile> read_sources(const std::vector<std::string>& paths) {
  constexpr std::size_t kMostMebibytes = 64;
  std::vector<SourceFile> sources;
  std::size_t bytes = 0;
  for (const std::string& path : paths) {
    SourceFile source{.path = fs::proximate(path).string()};
    if (source.path.starts_with("../"))
      throw InputError({path},
                       "a patch cannot reach outside this folder; go to the repository's top");
    if (std::ranges::count(sources, source.path, &SourceFile::path) > 0) continue;
    read_blocks(path, [&](std::string_view block) {
      bytes += block.size();
      if (bytes > kMostMebibytes << 20)
        throw InputError({path}, fmt::format("the sources are larger than {} MiB", kMostMebibytes));
      source.bytes += block;
    });
    sources.push_back(std::move(source));
  }
  return sources;
}

void write_patch(const RunStatus& status, const std::vector<std::string>& paths) {
  const auto* tune = status.results_as<TuneResults>();
  if (tune == nullptr) throw InputError(fmt::format("run {} has no tuned weights", status.run));
  const Patch patch = make_patch(tune->parameters, read_sources(paths));
  fmt::print("{}", patch.diff);
  for (const std::string& line : patch.unplaced) spdlog::warn("not placed: {}", printable(line));
  const std::string changed = counted(patch.placed + std::ssize(patch.unplaced), "changed value");
  if (patch.placed == 0 && !patch.unplaced.empty())
    throw InputError(fmt::format("these sources have no place for the tune's {}", changed));
  spdlog::info("the patch has {} of the tune's {}", with_commas(patch.placed), changed);
  if (tune->check && tune->check->verdict == ClosingMatch::Verdict::kWeaker)
    spdlog::warn("in the closing match, they were weaker than the start");
}

std::optional<ScoreWindow> scores_of(const Arguments& arguments) {
  if (!arguments.has("--scores")) return std::nullopt;
  if (arguments.has("--margin")) throw InputError("give --margin or --scores, not both");
  const std::string text = arguments.text("--scores");
  Node list{.kind = Node::Kind::kList, .where = {"--scores"}};
  for (const std::string_view end : split(text, ','))
    list.children.push_back({.kind = Node::Kind::kScalar,
                             .key = "a lead",
                             .scalar = std::string(trim(end)),
                             .where = list.where});
  if (list.items().size() != 2 || text.starts_with('-'))
    throw InputError("--scores takes the least and the most lead for either side, as in 90,120");
  return read_scores(list);
}

ExportOptions export_options(const Arguments& arguments) {
  const Choices formats = export_formats();
  const std::string_view format =
      formats.at(find_name("format", arguments.text("--format"), formats));
  const auto margin = arguments.real("--margin", 0, 50);
  for (const std::string flag : {"--margin", "--scores"}) {
    if (arguments.has(flag) && format != "book" && format != "epd")
      throw InputError(flag + " is for --format book or epd");
  }
  if (arguments.has("--source") != (format == "patch"))
    throw InputError(format == "patch" ? "a patch needs --source FILE..."
                                       : "--source is for --format patch");
  const auto training = training_format(format);
  for (const std::string flag : {"--all", "--shuffle"}) {
    if (arguments.has(flag) && (!training || training == TrainingFormat::kViri))
      throw InputError(flag + " is for marlinformat and bulletformat, which hold single positions");
  }
  if ((training || format == "polyglot") && isatty(STDOUT_FILENO) != 0)
    throw InputError(fmt::format("{} is binary; send it to a file, as in > data.bin", format));
  return {.format = std::string(format),
          .margin = margin.value_or(kUsualBookMargin),
          .scores = scores_of(arguments),
          .keeps_noise = arguments.has("--all")};
}

void write_stream(RunSource& source, const RunStatus& status, const ExportOptions& options,
                  bool shuffles) {
  const Write print = [](std::string_view bytes) { fmt::print("{}", bytes); };
  Shuffler shuffler(kPositionBytes, derive(0, status.digest.value_or("")));
  const Write shuffle = [&](std::string_view bytes) { shuffler.add(bytes); };
  const std::string note =
      source.export_run(std::to_string(status.run), options, shuffles ? shuffle : print);
  if (shuffles) shuffler.finish(print);
  if (!note.empty()) spdlog::info("{}", note);
}

void write_export(const Arguments& arguments) {
  const ExportOptions options = export_options(arguments);
  const auto source = run_source(arguments);
  const RunStatus status = source->status(run_of(arguments));
  if (options.format == "patch") {
    write_patch(status, arguments.all("--source"));
  } else {
    write_stream(*source, status, options, arguments.has("--shuffle"));
  }
  if (!status.finished) {
    spdlog::warn("run {} is unfinished; this is from its games so far", status.run);
  }
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .summary = "Write a run's games, training data, weights, patch, book, summary or faults",
          .example =
              "spar export latest --format pgn > games.pgn\n"
              "  spar export latest --format bulletformat --shuffle > data.bin",
          .options = joined(
              {{kRunOption,
                {.name = "--format",
                 .value = "NAME",
                 .help = "pgn, jsonl, csv, positions, viriformat, marlinformat, bulletformat, "
                         "weights, values, patch, book, epd, polyglot, summary or faults",
                 .required = true,
                 .choices = export_formats},
                {.name = "--source",
                 .value = "FILE...",
                 .help = "the engine's files that a patch is to change",
                 .repeats = true},
                {.name = "--margin",
                 .value = "POINTS",
                 .help = "how far from 50% a book's openings may score (default: 5)"},
                {.name = "--scores",
                 .value = "LOW,HIGH",
                 .help = "instead, the lead that the run's first player must give them"},
                {.name = "--all",
                 .help = "keep positions in check, before a capture or with a mate score"},
                {.name = "--shuffle", .help = "put positions in random order, using TMPDIR"}},
               run_source_options()}),
          .run = write_export};
}

}  // namespace spar
