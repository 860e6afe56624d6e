// A store as a team has it after a year. A few runs are played, and SQL copies them.
import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { built } from "../browser/harness.js";

const LOA = { game: "loa", limit: { depth: 1 } };
const PLAIN = { name: "old", weights: "plain" };
const GAMES = 500;

/** A tune of an engine that declares 2,000 options, and ignores them. */
function wideTune(office) {
  const declare = `seq -f 'option name p%g type spin default 50 min 0 max 100' 2000`;
  const script = `#!/bin/sh\n${declare}\ngrep --line-buffered -v '^setoption name p[0-9]' | '${built("spar")}' engine loa\n`;
  chmodSync(join(office.folder, office.write(script, "wide")), 0o755);
  const tune = {
    games: 1200,
    check_games: 20,
    method: "spsa",
    only: ["p1*", "p2*", "p3*", "p4*", "p5*", "p6*", "p7*", "p8*", "p9*"],
  };
  return office.run({ ...LOA, players: [{ command: "./wide" }], tune }).run;
}

function playSamples(office) {
  const engines = office.repository({ main: "plain", patch: "tuned" });
  office.write({ ...LOA, match: { games: GAMES } }, "preset.yaml");
  const words = `match mine@patch mine@main --preset preset.yaml --json --engines ${engines}`;
  const { run: test, setup } = JSON.parse(office.spar(...words.split(" ")));
  const flaky = { name: "flaky", command: built("tests/mock_engine"), args: ["loa", "rare-crash"] };
  const nine = Array.from({ length: 9 }, (_, i) => ({
    name: `version-${i}`,
    limit: { nodes: 20 + 10 * i },
  }));
  const crowd = Array.from({ length: 100 }, (_, i) => ({
    name: `engine-${i}`,
    limit: { nodes: 5 + i },
  }));
  return {
    test,
    commits: setup.players.map(({ commit }) => commit),
    faulty: office.run({ ...LOA, players: [flaky, PLAIN], match: { games: GAMES } }).run,
    tune: office.run({ ...LOA, tune: { games: GAMES - 20, check_games: 20 } }).run,
    wide: wideTune(office),
    nine: office.run({ ...LOA, players: nine, match: { games: 100 } }).run,
    forty: office.run({ ...LOA, players: crowd.slice(0, 40), match: { games: 4 } }).run,
    hundred: office.run({ ...LOA, players: crowd, match: { games: 2 } }).run,
    openings: office.run({ ...LOA, openings: { games: 50_000, plies: 2 } }).run,
    huge: office.run({ ...LOA, players: [{ name: "new" }, PLAIN], match: { games: 1000 } }).run,
  };
}

// Half the games are in one run, with a rare ending in every 100,000 or so. One run in 50 has faults, one
// in 50 is a tune, and one in 200 and the last five tune 2,000 parameters. Each other tests a commit of
// its own, against a base that moves on every 20 runs.
function copies({ test, commits, faulty, tune, wide, huge }) {
  const hash = (number) => `printf('%08x%032d', (${number}) * 2654435761 % 4294967296, 0)`;
  const renamed = (text) =>
    `replace(replace(${text}, '${commits[0]}', ${hash("n")}), '${commits[1]}', ${hash("(n - 1) / 20 * 20")})`;
  const game =
    "first_id, second_id, position_id, ending_id, result, opening_plies, moves, scores, depths, milliseconds, fault, clock_scale, luck";
  return `
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;
    CREATE TEMP TABLE copy AS SELECT value AS n,
      CASE WHEN value % 200 = 3 OR value > 9995 THEN ${wide} WHEN value % 50 = 1 THEN ${faulty} WHEN value % 50 = 2 THEN ${tune} ELSE ${test} END AS sample
      FROM generate_series(${huge + 1}, 10000);
    INSERT INTO runs SELECT n, n, n, kind, game, name, ${renamed("config")}, created, started, json_set(summary, '$.run', n), state,
      nodes_per_second, processor, 'user' || (n % 8) FROM copy JOIN runs ON id = sample;
    INSERT INTO builds SELECT n, ${renamed("build")}, stamp FROM copy JOIN builds ON run = sample;
    INSERT INTO details SELECT n, ${renamed("name")},
      iif(name = 'history', json, json_set(${renamed("json")}, '$.committed', 1700000000 + 3000 * iif(instr(name, '${commits[0]}'), n, (n - 1) / 20 * 20)))
      FROM copy JOIN details ON run = sample;
    INSERT INTO games SELECT run, 1000 * value + number, ${game} FROM generate_series(1, 4999) CROSS JOIN games WHERE run = ${huge};
    UPDATE runs SET summary = json_set(summary, '$.games', 5000000) WHERE id = ${huge};
    INSERT INTO games SELECT n, number, ${game} FROM copy CROSS JOIN games ON run = sample;
    INSERT INTO batches SELECT n, first_game, games, worker, worker_id, for_audit, confirmed_by FROM copy CROSS JOIN batches ON run = sample;
    INSERT INTO faults SELECT n, number, worker FROM copy CROSS JOIN faults ON run = sample;
    UPDATE games SET result = 1, ending_id = (SELECT id FROM texts WHERE text = 'crash') WHERE run = ${huge} AND number % 99991 = 0;
    DELETE FROM game_counts;
    INSERT INTO game_counts SELECT run, number / 4096, first_id, second_id, ending_id, result, count(*) FROM games GROUP BY 1, 2, 3, 4, 5, 6;
    COMMIT; PRAGMA journal_mode = WAL;
    SELECT count(*) || ' runs, ' || (SELECT count(*) FROM games) || ' games, ' || (SELECT count(*) FROM faults) || ' faults' FROM runs;`;
}

/** Writes the samples to spar.db, and all to year.db. Returns the samples' numbers. */
export function makeYear(office) {
  const runs = playSamples(office);
  office.spar("backup", "year.db");
  const said = execFileSync("sqlite3", ["-bail", "year.db"], {
    cwd: office.folder,
    input: copies(runs),
  });
  console.log(`${said}`.trim().split("\n").at(-1));
  return runs;
}
