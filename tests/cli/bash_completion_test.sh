#!/usr/bin/env bash
# Usage: tests/cli/bash_completion_test.sh SPAR
set -euo pipefail
spar=$1
# shellcheck source=packaging/completion.bash
source "$(dirname "$0")/../../packaging/completion.bash"

# Usage: offers LINE WORDS
offers() {
  COMP_LINE="spar $1" COMP_POINT=$((${#1} + 5)) _spar "$spar"
  [[ ${COMPREPLY[*]} == "$2" ]] || { echo "'$1' offers '${COMPREPLY[*]}', not '$2'" >&2 && exit 1; }
}

offers 'perft --rule a=b lo' loa
offers 'export 1 --format=pg' pgn
offers 'init ' 'tune match openings selfplay'
offers 'check-engine --game ex' external
offers 'perft --moves "d1-b3 h4-f2" lo' loa
offers "perft --position 'a > b' --moves a\\ b lo" loa
offers 'init tune loa > ' ''
offers 'init tune loa >-' ''
