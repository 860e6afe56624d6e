# `spar complete` knows the words; where it offers none, fish completes file names.
function __spar_offers
    set -l words (commandline --tokenize --cut-at-cursor --current-process)
    set -l typed (commandline --cut-at-cursor --current-token)
    $words[1] complete $words[2..] "$typed" 2>/dev/null | string match '*'
    or __fish_complete_path "$typed"
end
complete --command spar --no-files --arguments '(__spar_offers)'
