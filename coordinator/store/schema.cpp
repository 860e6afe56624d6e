#include "coordinator/store/schema.h"

#include <array>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Transaction.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sqlite3.h>

#include "coordinator/runs/identity.h"
#include "coordinator/store/connection.h"
#include "coordinator/store/sql.h"

namespace spar {
namespace {

constexpr int kApplicationId = 0x73706172;  // "spar"

// These three queries are part of format 2.
constexpr const char* kCountsOfGames = R"sql(
SELECT run, number / 4096 AS block, first_id, second_id, ending_id, result, count(*) AS games
FROM games GROUP BY run, block, first_id, second_id, ending_id, result)sql";

constexpr const char* kFaultsOfGames = R"sql(
SELECT run, number,
  ifnull((SELECT worker FROM batches WHERE batches.run = games.run AND first_game <= number
          ORDER BY first_game DESC), '') AS worker
FROM games WHERE ending_id IN (
  SELECT id FROM texts WHERE text IN ('time', 'crash', 'hang', 'illegal_move')))sql";

// A damaged run must not hide the others.
constexpr const char* kListingOfRuns = R"sql(
SELECT id AS run, key, identity, kind, game, name, owner, started, state,
  json_extract(config, '$.after') AS after,
  ifnull(json_extract(summary, '$.finished'), 0) AS finished,
  json_extract(summary, '$.failure') NOT NULL AS failed,
  ifnull(json_extract(summary, '$.blocked'), 0) AS blocked,
  ifnull(json_extract(summary, '$.games'), 0) AS games,
  json_extract(summary, '$.games_per_second') AS games_per_second,
  ifnull(json_extract(summary, '$.faults'), 0) AS faults,
  ifnull(json_extract(summary, '$.check.verdict'),
    (SELECT json_extract(value, '$.sprt.verdict') AS found FROM json_each(summary, '$.matches')
     ORDER BY found = 'H1' DESC, found = 'undecided' DESC)) AS verdict,
  lower(printf('%s %s %s %s %s %s %s %s', name, kind, game, owner, json_extract(config, '$.labels.book'),
    (SELECT group_concat(printf('%s %s@%s %s %s', json_extract(value, '$.name'),
       json_extract(value, '$.engine'), json_extract(value, '$.commit'), json_extract(value, '$.command'),
       replace(json_extract(value, '$.limit'), '"', '')), ' ') FROM json_each(config, '$.players')),
    (SELECT group_concat(printf('%s@%s %s', json_extract(config, printf('$.players[%d].engine', key)),
       json_extract(value, '$.ref'), json_extract(value, '$.network')), ' ')
     FROM json_each(config, '$.labels.players')),
    (SELECT group_concat(json_extract(json, '$.hash') || ' ' || json_extract(json, '$.subject'), ' ')
     FROM details WHERE details.run = id AND details.name LIKE 'commit of %'))) AS words
FROM (SELECT id, key, identity, kind, game, name, owner, started, state,
        iif(json_valid(config), config, '[]') AS config, iif(json_valid(summary), summary, '[]') AS summary
      FROM runs))sql";

std::string with_queries(const char* sql) {
  return fmt::format(fmt::runtime(sql), fmt::arg("counts", kCountsOfGames),
                     fmt::arg("faults", kFaultsOfGames), fmt::arg("listing", kListingOfRuns));
}

// Entry n takes a store from version n to n + 1. A released entry is never edited.
constexpr std::array kMigrations = {
    R"sql(
CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  key INTEGER NOT NULL,       -- random; names the run to workers
  identity TEXT NOT NULL,     -- equal for configs that are the same run
  kind TEXT NOT NULL,
  game TEXT NOT NULL,
  name TEXT,
  config TEXT NOT NULL,       -- JSON, resolved
  created TEXT NOT NULL,      -- ISO 8601, in UTC
  started TEXT NOT NULL,      -- the same; when it was last started
  summary TEXT NOT NULL,      -- JSON; some seconds old while running
  state TEXT NOT NULL,        -- running, queued, paused or stopped
  nodes_per_second INTEGER NOT NULL -- of the first worker, if clocks are scaled to that; else 0
) STRICT;

-- What is too large for a summary, which is read often.
CREATE TABLE details (
  run INTEGER NOT NULL,
  name TEXT NOT NULL,         -- openings or history
  json TEXT NOT NULL,
  PRIMARY KEY (run, name)
) STRICT;

