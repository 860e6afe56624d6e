#compdef spar
# `spar complete` knows the words; where it offers none, zsh completes file names.
local -a offers=(${(f)"$(${words[1]} complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
if (($#offers)); then
  offers=(${${offers//:/\\:}/$'\t'/:})
  _describe spar offers
else
  _files
fi
