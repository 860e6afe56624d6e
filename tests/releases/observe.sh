#!/usr/bin/env bash
# Usage: tests/releases/observe.sh
# Prints, as one JSON object, what programs may rely on in the spar on PATH: its interface, and all
# that it reads from spar.db here.
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")

# Usage: ... | entry NAME [FILTER]
entry() { jq --arg name "$1" "{(\$name): (${2:-.})}"; }
text_entry() { jq --raw-input --slurp . | entry "$@"; }
as_set='split("\n") | map(select(. != "") | {(.): true}) | add'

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
    for format in pgn csv positions faults; do
      spar export "$run" --format $format 2>/dev/null | sha256sum | text_entry "$format $run" '.[:32]'
    done
  done
  for format in weights values; do spar export tune --format $format | text_entry $format; done
}

served() {
  spar dashboard --web 127.0.0.1:0 2>dashboard.log &
  # shellcheck disable=SC2064
  trap "kill $!" EXIT
  until site=$(grep -so 'http://.*/' dashboard.log); do kill -0 $! && sleep 0.05; done
  ask() { curl --silent --fail --noproxy '*' "${site}api/$1" "${@:2}"; }
  for route in runs/{match,tune,openings} runs/match/games runs/tune/weights runs/openings/openings; do
    ask $route | entry "$route"
  done
  ask runs/match/games/0 | entry runs/match/games/0 '.turns |= .[-1:]'
  ask play --json '{"game": "loa", "moves": "d1-b3"}' | entry play '.legal_moves |= [min_by(.move)]'
}

{ interface && stored && (served); } | jq --slurp add