-- What `spar submit` sent, from which a restarted coordinator reads the config again.
CREATE TABLE submissions (
  run INTEGER PRIMARY KEY,
  config_path BLOB NOT NULL,  -- in submission_files
  overrides BLOB NOT NULL     -- each ends with a zero byte
) STRICT;

CREATE TABLE submission_files (
  run INTEGER NOT NULL,
  path BLOB NOT NULL,
  digest TEXT NOT NULL,       -- in file_parts
  PRIMARY KEY (run, path)
) STRICT, WITHOUT ROWID;

CREATE TABLE file_parts (
  digest TEXT NOT NULL,
  part INTEGER NOT NULL,      -- from 0
  data BLOB NOT NULL,
  PRIMARY KEY (digest, part)
) STRICT;

-- Names of players, start positions (empty for the standard one) and endings, each held once.
CREATE TABLE texts (
  id INTEGER PRIMARY KEY,
  text TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE games (
  run INTEGER NOT NULL,
  number INTEGER NOT NULL,
  first_id INTEGER NOT NULL,  -- these four are in texts
  second_id INTEGER NOT NULL,
  position_id INTEGER NOT NULL,
  ending_id INTEGER NOT NULL,
  result INTEGER NOT NULL,    -- the first player's half-points
  opening_plies INTEGER NOT NULL,
  moves BLOB NOT NULL,        -- packed
  scores BLOB NOT NULL,       -- packed
  depths BLOB NOT NULL,       -- packed
  milliseconds BLOB NOT NULL, -- packed
  fault TEXT NOT NULL,        -- how an external engine lost by one, and its last lines
  PRIMARY KEY (run, number)
) STRICT, WITHOUT ROWID;

-- Who played which games. A run's batches never overlap, and cover exactly its stored games.
CREATE TABLE batches (
  run INTEGER NOT NULL,
  first_game INTEGER NOT NULL,
  games INTEGER NOT NULL,
  worker TEXT NOT NULL,
  worker_id INTEGER NOT NULL,
  for_audit INTEGER NOT NULL, -- 1 if it was chosen to be played again
  confirmed_by INTEGER,       -- a worker's id
  PRIMARY KEY (run, first_game)
) STRICT, WITHOUT ROWID;

-- Workers whose games do not count, unless another has confirmed them.
CREATE TABLE barred (
  worker_id INTEGER NOT NULL,
  run INTEGER NOT NULL,       -- 0 for all
  worker TEXT NOT NULL,
  reason TEXT NOT NULL,
  PRIMARY KEY (worker_id, run)
) STRICT, WITHOUT ROWID;

-- What the first worker to build an engine made of it. All others must agree.
CREATE TABLE builds (
  run INTEGER NOT NULL,
  build TEXT NOT NULL,        -- ENGINE or ENGINE@COMMIT
  stamp TEXT NOT NULL,        -- as in 'bench 1234567'
  PRIMARY KEY (run, build)
) STRICT, WITHOUT ROWID;

-- The tuner's state once it had seen so many games.
CREATE TABLE steps (
  run INTEGER NOT NULL,
  games INTEGER NOT NULL,
  weights TEXT NOT NULL,      -- JSON list, in the order of the config's weights
  weights95 TEXT NOT NULL,    -- the same, of their intervals
  PRIMARY KEY (run, games)
) STRICT, WITHOUT ROWID;
)sql",
    R"sql(
-- The kind of processor that `nodes_per_second` is of, as workers name it; or empty.
ALTER TABLE runs ADD COLUMN processor TEXT NOT NULL DEFAULT '';
-- By how much the times of its limits were stretched.
ALTER TABLE games ADD COLUMN clock_scale REAL NOT NULL DEFAULT 1;
-- What the rolls gave the first player, in ten-thousandths of a point; 0 if that was not judged.
ALTER TABLE games ADD COLUMN luck INTEGER NOT NULL DEFAULT 0;

-- A tune may take several steps without a game between them.
ALTER TABLE steps RENAME TO old_steps;
CREATE TABLE steps (
  run INTEGER NOT NULL,
  number INTEGER NOT NULL,    -- from 0
  games INTEGER NOT NULL,     -- that the tuner had seen
  weights TEXT NOT NULL,      -- JSON list, in the order of the config's weights or parameters
  weights95 TEXT NOT NULL,    -- the same, of their intervals
  score_scale REAL NOT NULL,  -- of an external engine; else 0
  PRIMARY KEY (run, number)
) STRICT, WITHOUT ROWID;
INSERT INTO steps
  SELECT run, row_number() OVER (PARTITION BY run ORDER BY games) - 1, games, weights, weights95, 0
  FROM old_steps;
