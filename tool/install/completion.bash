# shellcheck shell=bash
# Completion for cl-lint. The options and checks are asked of the program, so they cannot go stale.
_cl_lint() {
  COMPREPLY=()
  local program=${1/#\~\//$HOME/} line=${COMP_LINE:0:COMP_POINT}
  [[ $line == *' -- '* ]] && return
  local word=${line##* } before=${line% *} option words=''
  option=${before##* }
  if [[ $word == --*=* ]]; then
    option=${word%%=*}
    word=${word#*=}
  fi
  word=${word#[\"\']}
  # In a list, only the part after the last comma is completed.
  local last=${word##*,}
  case $option in
  --format) words='text json sarif github gitlab html' ;;
  --fail-on) words='correctness resource portability performance suppression coverage all none' ;;
  --checks | --explain)
    words=$("$program" --list-checks 2>/dev/null | cut -d' ' -f1)
    last=${last#-}
    ;;
  --diff) words="HEAD $(git for-each-ref --format='%(refname:short)' 2>/dev/null)" ;;
  *) [[ $word == -* ]] && words=$("$program" --help 2>/dev/null | grep -oE '^  --?[a-z-]+') ;;
  esac
  # Not compgen -W, which would expand what a branch's name holds.
  local choices choice
  read -ra choices <<<"${words//$'\n'/ }"
  for choice in "${choices[@]}"; do
    if [[ $choice == "$last"* ]]; then
      printf -v choice %q "$choice"
      COMPREPLY+=("${word%"$last"}$choice")
    fi
  done
}
complete -o default -F _cl_lint cl-lint
