# shellcheck shell=bash
# Completion for cl-lint. The options and checks are asked of the program, so they cannot go stale.
_cl_lint() {
  local line=${COMP_LINE:0:COMP_POINT}
  local word=${line##* } before=${line% *} option words=''
  before=${before##* }
  if [[ $word == --*=* ]]; then
    option=${word%%=*}
    word=${word#*=}
  else
    option=$before
  fi
  case $option in
  --format) words='text json sarif github gitlab' ;;
  --fail-on) words='correctness resource portability performance suppression all none' ;;
  --checks | --explain) words=$("$1" --list-checks | cut -d' ' -f1) ;;
  --diff) words=$(git for-each-ref --format='%(refname:short)' 2>/dev/null) ;;
  *) [[ $word == -* ]] && words=$("$1" --help | grep -oE '^  --?[a-z-]+') ;;
  esac
  # In a list, only the part after the last comma is completed.
  local last=${word##*,}
  mapfile -t COMPREPLY < <(compgen -P "${word%"$last"}" -W "${words//\$/}" -- "$last")
}
complete -o default -F _cl_lint cl-lint
