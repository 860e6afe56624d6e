#!/usr/bin/env bash
# Usage: tests/published_records.sh FOLDER
# Replays published games: loa-thesis/*.txt (Mark Winands' 2000 thesis, as shipped in OpenSpiel),
# loa-olympiad.jsonl (the Computer Olympiads of 2001 to 2004, from his 2004 thesis), and
# tavreli-tournament.jsonl (from the repositories sirdyf/tavreli and lae1965/tavrely-react).
set -euo pipefail
folder=${1:?usage: $0 FOLDER}
spar=$(dirname "$0")/../build/spar

# Usage: expect COUNT PATTERN LINES
expect() {
  local found
  found=$(grep -cE "$2" <<<"$3" || true)
  if ((found != $1)); then
    printf 'expected %s games like "%s", and found %s in:\n%s\n' "$1" "$2" "$found" "$3" >&2
    exit 1
  fi
}

thesis=""
for record in "$folder"/loa-thesis/*.txt; do
  thesis+="$(basename "$record") $("$spar" replay loa "$record" --strict)"$'\n'
done
expect 15 'by connection' "$thesis"
expect 1 'incomplete.*unfinished' "$thesis"

olympiad=$("$spar" replay loa "$folder/loa-olympiad.jsonl" --strict --rule repetitions=3)
expect 15 'by (connection|repetition)' "$olympiad"
expect 1 'by record' "$olympiad"

tavreli=$folder/tavreli-tournament.jsonl
games=$("$spar" replay pillar "$tavreli" --strict)
expect 21 '^game' "$games"
expect "$(grep -c '"ends_in_mate":true' "$tavreli")" 'by checkmate' "$games"

echo "All published records replay."