DROP TABLE old_steps;

CREATE TABLE analyses (
  run INTEGER NOT NULL,
  number INTEGER NOT NULL,    -- from 0
  worker_id INTEGER NOT NULL,
  seconds REAL NOT NULL,      -- that it took on one core
  scores BLOB NOT NULL,       -- packed
  movers BLOB NOT NULL,       -- packed
  changes BLOB NOT NULL,      -- packed, a column after another
  options TEXT NOT NULL,      -- JSON list
  openings TEXT NOT NULL,     -- JSON list
  PRIMARY KEY (run, number)
) STRICT;

-- docs/openings.md describes the columns that have no comment.
CREATE TABLE tree_moves (
  run INTEGER NOT NULL,
  number INTEGER NOT NULL,    -- orders the moves of a position
  position INTEGER NOT NULL,  -- its key, which mirror images share
  ply INTEGER NOT NULL,       -- before the move
  face TEXT,
  turn TEXT NOT NULL,         -- as on the board of the position's first line
  mirrors TEXT NOT NULL,
  mover INTEGER NOT NULL,     -- 0 for the first player
  next_position INTEGER NOT NULL,
  result INTEGER NOT NULL,    -- as in games; 3 unless the move ends the game
  same_as TEXT,
  transposes INTEGER NOT NULL,
  main INTEGER NOT NULL,
  goes_on INTEGER NOT NULL,   -- 1 if next_position has moves
  eco TEXT,
  name TEXT,
  played INTEGER,
  half_points INTEGER NOT NULL, -- the mover's, in the games that played it
  games INTEGER NOT NULL,
  distinct_games INTEGER NOT NULL,
  first_wins INTEGER NOT NULL,
  draws INTEGER NOT NULL,
  second_wins INTEGER NOT NULL,
  fresh_games INTEGER,
  first_score REAL,
  first_score95 REAL,
  best_play REAL,
  draw_rate REAL,
  mean_plies REAL,
  first_games BLOB NOT NULL,  -- their numbers, packed
  PRIMARY KEY (run, position, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX tree_arrivals ON tree_moves (run, next_position);

-- Who started it first, if that is known.
ALTER TABLE runs ADD COLUMN owner TEXT;

-- How often `games` names it. A text goes with its last use.
ALTER TABLE texts ADD COLUMN uses INTEGER NOT NULL DEFAULT 0;
WITH groups AS (SELECT json_array(first_id, second_id, position_id, ending_id) AS ids, count(*) AS games
                FROM games GROUP BY first_id, second_id, position_id, ending_id),
     counts AS (SELECT value, sum(games) AS uses FROM groups, json_each(ids) GROUP BY value)
UPDATE texts SET uses = counts.uses FROM counts WHERE id = value;

-- These three repeat what other tables hold, in rows that are few or small enough to search.
CREATE TABLE game_counts (
  run INTEGER NOT NULL,
  block INTEGER NOT NULL,     -- of 4,096 games
  first_id INTEGER NOT NULL,
  second_id INTEGER NOT NULL,
  ending_id INTEGER NOT NULL,
  result INTEGER NOT NULL,
  games INTEGER NOT NULL,
  PRIMARY KEY (run, block, first_id, second_id, ending_id, result)
) STRICT, WITHOUT ROWID;
INSERT INTO game_counts {counts};

CREATE VIEW faults_found AS {faults};
CREATE TABLE faults (
  run INTEGER NOT NULL,
  number INTEGER NOT NULL,
  worker TEXT NOT NULL,
  PRIMARY KEY (run, number)
) STRICT, WITHOUT ROWID;
INSERT INTO faults SELECT * FROM faults_found;

CREATE VIEW listing_found AS {listing};
CREATE TABLE listing (
  run INTEGER PRIMARY KEY,
  key INTEGER, identity TEXT, kind TEXT, game TEXT, name TEXT, owner TEXT, started TEXT, state TEXT,
  after INTEGER, finished INTEGER, failed INTEGER, blocked INTEGER,
  games INTEGER, games_per_second REAL, faults INTEGER, verdict TEXT,
  words TEXT                  -- what a search looks in, in lower case
);
INSERT INTO listing SELECT * FROM listing_found;
CREATE TRIGGER list_new_run AFTER INSERT ON runs
  BEGIN REPLACE INTO listing SELECT * FROM listing_found WHERE run = new.id; END;
CREATE TRIGGER list_changed_run AFTER UPDATE ON runs
  BEGIN REPLACE INTO listing SELECT * FROM listing_found WHERE run = new.id; END;
CREATE TRIGGER list_commit AFTER INSERT ON details WHEN new.name LIKE 'commit of %'
  BEGIN DELETE FROM listing WHERE run = new.run;
        INSERT INTO listing SELECT * FROM listing_found WHERE run = new.run; END;
CREATE TRIGGER unlist_run AFTER DELETE ON runs BEGIN DELETE FROM listing WHERE run = old.id; END;
)sql",
};

