# shellcheck shell=bash
# `spar complete` knows the words; where it offers none, bash completes file names.
_spar() {
  # COMP_WORDS is split at = and : too, so the line is split here, with any quoted text as a _.
  local line=${COMP_LINE:0:COMP_POINT} words
  local quoted=$'"[^"]*"|\'[^\']*\'|\\\\.' redirected='[<>] *[^ ]*$'
  while [[ $line =~ $quoted ]]; do line=${line/"${BASH_REMATCH[0]}"/_}; done
  COMPREPLY=()
  [[ ! $line =~ $redirected ]] || return 0
  read -ra words <<<"$line"
  [[ $line != *' ' ]] || words+=('')
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" complete "${words[@]:1}" 2>/dev/null | cut -f1)
  COMPREPLY=("${COMPREPLY[@]#*=}")
}
complete -o default -F _spar spar
