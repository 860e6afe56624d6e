#!/usr/bin/env bash
# Usage: tests/releases/observe.sh interface|fresh|stored|served...
# Prints, as one JSON object, what programs may rely on in the spar on PATH: its names, the fields
# that it prints for new work, and all that it reads or serves of spar.db here.
set -euo pipefail
shopt -s nullglob
root=$(readlink -f "$(dirname "$0")/../..")

# Usage: ... | entry NAME [FILTER]
entry() { jq --arg name "$1" "{(\$name): (${2:-.})}"; }
text_entry() { jq --raw-input --slurp . | entry "$@"; }
as_set='split("\n") | map(select(. != "") | {(.): true}) | add'

fields_entry() { entry "fields of $1" '[paths | map(strings) | join(".") | select(test("(endings|weights|towers|changes)[.]") | not)] | INDEX(.) | map_values(true)'; }

# Usage: start_web COMMAND...   In a subshell, with which it ends.
start_web() {
  rm -f web.log
  spar "$@" --web 127.0.0.1:0 2>web.log &
  server=$!
  trap 'kill $server; wait' EXIT
  until site=$(grep -som1 'http://.*/' web.log); do
    kill -0 "$server" || exit
    sleep 0.05
  done
}
ask() { curl --silent --show-error --fail --noproxy '*' "$site$1" "${@:2}"; }

interface() {
  for command in $(spar complete '' | cut -f1); do
    spar complete "$command" - | cut -f1 | text_entry "flags of $command" "$as_set"
  done
  spar games --json | entry names '.games | INDEX(.name) |
    map_values({start, rules: INDEX(.rules[]; .name) | map_values({default}),
                knobs: [.weights[].name, .search[].name] | INDEX(.) | map_values(true)})'

  # A line for each field, value and call, with its number and types.
  (cd "$root/proto" && protoc --descriptor_set_out=/dev/stdout spar/v1/*.proto) |
    protoc --decode=google.protobuf.FileDescriptorSet google/protobuf/descriptor.proto |
    awk '/\{$/ { name[++depth] = facts[depth] = ""; next }
         $1 == "name:" { name[depth] = (depth > 2 ? name[depth - 1] "." : "") $2; next }
         $1 == "}" { if (depth > 2 && name[depth] && facts[depth]) print name[depth] facts[depth]; --depth; next }
         $1 != "json_name:" { facts[depth] = facts[depth] " " $2 }' | tr -d '"' |
    text_entry gRPC "$as_set"
}

stored() {
  spar status --json | entry status
  for run in $(spar status --json | jq '.runs[].run'); do
    spar status "$run" --json | entry "status $run" '{lines, transpositions} | del(..|nulls)'
    spar export "$run" --format jsonl 2>/dev/null | jq --slurp . |
      entry "jsonl $run" '{first: .[0], moves: map(.moves | join(" "))}'
    # A format that the run does not have is left out, so one that it has lost shows as gone.
    for format in pgn csv positions faults viriformat marlinformat bulletformat epd polyglot; do
      hash=$(spar export "$run" --format $format 2>/dev/null | sha256sum) || continue
      echo "{\"$format $run\": \"${hash:0:32}\"}"
    done
  done
  for format in weights values; do spar export tune --format $format | text_entry $format; done
}

served() {
  start_web dashboard
  for route in runs/{match,tune,fitted,openings} runs/match/games runs/tune/weights runs/openings/openings; do
    ask "api/$route" | entry "$route"
  done
  ask api/runs/match/games/0 | entry runs/match/games/0 '.turns |= .[-1:]'
  ask api/play --json '{"game": "loa", "moves": "d1-b3"}' | entry play '.legal_moves |= [min_by(.move)] | .pgn |= type'
  until [[ $(ask api/ratings | jq .current) == true ]]; do sleep 0.05; done
  for route in games runs totals session ratings 'faults?machine=host' runs/built/{brief,config,summary} \
    runs/tune/parameters runs/failed/games; do
    ask "api/$route" | fields_entry "/api/$route"
  done
}

fresh() {
  play() { spar "$@" --db fresh.db --json 2>/dev/null; }
  play match match.yaml | fields_entry match
  play tune tune.yaml --set tune.method=adaptive --set tune.games=200 | fields_entry tune
  play openings openings.yaml | fields_entry openings
  for config in {match,tune,openings,selfplay}-*.yaml; do
    play "${config%%-*}" "$config" | fields_entry "$config"
  done
  spar ratings --db fresh.db --json | fields_entry ratings
  spar openings --game loa --records book.pgn --json | fields_entry records
  spar bench dual --games 1 --json | fields_entry bench
  spar replay loa book.pgn --json | fields_entry replay
  spar stats --pairs 1,2,3,4,5 --elo0 0 --elo1 5 --json | fields_entry stats
  { spar check-engine true --json 2>/dev/null || true; } | fields_entry check-engine

  # Its own worker does not list the engine, and so has a problem to show.
  start_web serve --db fresh.db --listen 127.0.0.1:0 --address-file fresh.address --cores 1
  there() { spar "$@" --address-file fresh.address --json 2>/dev/null; }
  there submit failed.yaml --set 'players.crasher={engine: absent}' >/dev/null
  until [[ $(there status latest | jq '.problems | length') != 0 ]]; do sleep 0.05; done
  there status | fields_entry "a coordinator's status"
  ask api/workers | fields_entry /api/workers
  ask metrics | sed -n 's/^# TYPE //p' | text_entry metrics "$as_set"
  there stop latest >/dev/null
  ask api/runs --json '{"config": "{game: loa, selfplay: {games: 1}}"}' | fields_entry "a submission"
  there delete failed | fields_entry delete
}

for part; do ("$part"); done | jq --slurp add