// For each older format from 1 on: views that give readers the newest tables.
constexpr std::array<const char*, kMigrations.size() - 1> kReadersViews = {
    R"sql(
CREATE TEMP VIEW games AS SELECT *, 1.0 AS clock_scale, 0 AS luck FROM main.games;
CREATE TEMP VIEW runs AS SELECT *, NULL AS owner FROM main.runs;
CREATE TEMP VIEW game_counts AS {counts};
CREATE TEMP VIEW faults AS {faults};
CREATE TEMP VIEW listing AS {listing};
)sql",
};

// For each older format from 1 on: what deletes run {0}.
constexpr std::array<const char*, kMigrations.size() - 1> kDeletions = {
    R"sql(
DELETE FROM main.runs WHERE id = {0};
DELETE FROM main.games WHERE run = {0};
DELETE FROM batches WHERE run = {0};
DELETE FROM barred WHERE run = {0};
DELETE FROM builds WHERE run = {0};
DELETE FROM details WHERE run = {0};
DELETE FROM steps WHERE run = {0};
DELETE FROM submissions WHERE run = {0};
DELETE FROM submission_files WHERE run = {0};
DELETE FROM file_parts WHERE digest NOT IN (SELECT digest FROM submission_files);
DELETE FROM texts WHERE id NOT IN (
  SELECT first_id FROM games UNION SELECT second_id FROM games
  UNION SELECT position_id FROM games UNION SELECT ending_id FROM games);
)sql",
};

constexpr int kNewestVersion = static_cast<int>(kMigrations.size());

// A new format may hash configs otherwise, and each must still find its run.
void update_identities(SQLite::Database& database) {
  for (auto query = bound(database, "SELECT id, config FROM runs WHERE identity != ''");
       query.executeStep();) {
    const Json config = Json::parse(query.getColumn(1).getString(), nullptr, false);
    if (!config.is_object()) continue;  // A damaged run must not lock up the others.
    bound(database, "UPDATE runs SET identity = ? WHERE id = ?", identity_of(config),
          query.getColumn(0).getInt64())
        .exec();
  }
}

}  // namespace

int schema_version(SQLite::Database& database, const std::string& path) {
  const auto number = [&](const char* query) { return database.execAndGet(query).getInt(); };
  try {
    if (number("PRAGMA application_id") == kApplicationId) {
      const int version = number("PRAGMA user_version");
      if (version <= kNewestVersion) return version;
      throw InputError({path}, fmt::format("the store has format {}, and this spar reads up to {}; "
                                           "use a newer spar",
                                           version, kNewestVersion));
    }
    if (number("SELECT count(*) FROM sqlite_schema") == 0) return 0;
  } catch (const SQLite::Exception& error) {
    if (is_for_lack_of_room(database, error)) throw;
    if (error.getErrorCode() != SQLITE_NOTADB) {
      throw InputError({path}, fmt::format("cannot read the store: {}", error.what()));
    }
  }
  throw InputError({path}, "this is not a spar store");
}

void read_as_newest(SQLite::Database& database, int version) {
  if (version < kNewestVersion) database.exec(with_queries(kReadersViews.at(version - 1)));
}

bool delete_if_older(SQLite::Database& database, std::int64_t run) {
  const int version = database.execAndGet("PRAGMA user_version").getInt();
  if (version == kNewestVersion) return false;
  database.exec(fmt::format(fmt::runtime(kDeletions.at(version - 1)), run));
  return true;
}

void migrate(SQLite::Database& database, int version) {
  if (version == kNewestVersion) return;
  SQLite::Transaction transaction(database);
  for (; version < kNewestVersion; ++version) database.exec(with_queries(kMigrations.at(version)));
  update_identities(database);
  database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId,
                            kNewestVersion));
  transaction.commit();
}

}  // namespace spar
