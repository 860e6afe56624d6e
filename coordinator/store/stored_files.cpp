// The part of the store that holds submitted configs and their files, each file once.
#include "coordinator/store/sql.h"
#include "coordinator/store/store.h"
#include "engine/base/digest.h"
#include "engine/base/words.h"

namespace spar {
namespace {

void add_file(SQLite::Database& database, const std::string& digest, std::string_view bytes) {
  constexpr std::size_t kPart = Store::kFilePart;
  for (std::size_t part = 0; part * kPart < bytes.size(); ++part) {
    execute(database, "INSERT OR IGNORE INTO file_parts VALUES (?, ?, ?)", digest, part,
            Blob{bytes.substr(part * kPart, kPart)});
  }
}

}  // namespace

void Store::set_submission(std::int64_t run, const Submission* submission) {
  execute(*database_, "DELETE FROM submissions WHERE run = ?", run);
  execute(*database_, "DELETE FROM submission_files WHERE run = ?", run);
  if (submission != nullptr) {
    std::string overrides;
    for (const std::string& assignment : submission->overrides)
      overrides.append(assignment).push_back('\0');
    execute(*database_, "INSERT INTO submissions VALUES (?, ?, ?)", run, Blob{submission->config},
            Blob{overrides});
    for (const auto& [path, bytes] : submission->files) {
      const std::string digest = digest_of_bytes(*bytes);
      execute(*database_, "INSERT INTO submission_files VALUES (?, ?, ?)", run, Blob{path}, digest);
      add_file(*database_, digest, *bytes);
    }
  }
  database_->exec(
      "DELETE FROM file_parts WHERE digest NOT IN (SELECT digest FROM submission_files)");
}

void Store::copy_submission(std::int64_t from, std::int64_t to) {
  for (const char* sql : {"REPLACE INTO submissions SELECT ?2, config_path, overrides FROM "
                          "submissions WHERE run = ?1",
                          "REPLACE INTO submission_files SELECT ?2, path, digest FROM "
                          "submission_files WHERE run = ?1"}) {
    execute(*database_, sql, from, to);
  }
}

Submission Store::submission(std::int64_t run, Contents contents) const {
  Submission submission;
  auto head =
      bound(*database_, "SELECT config_path, overrides FROM submissions WHERE run = ?", run);
  if (!head.executeStep()) return submission;
  submission.config = head.getColumn(0).getString();
  const std::string overrides = head.getColumn(1).getString();
  for (const std::string_view assignment : split(overrides, '\0')) {
    if (!assignment.empty()) submission.overrides.emplace_back(assignment);
  }

  auto files = bound(*database_, "SELECT path, digest FROM submission_files WHERE run = ?", run);
  const std::string config = std::filesystem::path(submission.config).lexically_normal();
  while (files.executeStep()) {
    const std::string path = files.getColumn(0).getString();
    SharedBytes& file = submission.files[path];
    if (contents == Contents::kOfConfig && path != config) continue;
    auto parts = bound(*database_, "SELECT data FROM file_parts WHERE digest = ? ORDER BY part",
                       files.getColumn(1).getString());
    auto bytes = std::make_shared<std::string>();
    while (parts.executeStep()) *bytes += parts.getColumn(0).getString();
    file = std::move(bytes);
  }
  return submission;
}

std::string Store::file_part(const std::string& digest, std::int64_t part) const {
  auto query =
      bound(*database_, "SELECT data FROM file_parts WHERE digest = ? AND part = ?", digest, part);
  return query.executeStep() ? query.getColumn(0).getString() : "";
}

}  // namespace spar
