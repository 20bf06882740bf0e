# Where this offers nothing, the shell offers file names.
_samovar() {
  local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} choices=
  if [ "$COMP_CWORD" -eq 1 ]; then
    choices='@COMMANDS@ --help --version'
  elif [ "${COMP_WORDS[COMP_CWORD-1]}" = --level ]; then
    choices='@LEVELS@'
  elif [ "${word#-}" != "$word" ]; then
    case $command in
@OPTIONS@
    esac
  elif [ "$command" = completion ]; then
    choices='bash zsh fish'
  fi
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _samovar samovar
