# shellcheck shell=bash
# `spar complete` knows the words; where it offers none, bash completes file names.
_spar() {
  local words=("${COMP_WORDS[@]:1:COMP_CWORD-1}")
  mapfile -t COMPREPLY < <("$1" complete "${words[@]}" "$2" 2>/dev/null | cut -f1)
}
complete -o default -F _spar spar
